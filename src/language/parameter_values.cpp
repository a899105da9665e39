#include "language/parameter_values.hpp"

#include "language/expressions.hpp"
#include "support/text.hpp"

namespace cogspan {

std::string parameter_text(const Parameters::Entry& entry, const Form& written, Names& names) {
    const unsigned kinds = entry.declaration.accepts;
    const Form& value = unquoted(written);
    const auto text_of = [&](const Form& form) {
        if (form.is_list()) return lower_case(print_form(form, names));
        return lower_case((kinds & accepts::hook) != 0 ? names.preserve(form.atom)
                                                       : names.display(form.atom));
    };
    std::string text = text_of(value);
    if ((kinds & accepts::hook) != 0 && text == "identity") return "nil";
    if ((kinds & accepts::additions) == 0 || text == "nil") return text;

    const Value held = entry.value == "nil" ? Value() : names.restore('(' + entry.value + ')');
    std::vector listed = collect(names.items(held), [&](Value item) { return text_of({.atom = item}); });
    const bool removes = value.size == 2 && text_of(value.items()[0]) == ":remove";
    if (removes) text = text_of(unquoted(value.items()[1]));
    const bool is_choice = entry.declaration.choices.empty() || contains(entry.declaration.choices, text);
    if (removes && is_choice)
        std::erase(listed, text);
    else if (!contains(listed, text))
        listed.insert(listed.begin(), text);
    return listed.empty() ? "nil" : fmt::to_string(fmt::join(listed, " "));
}

std::string unknown_parameter(const std::string& name, const Parameters& parameters) {
    const std::string hint = suggest(
        name, collect(parameters.entries(), [](const auto& entry) { return entry.declaration.name; }));
    return fmt::format(
        "there is no parameter {}{}", name,
        hint.empty() ? "; `cogspan params` lists them. Remove it if the model can do without it" : hint);
}

std::optional<Setting> parameter_conflict(const Parameters& parameters) {
    if (parameters.optional_number(":bll").value_or(0) > 0.9999 && parameters.on(":ol"))
        return Setting{":bll",
                       "optimised learning divides by 1 - :bll, so :bll must be under 1 unless :ol is nil"};
    const std::vector<std::string> seed = parameters.words(":seed");
    const auto is_count = [](const std::string& word) {
        return word.size() < 19 && word.find_first_not_of("0123456789") == std::string::npos;
    };
    if (seed.size() > 2 || !std::ranges::all_of(seed, is_count))
        return Setting{":seed", ":seed must be two whole numbers of up to 18 digits, such as (200 4)"};
    if (seed.size() < 2 || std::stoull(seed[1]) <= limits::skipped_draws || !parameters.draws_as_act_r())
        return {};
    return Setting{
        ":seed",
        fmt::format("under :rng mt19937, the second number of :seed is a count of draws to skip, and is "
                    "over the limit of {}",
                    limits::skipped_draws)};
}

Formula compile_formula(const ParameterDeclaration& parameter, const Form& value, Compiler& compiler) {
    Production holder;
    Scope scope(holder);
    Expression expression = ExpressionCompiler(scope, compiler).formula(value, parameter);
    return {parameter.name, std::move(expression), holder.variables.size()};
}

} // namespace cogspan
