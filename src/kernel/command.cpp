#include "kernel/command.hpp"

#include "kernel/simulation.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace cogspan {

CommandDeclaration::CommandDeclaration(std::string_view usage, unsigned traits, Value (*run)(Call&),
                                       std::string help)
    : traits(traits), run(run), help(std::move(help)) {
    std::string section;
    for (const std::string& word : split(usage, ' ')) {
        const std::string bare = word.substr(word.starts_with('$') ? 1 : 0);
        const Parameter parameter{bare, word.starts_with('$'), upper_case(':' + bare)};
        if (name.empty())
            name = word;
        else if (word.starts_with('&'))
            section = word;
        else if (section == "&rest")
            rest = parameter;
        else
            (section == "&key" ? keywords : positional).push_back(parameter);
        if (section.empty()) required = positional.size();
    }
    if (keywords.size() > most_keywords) throw std::logic_error(name + " has too many keywords");
}

std::string CommandDeclaration::usage() const {
    std::string text = "(" + name;
    for (std::size_t i = 0; i < positional.size(); ++i)
        text += (i == required ? " &optional " : " ") + positional[i].name;
    if (rest) text += " &rest " + rest->name;
    for (std::size_t i = 0; i < keywords.size(); ++i) text += (i == 0 ? " &key " : " ") + keywords[i].name;
    return text + ")";
}

const CommandDeclaration::Parameter* CommandDeclaration::parameter_of(Forms arguments, std::size_t index,
                                                                      const Names& names) const {
    if (index < positional.size()) return &positional[index];
    if (rest) return &*rest;
    if ((index - positional.size()) % 2 == 0 || !arguments[index - 1].is_name()) return nullptr;
    const std::string_view given = names.text(arguments[index - 1].atom.symbol());
    for (const Parameter& keyword : keywords)
        if (given.size() == keyword.keyword.size() && given.back() == keyword.keyword.back() &&
            given == keyword.keyword)
            return &keyword;
    return nullptr;
}

CommandName find_command(std::string_view name, std::span<const CommandDeclaration> commands) {
    const std::string_view stem = name.ends_with("-fct") ? name.substr(0, name.size() - 4) : name;
    for (const CommandDeclaration& command : commands)
        if (command.name == (command.is(trait::macro) ? stem : name)) return {&command, command.name != name};
    return {};
}

Call::Call(CommandName name, Forms arguments, std::uint32_t offset, Simulation& simulation)
    : command(*name.command), simulation(simulation), names(simulation.names()), whole{.offset = offset},
      positional_(arguments.first(std::min(arguments.size(), command.positional.size()))) {
    const Forms others = arguments.subspan(positional_.size());
    const bool fits =
        command.rest ? !name.is_fct || others.size() < 2 : others.empty() || !command.keywords.empty();
    if (positional_.size() < command.required || !fits)
        throw BadArgument(diagnostic(
            fits ? whole : others.back(),
            fmt::format("there are too {} arguments; write {}{}", fits ? "few" : "many", command.usage(),
                        name.is_fct && command.rest ? ", with the rest in one list" : "")));
    if (command.rest) {
        rest = name.is_fct && !others.empty() ? list(others[0]) : others;
        return;
    }
    for (std::size_t i = positional_.size(); i < arguments.size(); i += 2) {
        if (i + 1 == arguments.size()) expect(arguments[i], "an option and its value");
        if (const auto* keyword = command.parameter_of(arguments, i + 1, names)) {
            if (!contains(std::span(options_).first(option_count_), keyword, &Option::keyword))
                options_[option_count_++] = {keyword, &arguments[i + 1]};
            continue;
        }
        const std::string given = lower_case(print_form(arguments[i], names));
        const auto known = collect(command.keywords, [](const auto& keyword) { return ":" + keyword.name; });
        throw InputError(
            diagnostic(arguments[i], fmt::format("there is no option '{}'{}", given, suggest(given, known))));
    }
}

double Call::number(const Form& form, Range range, std::optional<double> otherwise) const {
    if (form.is_nil() && otherwise) return *otherwise;
    if (!form.atom.is_number() || !range.contains(form.atom.number()))
        expect(form, ParameterDeclaration{.range = range}.expectation());
    return form.atom.number();
}

int Call::pixels(const Form& form, std::optional<int> otherwise, int least) const {
    const double value = number(form, {1.0 * least, most_pixels}, otherwise);
    if (value != std::trunc(value)) lack(form, "a number of pixels must be whole");
    return static_cast<int>(value);
}

Time Call::time(const Form& form) const {
    const double given = number(form, non_negative);
    if (flag("time-in-ms")) return clock_ms(given / 1000);
    return form.atom.is_integer() ? clock_ms(given) : duration_ms(static_cast<float>(given));
}

std::string Call::text(const Form& form, std::optional<std::string> otherwise) const {
    if (form.is_nil() && otherwise) return *otherwise;
    if (!form.atom.is_string()) expect(form, "a string in double quotes");
    return std::string(names.string_text(form.atom));
}

std::string Call::word(const Form& form, std::optional<std::string> otherwise) const {
    if (form.is_nil() && otherwise) return *otherwise;
    if (!form.is_name() && !form.atom.is_string()) expect(form, "a name");
    return lower_case(names.display(form.atom));
}

Symbol Call::name(const Form& form) const {
    if (!form.is_name()) expect(form, "a name");
    return form.atom.symbol();
}

Forms Call::list(const Form& form) const {
    if (form.atom) expect(form, "a list");
    return form.items();
}

BufferId Call::buffer(const Form& form) const {
    const Model& model = simulation.model();
    if (const auto id =
            model.find_buffer(form.is_name() ? names.text(form.atom.symbol()) : std::string_view(word(form))))
        return *id;
    const std::string given = word(form);
    refuse(form, fmt::format("there is no buffer '{}'{}", given,
                             suggest(given, collect(model.buffers, &BufferInfo::name))));
}

Symbol Call::chunk(const Form& form) const {
    if (!simulation.is_chunk(form.atom))
        refuse(form, fmt::format("{} does not name a chunk", print_form(form, names)));
    return simulation.true_name(form.atom).symbol();
}

Request Call::request(std::string_view buffer, Forms items) const {
    CompileContext& context = simulation.dispatcher().context();
    Request read = context.read_request(buffer, items);
    context.require_sound();
    return read;
}

void Call::print(std::string_view text) const { simulation.dispatcher().print(text); }

void Call::expect(const Form& where, std::string_view what) const {
    throw BadArgument(
        diagnostic(where, fmt::format("expected {}, but found {:.200}", what, print_form(where, names))));
}

void Call::refuse(const Form& where, std::string_view message) const {
    throw Refusal(diagnostic(where, message));
}

void Call::complain(const Form& where, std::string_view message) const {
    simulation.dispatcher().complain(diagnostic(where, message));
}

void Call::lack(const Form& where, std::string_view message) const {
    throw InputError(diagnostic(where, message));
}

Diagnostic Call::diagnostic(const Form& where, std::string_view message) const {
    const std::string when =
        simulation.is_running() ? fmt::format("at {:.3f} s, ", to_seconds(simulation.now())) : "";
    return locate(simulation.model().source, where.offset,
                  fmt::format("{}in {}: {}", when, command.name, message));
}

} // namespace cogspan
