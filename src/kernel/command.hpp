#pragma once

#include "kernel/buffer.hpp"
#include "kernel/form.hpp"
#include "kernel/parameters.hpp"
#include "kernel/time.hpp"
#include "support/diagnostics.hpp"

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace cogspan {

class Call;
class CompileContext;
class Simulation;

/// What kind of command it is. Combine with |.
namespace trait {
constexpr unsigned macro = 1;       ///< Lisp takes its arguments as written, and evaluates those of NAME-fct
constexpr unsigned reads = 2;       ///< it changes nothing but the random stream and what is printed
constexpr unsigned plain_text = 4;  ///< the strings in its result go to another program without quotes
constexpr unsigned many_values = 8; ///< its result is a list that Lisp returns as several values
/// Simulation::keep_start() keeps all that it does, so a reset need not give it again.
constexpr unsigned builds = 16;
} // namespace trait

/// One of ACT-R's commands. Those of a module may be called by anyone: a model's file, !eval! or a driver.
/// So they never reach outside the simulation.
struct CommandDeclaration {
    struct Parameter {
        std::string name;
        bool is_text = false; ///< a string from another program is not decoded, see Names::decode()
        std::string keyword;  ///< as its symbol is spelt, such as :FONT-SIZE
    };

    /// `usage` is the name and a lambda list, such as "new-word-sound $word &optional onset". A $ marks text.
    CommandDeclaration(std::string_view usage, unsigned traits, Value (*run)(Call&), std::string help);

    bool is(unsigned trait) const { return (traits & trait) != 0; }
    /// Such as "(new-word-sound word &optional onset)".
    std::string usage() const;
    /// The parameter that an argument belongs to; null for a keyword itself, or for one too many.
    const Parameter* parameter_of(Forms arguments, std::size_t index, const Names& names) const;

    static constexpr std::size_t most_keywords = 24;

    std::string name;
    std::vector<Parameter> positional;
    std::size_t required = 0; ///< of those
    std::optional<Parameter> rest;
    std::vector<Parameter> keywords; ///< without their colons
    unsigned traits;
    Value (*run)(Call&);
    std::string help;
};

/// A command, as one of its names calls it.
struct CommandName {
    const CommandDeclaration* command = nullptr;
    bool is_fct = false; ///< its &rest arguments come as one list

    explicit operator bool() const { return command != nullptr; }
    bool evaluates() const { return is_fct || !command->is(trait::macro); }
};

/// `name` is in lower case.
CommandName find_command(std::string_view name, std::span<const CommandDeclaration> commands);

/// A call that ACT-R too would refuse, with a warning and a result of nil. Under a driver, so do we.
class Refusal : public InputError {
public:
    using InputError::InputError;
};

/// A refusal that does not depend on the state of the simulation.
class BadArgument : public Refusal {
public:
    using Refusal::Refusal;
};

/// One call of a command: its arguments by their names, and ways to refuse them.
class Call {
public:
    /// Throws BadArgument unless the arguments fit the command's usage.
    Call(CommandName name, Forms arguments, std::uint32_t offset, Simulation& simulation);

    /// Nil if it was not given.
    const Form& operator[](std::string_view parameter) const {
        for (std::size_t i = 0; i < positional_.size(); ++i)
            if (command.positional[i].name == parameter) return positional_[i];
        for (const auto& [keyword, value] : std::span(options_).first(option_count_))
            if (keyword->name == parameter) return *value;
        return whole;
    }
    bool has(std::string_view parameter) const { return &(*this)[parameter] != &whole; }
    bool flag(std::string_view parameter, bool otherwise = false) const {
        return has(parameter) ? !(*this)[parameter].is_nil() : otherwise;
    }

    // Each of these throws BadArgument for a form of another kind, and for nil unless there is an
    // `otherwise`.
    double number(const Form& form, Range range = {}, std::optional<double> otherwise = {}) const;
    int pixels(const Form& form, std::optional<int> otherwise = {}, int least = -most_pixels) const;
    /// In seconds, or in milliseconds if the call has a true `time-in-ms`.
    Time time(const Form& form) const;
    std::string text(const Form& form, std::optional<std::string> otherwise = {}) const;
    /// A name or a string, in lower case.
    std::string word(const Form& form, std::optional<std::string> otherwise = {}) const;
    Symbol name(const Form& form) const;
    Forms list(const Form& form) const;
    BufferId buffer(const Form& form) const;
    /// The true name of a chunk that exists.
    Symbol chunk(const Form& form) const;
    /// Reads `isa type slot value ...` as a request to the named buffer.
    Request request(std::string_view buffer, Forms items) const;

    void print(std::string_view text) const;
    [[noreturn]] void expect(const Form& where, std::string_view what) const;
    [[noreturn]] void refuse(const Form& where, std::string_view message) const;
    /// Refuses one part of the call. Under a driver that is a warning, and this returns.
    void complain(const Form& where, std::string_view message) const;
    /// For what ACT-R does and we do not. This is an error for every caller.
    [[noreturn]] void lack(const Form& where, std::string_view message) const;

    static constexpr int most_pixels = 1'000'000;

    const CommandDeclaration& command;
    Simulation& simulation;
    Names& names;
    const Form whole; ///< nil, at the place of the call
    Forms rest;

private:
    Diagnostic diagnostic(const Form& where, std::string_view message) const;

    struct Option {
        const CommandDeclaration::Parameter* keyword;
        const Form* value;
    };

    Forms positional_;
    std::array<Option, CommandDeclaration::most_keywords> options_; ///< each keyword's first
    std::size_t option_count_ = 0;
};

/// Carries out commands, and calls by name what is not bound. The module `script` is one.
class CommandDispatcher {
public:
    virtual ~CommandDispatcher() = default;

    virtual Value execute(CommandName name, Forms arguments, std::uint32_t offset) = 0;
    /// `callee` is a string for a command, and a name for a function.
    virtual Value call(Value callee, std::span<const Value> arguments) = 0;
    /// For the command in hand.
    virtual CompileContext& context() = 0;
    /// A command's output.
    virtual void print(std::string_view text) = 0;
    /// See Call::complain().
    virtual void complain(Diagnostic diagnostic) = 0;
    /// The id of a chunk-spec, which is how a hook is shown a request.
    virtual Value define_spec(const Request& request) = 0;
    virtual void release_spec(Value id) = 0;

    bool quiet = false; ///< within no-output
    bool driven =
        false; ///< by a driver that was written for ACT-R, and expects it to carry on after a Refusal
};

} // namespace cogspan
