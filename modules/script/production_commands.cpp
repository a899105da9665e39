// Defining productions, setting their parameters and asking why they do not match.
#include "language/production_commands.hpp"

#include "compilation/compilation.hpp"
#include "language/live_compiler.hpp"
#include "language/parameter_values.hpp"
#include "language/statements.hpp"
#include "procedural/procedural.hpp"
#include "script/commands.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

Procedural& procedural_of(const Call& call) { return call.simulation.module<Procedural>(); }

/// In the order of their definition.
std::vector<Value> production_names(const Call& call, bool Production::*flag = nullptr) {
    const Productions& productions = procedural_of(call).productions();
    std::vector<Value> names;
    for (std::size_t i = 0; i < productions.size(); ++i)
        if (productions.is_current(i) && (flag == nullptr || productions[i].*flag))
            names.emplace_back(productions[i].name);
    return names;
}

std::size_t find_production(const Call& call, const Form& name) {
    if (const auto index = procedural_of(call).productions().find(call.name(name))) return *index;
    const std::vector known =
        collect(production_names(call), [&](Value each) { return call.word({.atom = each}); });
    call.refuse(
        name, fmt::format("there is no production '{}'{}", call.word(name), suggest(call.word(name), known)));
}

/// Those that the call names, or else all.
std::vector<std::size_t> chosen_productions(const Call& call) {
    std::vector<Form> named(call.rest.begin(), call.rest.end());
    if (named.empty()) named = collect(production_names(call), [](Value name) { return Form{.atom = name}; });
    std::vector<std::size_t> chosen;
    for_each_form(call, named, [&](const Form& name) {
        chosen.push_back(find_production(call, name));
        return Value();
    });
    return chosen;
}

Value define_production(Call& call) {
    LiveCompiler& compiler = script_of(call).compiler();
    compiler.keeps_constants = true;
    if (!call.rest.empty())
        compiler.subject = fmt::format("in the production '{}': ", compiler.word(call.rest[0]));
    std::optional<Production> production = compile_production(call.whole, call.rest, compiler);
    compiler.require_sound();
    if (!production) return {};
    const Symbol name = production->name;
    if (procedural_of(call).productions().find(name))
        call.simulation.warn(fmt::format("the production '{}' is defined again, which replaces the first",
                                         compiler.word(name)));
    call.simulation.forbid_saving(call.command.name);
    procedural_of(call).define(std::move(*production));
    return name;
}

Value production_parameter(const Call& call, std::size_t index, const Form& parameter) {
    Procedural& procedural = procedural_of(call);
    const Production& production = procedural.productions()[index];
    const std::string word = call.word(parameter);
    if (word == ":name") return production.name;
    if (word == ":u") return Value::real(procedural.use_utility(index));
    if (word == ":at") return seconds_value(procedural.use_action_time(index));
    if (word == ":reward") return production.reward;
    if (word == ":fixed-utility") return Value::boolean(production.fixed_utility);
    if (word != ":utility") call.refuse(parameter, fmt::format("a production has no parameter {}", word));
    const std::optional<float> utility = procedural.last_utility(index);
    return utility ? Value::real(*utility) : Value();
}

Value show_production_parameters(const Call& call, std::size_t index, Forms parameters) {
    const Parameters& general = call.simulation.parameters();
    std::vector<Form> usual;
    for (const std::string_view name : {":utility", ":u", ":at", ":reward", ":fixed-utility"})
        if (parameters.empty() && (name == ":u" || name == ":at" ||
                                   (general.on(":esc") && (name == ":utility" || general.on(":ul")))))
            usual.push_back({.atom = call.names.symbol(name)});
    const Symbol name = procedural_of(call).productions()[index].name;
    call.print(fmt::format("Parameters for production {}:", call.names.text(name)));
    const Value values =
        for_each_form(call, parameters.empty() ? usual : parameters, [&](const Form& parameter) {
            const Value value = production_parameter(call, index, parameter);
            call.print(fmt::format(
                " {} {:>6}", parameters.empty() ? call.word(parameter) : call.names.print(parameter.atom),
                value.is_number() ? fmt::format("{:.3f}", value.number()) : call.names.print(value)));
            return value;
        });
    return parameters.empty() ? name : values;
}

Value set_production_parameters(const Call& call, std::size_t index, Forms pairs) {
    Procedural& procedural = procedural_of(call);
    procedural.try_again();
    std::vector<Value> results;
    for (; !pairs.empty(); pairs = pairs.subspan(2)) {
        const std::string word = call.word(pairs[0]);
        if (word != ":u") call.simulation.forbid_saving(call.command.name);
        if (word == ":reward" && !call.simulation.parameters().on(":ul")) {
            call.simulation.warn("as in ACT-R, :reward is ignored while :ul is nil");
            results.emplace_back();
            continue;
        }
        results.push_back(unless_refused(call, call.names.symbol(":error"), [&] {
            try {
                procedural.revise(index, [&](Production& production) {
                    set_production_parameter(production, word, pairs[1], script_of(call).compiler());
                });
            } catch (const InputError& fault) {
                call.refuse(pairs[0], fault.diagnostics().front().message);
            }
            return word == ":at" ? production_parameter(call, index, pairs[0]) : unquoted(pairs[1]).atom;
        }));
    }
    return call.names.list(results);
}

Value production_parameters(Call& call) {
    return for_each_described(
        call, [&] { return production_names(call); },
        [&](const Form& name, Forms parameters, bool sets) {
            return (sets ? set_production_parameters
                         : show_production_parameters)(call, find_production(call, name), parameters);
        });
}

/// ACT-R gives those that have the flag, the last first.
Value flagged_productions(const Call& call, bool Production::*flag) {
    call.simulation.forbid_saving(call.command.name);
    std::vector<Value> names = production_names(call, flag);
    std::ranges::reverse(names);
    return call.names.list(names);
}

template <bool disabled>
Value disable_productions(Call& call) {
    for (const std::size_t index : chosen_productions(call))
        procedural_of(call).set_disabled(index, disabled);
    return flagged_productions(call, &Production::disabled);
}

template <bool breaks>
Value break_at_productions(Call& call) {
    if (!breaks || !call.rest.empty())
        for (const std::size_t index : chosen_productions(call))
            procedural_of(call).revise(index, [](Production& production) { production.breaks = breaks; });
    return flagged_productions(call, &Production::breaks);
}

Value print_productions(Call& call) {
    return call.names.list(collect(chosen_productions(call), [&](std::size_t index) {
        call.print(call.simulation.module<Compilation>().definition(index));
        return Value(procedural_of(call).productions()[index].name);
    }));
}

Value why_not_matched(Call& call) {
    Procedural& procedural = procedural_of(call);
    const std::vector<std::size_t> chosen = chosen_productions(call);
    std::vector<Value> matching;
    for (const Value name : production_names(call)) {
        const std::size_t index = find_production(call, {.atom = name});
        const std::optional<std::string> reason = procedural.mismatch(index);
        if (!reason) matching.push_back(name);
        if (contains(chosen, index))
            call.print(fmt::format("Production {} {}", call.names.print(name),
                                   reason ? "does NOT match: " + *reason : "matches"));
    }
    return call.names.list(matching);
}

} // namespace

Commands production_commands() {
    constexpr unsigned macro = trait::macro;
    return {
        {"p &rest definition", macro | trait::builds, define_production, "Defines a production"},
        {"p* &rest definition", macro | trait::builds, define_production, "The same"},
        {"define-p &rest definition", macro | trait::builds, define_production, "The same"},
        {"all-productions", trait::reads, [](Call& call) { return call.names.list(production_names(call)); },
         "The productions' names"},
        {"pp &rest productions", macro | trait::reads, print_productions, "Prints productions"},
        {"spp &rest productions-and-parameters", macro | trait::builds, production_parameters,
         "Sets parameters of productions or, given no values, prints and gives them"},
        {"pdisable &rest productions", macro | trait::builds, disable_productions<true>,
         "Keeps productions from matching"},
        {"penable &rest productions", macro | trait::builds, disable_productions<false>, "Undoes that"},
        {"pbreak &rest productions", macro, break_at_productions<true>,
         "Has the run end when one of them is selected"},
        {"punbreak &rest productions", macro, break_at_productions<false>, "Undoes that"},
        {"whynot &rest productions", macro | trait::reads, why_not_matched,
         "Prints why productions do not match, and gives those that do"},
    };
}

} // namespace cogspan
