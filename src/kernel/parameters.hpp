#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cogspan {

/// What a parameter may be set to. Combine with |.
namespace accepts {
constexpr unsigned nil = 1, t = 2, number = 4, integer = 8;
constexpr unsigned word = 16;  ///< one of the choices, or any word if there are none
constexpr unsigned words = 32; ///< a list of the choices
constexpr unsigned hook = 64;  ///< a function's name, or a command's in quotes; with `additions`, several
constexpr unsigned additions =
    128; ///< sgp adds its value to the list, (:remove value) takes it off, and nil all
constexpr unsigned flag = nil | t;
} // namespace accepts

struct Range {
    double low = -1e30;
    double high = 1e30;
    bool low_excluded = false;

    constexpr bool contains(double x) const { return x <= high && (low_excluded ? x > low : x >= low); }
};
constexpr Range non_negative{.low = 0};
constexpr Range positive{.low = 0, .low_excluded = true};

/// A user's NAME=VALUE. The name is a parameter (:ans), a model's global (*pause*), or a production and
/// one of its parameters (recall:at). The value is written as in a model.
struct Setting {
    std::string name;
    std::string value;

    friend bool operator==(const Setting&, const Setting&) = default;
};

struct ParameterDeclaration {
    std::string name; ///< in lower case, with its colon
    unsigned accepts = accepts::number;
    std::string initial = "nil"; ///< the default, as a user would write it
    Range range;
    std::vector<std::string> choices;
    std::string unit;
    std::string help;
    /// When it has any effect: any one of these, each a parameter that is on (":esc") or a parameter and its
    /// word (":association=hebbian"). Setting it otherwise earns a warning. Empty means always.
    std::vector<std::string> needs;
    /// Likewise, the words of which a model must have one, such as "+imaginal>", or parameters of which it
    /// must have one on. The warning names the first.
    std::vector<std::string> used_by;
    /// If there are any, its value may also be a formula in these names: see Model::formulas.
    std::vector<std::string> variables;
    /// Other parameters that it overrules while it is on and its needs are met.
    std::vector<Setting> implies;

    /// Such as "a number above 0, or nil".
    std::string expectation() const;
};

/// The usual kinds. A number whose default is nil may be nil.
ParameterDeclaration number_parameter(std::string name, std::string initial, Range range, std::string help);
ParameterDeclaration whole_parameter(std::string name, std::string initial, Range range, std::string help);
ParameterDeclaration duration_parameter(std::string name, std::string initial, std::string help,
                                        Range range = non_negative);
ParameterDeclaration flag_parameter(std::string name, std::string initial, std::string help);
ParameterDeclaration word_parameter(std::string name, std::string initial, std::vector<std::string> choices,
                                    std::string help);
/// `kinds` is accepts::additions if it takes several functions.
ParameterDeclaration hook_parameter(std::string name, std::string help, unsigned kinds = 0);
/// The parameter, with that field filled in.
ParameterDeclaration needs(std::string need, ParameterDeclaration parameter);
ParameterDeclaration used_by(std::vector<std::string> words, ParameterDeclaration parameter);

/// Splits NAME=VALUE, or throws InputError.
Setting parse_setting(std::string_view text);

/// The values of declared parameters. Reading an undeclared one is a bug, and throws std::logic_error.
/// Lookups are by name, so a module reads its own ahead of time: see Module::configure().
class Parameters {
public:
    struct Entry {
        ParameterDeclaration declaration;
        std::string module;
        std::string value; ///< checked, in lower case; a list's words are separated by spaces
        std::string initial = value;
    };

    void declare(const ParameterDeclaration& declaration, const std::string& module);
    /// Adds a word to those that an earlier declaration allows.
    void add_choice(std::string_view name, const std::string& word);
    /// Throws InputError, with what is allowed, if the name or the value is not.
    void set(std::string_view name, std::string_view value);

    /// From another with the same declarations.
    void take_values(const Parameters& other) {
        for (std::size_t i = 0; i < entries_.size(); ++i) entries_[i].value = other.entries_[i].value;
    }

    const Entry* find(std::string_view name) const;
    const std::vector<Entry>& entries() const { return entries_; }

    const std::string& text(std::string_view name) const;
    /// Anything but nil.
    bool on(std::string_view name) const { return text(name) != "nil"; }
    /// Whether a Simulation's Random::follows_act_r(), for code that runs before there is one.
    bool draws_as_act_r() const { return text(":rng") == "mt19937"; }
    /// Empty for nil, t or a word.
    std::optional<double> optional_number(std::string_view name) const;
    double number(std::string_view name) const { return optional_number(name).value(); }
    std::vector<std::string> words(std::string_view name) const;

    /// What `name` needs in order to have an effect, if that is lacking.
    std::optional<std::string> unmet_need(std::string_view name) const;

private:
    const Entry& entry(std::string_view name) const;

    std::vector<Entry> entries_; ///< sorted by name
};

} // namespace cogspan
