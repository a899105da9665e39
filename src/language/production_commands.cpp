#include "language/production_commands.hpp"

#include "language/memory_commands.hpp"
#include "language/parameter_values.hpp"
#include "language/statements.hpp"
#include "language/unsupported.hpp"
#include "support/interrupt.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

std::optional<std::string> idle_warning(const std::string& parameter, const Parameters& parameters) {
    if ((parameter != ":reward" && parameter != ":fixed-utility") ||
        (parameters.on(":ul") && parameters.on(":esc")))
        return {};
    return parameter + " has no effect unless :esc and :ul are on";
}

} // namespace

void ProductionCommands::define(const Form& form, Forms arguments) {
    InterruptWatch::poll();
    auto production = compile_production(form, arguments, compiler_);
    if (!production) return;
    std::vector<Production>& productions = compiler_.model.productions;
    if (!index_.insert_or_assign(production->name, productions.size()).second)
        compiler_.warning(
            arguments[0],
            fmt::format("the production '{}' is defined again; as in ACT-R, this replaces the first",
                        compiler_.word(arguments[0])));
    productions.push_back(std::move(*production));
}

void ProductionCommands::finish() {
    std::vector<Production> kept;
    std::vector<Production>& productions = compiler_.model.productions;
    for (std::size_t i = 0; i < productions.size(); ++i)
        if (index_.at(productions[i].name) == i) kept.push_back(std::move(productions[i]));
    productions = std::move(kept);
}

std::string ProductionCommands::suggest_production(const std::string& name) {
    if (++suggestions_ > limits::diagnostics) return {};
    std::vector<std::string> known;
    known.reserve(index_.size());
    for (const auto& [other, index] : index_) known.push_back(compiler_.word(other));
    return suggest(name, known);
}

Production* ProductionCommands::find(const Form& name) {
    if (const auto found = index_.find(name.is_name() ? name.atom.symbol() : symbols::nil);
        found != index_.end())
        return &compiler_.model.productions[found->second];
    // Models often keep the settings of productions that are gone, but a near miss is a setting lost.
    const std::string hint = suggest_production(compiler_.word(name));
    compiler_.report(hint.empty() ? Severity::warning : Severity::error, name,
                     fmt::format("no production '{}' has been defined by this point{}", compiler_.word(name),
                                 hint.empty() ? ", so this is ignored" : hint));
    return nullptr;
}

void set_production_parameter(Production& production, const std::string& parameter, const Form& written,
                              const Compiler& compiler) {
    const Form& value = unquoted(written);
    const auto require = [&](bool sound, std::string_view expectation) {
        if (!sound)
            throw InputError(
                fmt::format("{} must be {}, not {}", parameter, expectation, compiler.word(value)));
    };
    const bool number = value.atom.is_number() && std::abs(value.atom.number()) <= 1e9;
    const bool flag = value.is_nil() || value.atom == symbols::t;
    if (parameter == ":u") {
        require(number, "a number of up to 1e9 either way");
        production.utility = static_cast<float>(value.atom.number());
    } else if (parameter == ":at") {
        require(number && value.atom.number() >= 0, "from 0 to 1e9 seconds");
        production.action_time = static_cast<float>(value.atom.number());
    } else if (parameter == ":reward") {
        require(number || flag, "a number of up to 1e9 either way, t or nil");
        if (compiler.parameters().on(":ul")) production.reward = value.atom;
    } else if (parameter == ":fixed-utility") {
        require(flag, "t or nil");
        production.fixed_utility = !value.is_nil();
    } else {
        throw InputError(fmt::format(
            "a production has no parameter {}; it has :u, :at, :reward and :fixed-utility", parameter));
    }
}

void ProductionCommands::set_parameters(const Form& form, Forms arguments) {
    for (const auto& [names, pairs] : read_parameter_groups(form, arguments, compiler_)) {
        std::vector<Production*> chosen;
        for (const Form& name : names)
            if (Production* production = find(name)) chosen.push_back(production);
        if (names.empty())
            for (Production& production : compiler_.model.productions) chosen.push_back(&production);
        if (names.empty() && chosen.empty())
            compiler_.warning(form, "this has no effect before any production is defined");

        for (std::size_t i = 0; i < pairs.size(); i += 2) {
            const std::string parameter = compiler_.word(pairs[i]);
            if (is_display_only(parameter)) {
                compiler_.warning(pairs[i],
                                  fmt::format("{} is for ACT-R's debugger, and is ignored", parameter));
                continue;
            }
            if (const auto idle = idle_warning(parameter, compiler_.parameters()))
                compiler_.warning(pairs[i], *idle);
            const Forms pair = pairs.subspan(i, 2);
            compiler_.attempt(pair[0], [&] {
                for (Production* production : chosen)
                    set_production_parameter(*production, parameter, pair[1], compiler_);
            });
        }
    }
}

void ProductionCommands::set_disabled(Forms names, bool disabled) {
    if (names.empty())
        for (Production& production : compiler_.model.productions) production.disabled = disabled;
    for (const Form& name : names)
        if (Production* production = find(name)) production->disabled = disabled;
}

void ProductionCommands::apply(const Setting& setting) {
    const std::size_t colon = setting.name.rfind(':');
    compiler_.attempt(setting, [&] {
        const std::string name = lower_case(setting.name.substr(0, colon));
        const auto found = index_.find(compiler_.names().symbol(name));
        if (found == index_.end())
            throw InputError(fmt::format("there is no production '{}'{}", name, suggest_production(name)));
        Production& production = compiler_.model.productions[found->second];
        const std::string parameter = lower_case(setting.name.substr(colon));
        set_production_parameter(production, parameter, {.atom = read_atom(setting.value, compiler_.names())},
                                 compiler_);
        production.utility_from_setting |= parameter == ":u";
        if (const auto idle = idle_warning(parameter, compiler_.parameters()))
            compiler_.report(Severity::warning, lower_case(setting.name), name + *idle);
    });
}

} // namespace cogspan
