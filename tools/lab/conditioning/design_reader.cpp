#include "lab/conditioning/conditioning.hpp"
#include "lab/conditioning/settings.hpp"
#include "support/limits.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <optional>

namespace cogspan {
namespace {

constexpr std::string_view example_group = "Blocking | 20A+ | 20AB+ | #B";
constexpr std::string_view no_break_space = "\xC2\xA0";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }
bool is_name_character(char c) { return is_digit(c) || is_capital(c) || is_small_letter(c); }

/// Ends the reading of a line or, past a limit, of the file.
struct DesignFault {
    std::size_t offset = 0;
    std::string message;
    bool final = false;
};

class DesignReader {
public:
    explicit DesignReader(ConditioningDesign& design) : design_(design), text_(design.source.text) {}

    void read(Diagnostics& diagnostics) {
        for (; at_ < text_.size() && diagnostics.errors() <= limits::diagnostics; at_ = end_ + 1) {
            end_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
            try {
                read_line();
            } catch (const DesignFault& fault) {
                diagnostics.error(design_.source, fault.offset, fault.message);
                if (fault.final) return;
            }
        }
    }

private:
    std::string_view rest() const { return text_.substr(at_, end_ - at_); }

    /// The next character that is not a space, or 0 at the end of the line.
    char peek() {
        while (true) {
            if (rest().starts_with(no_break_space))
                at_ += no_break_space.size();
            else if (rest().starts_with(' ') || rest().starts_with('\t'))
                ++at_;
            else
                return at_ < end_ ? text_[at_] : '\0';
        }
    }

    bool take(std::string_view word) {
        peek();
        if (lower_case(rest().substr(0, word.size())) != word) return false;
        at_ += word.size();
        return true;
    }

    template <class Accept>
    std::string_view take_while(Accept accept) {
        peek();
        const std::size_t start = at_;
        while (at_ < end_ && accept(text_[at_])) ++at_;
        return text_.substr(start, at_ - start);
    }

    bool at_line_end() { return peek() == '\0' && at_ == end_; }
    bool at_phase_end() { return at_line_end() || peek() == '|'; }

    static void require_within(std::size_t count, std::size_t limit, std::size_t offset,
                               std::string_view what) {
        if (count > limit)
            throw DesignFault{offset, fmt::format("this is over the limit of {} {}", limit, what), true};
    }

    void read_line() {
        if (at_line_end()) return;
        if (peek() == '#') return check_comment();
        if (peek() != '[') return read_group();
        if (!design_.groups.empty())
            throw DesignFault{at_, "settings on a line of their own hold for the whole design, so put them "
                                   "before the first group; a group's own settings follow its name"};
        read_settings(design_.settings);
        if (!at_line_end())
            throw DesignFault{at_, "start a new line here; a group's own settings follow its name"};
    }

    /// The design of that one line, if it reads as a group.
    static std::optional<ConditioningDesign> as_group(std::string line) {
        ConditioningDesign design;
        design.source.text = std::move(line);
        DesignReader reader(design);
        reader.end_ = design.source.text.size();
        try {
            reader.read_group();
        } catch (const DesignFault&) {
            return {};
        }
        return design;
    }

    /// # also means "number" and marks a probe, and trials must not be lost to that.
    void check_comment() {
        const std::size_t start = at_++;
        const std::string line(text_.substr(start, end_ - start));
        const bool numbered = is_digit(peek());
        if (numbered && (at_ == start + 1 ? line.find('|') != std::string::npos : as_group(line).has_value()))
            throw DesignFault{start, "this could be a numbered group or a comment; remove the # to run the "
                                     "group, or write ## to leave it out"};
        const auto is_known = [&](const std::string& name) {
            return contains(design_.stimuli, lower_case(name), lower_case);
        };
        const auto probes = at_ == start + 1 ? as_group("G |" + line) : std::nullopt;
        if (probes && !probes->stimuli.empty() && std::ranges::all_of(probes->stimuli, is_known))
            throw DesignFault{start,
                              "this could be a probe or a comment; put a probe on its group's line, or "
                              "write ## for a comment"};
    }

    void read_group() {
        Group group{.offset = at_};
        if (rest().find('|') == std::string_view::npos)
            throw DesignFault{
                at_,
                fmt::format("a group is its name and its phases, separated by |, as in: {}", example_group)};
        require_within(design_.groups.size() + 1, limits::design_groups, at_, "groups");
        group.name = read_group_name();
        read_settings(group.settings);
        if (!at_phase_end()) throw DesignFault{at_, "put | between the group's settings and its first phase"};

        types_in_group_ = 0;
        while (take("|")) {
            require_within(++phases_, limits::design_phases, at_, "phases in a design");
            group.phases.push_back(read_phase());
        }
        if (types_in_group_ == 0)
            throw DesignFault{group.offset, fmt::format("the group '{}' has no trials", group.name)};
        design_.groups.push_back(std::move(group));
    }

    /// Such as 20A+ or rand/5A+/5B-. A name may well end in A+ or in 18+.
    static bool is_counted_trial(const std::string& word) {
        if (!is_digit(word[0]) && !lower_case(word).starts_with("rand/")) return false;
        const auto design = as_group("G |" + word);
        return design && !design->stimuli.empty();
    }

    std::string read_group_name() {
        const std::size_t start = at_;
        std::size_t last = at_;
        while (!at_phase_end() && peek() != '[') last = ++at_;
        std::string name(text_.substr(start, last - start));
        if (name.empty())
            throw DesignFault{start, fmt::format("a group starts with its name, as in: {}", example_group)};
        const bool starts_as_phase = is_digit(name[0]) || lower_case(name).starts_with("rand/");
        if (starts_as_phase && (name.ends_with('+') || name.ends_with('-')))
            throw DesignFault{
                start, fmt::format("this looks like a phase, but a group starts with its name, as in: {}",
                                   example_group)};
        require_within(name.size(), limits::design_name_bytes, start, "bytes in a name");
        if (const std::size_t word = name.find_last_of(" \t") + 1;
            word != 0 && is_counted_trial(name.substr(word)))
            throw DesignFault{start + word, "this looks like a phase; put | between it and the group's name"};
        if (std::ranges::any_of(name, [](unsigned char c) { return c < ' ' && c != '\t'; }))
            throw DesignFault{start, "this name has a control character in it"};
        const auto same = [key = lower_case(name)](const Group& other) {
            return lower_case(other.name) == key;
        };
        if (std::ranges::any_of(design_.groups, same))
            throw DesignFault{start,
                              fmt::format("there is already a group '{}'; give each its own name", name)};
        return name;
    }

    void read_settings(std::vector<PlacedSetting>& settings) {
        const auto in_word = [](char c) {
            return std::string_view(" \t,=[]|").find(c) == std::string_view::npos;
        };
        peek();
        const std::size_t start = at_;
        if (!take("[")) return;
        while (!take("]")) {
            if (at_phase_end()) throw DesignFault{start, "this [ is not closed by a ]"};
            PlacedSetting setting{.offset = at_};
            setting.name = take_while(in_word);
            if (take("=")) setting.value = take_while(in_word);
            if (setting.name.empty() || setting.value.empty())
                throw DesignFault{setting.offset, "write a setting as NAME=VALUE, such as A.intensity=0.5"};
            settings.push_back(std::move(setting));
            take(",");
        }
    }

    Phase read_phase() {
        peek();
        Phase phase{.offset = at_};
        read_settings(phase.settings);
        if (at_phase_end() && !phase.settings.empty())
            throw DesignFault{phase.offset,
                              "a phase's settings hold for that phase alone, and this one has no "
                              "trials; put them before the trials, with no | between"};
        if (at_phase_end()) return phase;
        phase.shuffled = take_rand();
        do read_entry(phase);
        while (take("/"));
        if (!at_phase_end())
            throw DesignFault{at_, "expected / before another trial type, or | before another phase"};
        return phase;
    }

    bool take_rand() {
        const std::size_t start = at_;
        if (take("rand") && take("/")) return true;
        at_ = start;
        return false;
    }

    void read_entry(Phase& phase) {
        peek();
        const std::size_t start = at_;
        if (at_phase_end() || peek() == '/') throw DesignFault{at_, "expected a trial type, such as 20AB+"};
        if (take_rand()) throw DesignFault{start, "rand/ goes once, at the start of its phase"};
        const std::size_t count = read_count();
        require_within(trials_ += count, limits::design_trials, start, "trials in a design");

        const TrialType type = read_trial_type();
        const auto known = std::ranges::find_if(phase.types, [&](const TrialType& other) {
            return other.outcome == type.outcome && other.stimuli == type.stimuli;
        });
        phase.entries.push_back({static_cast<std::size_t>(known - phase.types.begin()), count});
        if (known != phase.types.end()) return;
        require_within(++types_in_group_, limits::design_trial_types, start, "trial types in a group");
        phase.types.push_back(type);
    }

    std::size_t read_count() {
        const std::size_t start = at_;
        const std::string_view digits = take_while(is_digit);
        if (digits.empty()) return 1;
        std::size_t count = 0;
        for (const char digit : digits)
            count = std::min(count * 10 + (digit - '0'), limits::design_trials + 1);
        if (peek() == '.' || peek() == ',' || is_digit(peek()))
            throw DesignFault{start, "a count of trials is a whole number, written with digits alone"};
        if (count == 0)
            throw DesignFault{start, "a count of trials is at least 1; a phase may be left empty"};
        return count;
    }

    TrialType read_trial_type() {
        TrialType type;
        const bool probe = take("#");
        while (is_capital(peek()) || peek() == '(') read_stimulus(type);
        std::ranges::sort(type.compound);

        const std::size_t start = at_;
        if (is_small_letter(peek()))
            throw DesignFault{at_, "a stimulus is a capital letter, or a name in parentheses such as (tone)"};
        if (is_digit(peek()))
            throw DesignFault{at_,
                              "a count comes first, as in 20A+ or 5#A; a name with a digit in it goes in "
                              "parentheses, such as (A1)"};
        const bool reinforced = take("+");
        // Word processors turn a hyphen into a minus sign or a dash.
        const bool has_sign = reinforced || take("-") || take("\u2212") || take("\u2013");
        if (probe && has_sign) throw DesignFault{start, "a probe has no outcome; leave out this sign"};
        if (!probe && !has_sign)
            throw DesignFault{start, "expected the outcome, + or -; a probe has # in front instead"};
        type.outcome = probe        ? Reinforcement::probe
                       : reinforced ? Reinforcement::reinforced
                                    : Reinforcement::nonreinforced;
        return type;
    }

    void read_stimulus(TrialType& type) {
        const std::size_t start = at_;
        const std::string name(peek() == '(' ? read_long_name() : text_.substr(at_++, 1));
        std::vector<std::string>& known = design_.stimuli;
        const std::size_t index = index_of(known, lower_case(name), lower_case);
        if (index == known.size()) {
            require_within(known.size() + 1, limits::design_stimuli, start, "stimuli");
            known.push_back(name);
        }
        if (contains(type.compound, index))
            throw DesignFault{start, fmt::format("{} is in this trial twice", name)};
        type.compound.push_back(index);
        type.stimuli += known[index].size() == 1 ? upper_case(name) : "(" + known[index] + ")";
    }

    std::string_view read_long_name() {
        const std::size_t start = at_++;
        const std::string_view name = take_while(is_name_character);
        if (name.empty() || is_digit(name[0]) || !take(")"))
            throw DesignFault{start,
                              "parentheses hold one name, of a letter and then letters or digits, such as "
                              "(tone); for blocks of mixed trials write rand/20A+/20B-"};
        require_within(name.size(), limits::design_name_bytes, start, "bytes in a name");
        const std::string key = lower_case(name);
        if (key == "us" || key == "context")
            throw DesignFault{start,
                              "neither the US nor the context is named in a trial: + gives the US, and the "
                              "context is always there"};
        if (key == "cs")
            throw DesignFault{start, "CS stands for all stimuli in settings; choose another name"};
        if (name.size() > 1 && std::ranges::all_of(name, is_capital))
            throw DesignFault{start, fmt::format("({0}) could be one stimulus or several; write {0} for a "
                                                 "compound, or ({1}) for a name",
                                                 name, key)};
        return name;
    }

    ConditioningDesign& design_;
    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t end_ = 0; ///< of the line
    std::size_t phases_ = 0;
    std::size_t trials_ = 0;
    std::size_t types_in_group_ = 0;
};

} // namespace

ConditioningDesign read_design(SourceFile source) {
    const auto refusal = [&](std::string message) { return InputError(source.name, std::move(message)); };
    if (source.text.size() > limits::design_bytes)
        throw refusal(fmt::format("it is over the limit of {} MiB for a design", limits::design_bytes >> 20));

    ConditioningDesign design{source};
    Diagnostics diagnostics;
    DesignReader(design).read(diagnostics);
    diagnostics.throw_if_errors();
    if (design.groups.empty())
        throw InputError(locate(
            source, 0, fmt::format("the design has no groups; write one a line, as in: {}", example_group)));
    check_settings(design);
    return design;
}

} // namespace cogspan
