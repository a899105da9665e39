#include "language/idle_parameters.hpp"

#include "support/text.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

/// The reader has entered every word of the file among the names.
bool mentions(const Model& model, const std::string& word) { return model.names.find(word).has_value(); }

bool is_source(const BufferInfo& buffer, const Model& model) {
    constexpr std::string_view uses[] = {"={}>", "+{}>", "@{}>", "{}", "{}-focus", "{}-focus-fct"};
    return buffer.activation != 0 && std::ranges::any_of(uses, [&](std::string_view use) {
               return mentions(model, fmt::format(fmt::runtime(use), buffer.name()));
           });
}

template <class Member>
bool all_have(const Model& model, Member member) {
    return !model.productions.empty() &&
           std::ranges::all_of(model.productions, [&](const Production& production) {
               return (production.*member).has_value();
           });
}

} // namespace

std::optional<std::string> why_idle(const std::string& parameter, const Model& model) {
    const Parameters::Entry& entry = *model.parameters.find(parameter);
    const ParameterDeclaration& declaration = entry.declaration;
    const auto number = parse_number(entry.value);
    if (number ? number == parse_number(declaration.initial) : entry.value == declaration.initial) return {};

    // A request's :mp-value turns partial matching on without :mp.
    const bool by_request =
        declaration.needs == std::vector<std::string>{":mp"} && mentions(model, ":mp-value");
    if (const auto need = model.parameters.unmet_need(by_request ? ":mp" : parameter))
        return "unless " + *need;
    const std::vector<std::string>& users = declaration.used_by;
    if (!users.empty() && std::ranges::none_of(users, std::bind_front(mentions, std::cref(model))))
        return fmt::format("unless a production has {}", users.front());
    if (parameter == ":dat" && all_have(model, &Production::action_time))
        return "while every production has its own :at";
    if (parameter == ":iu" && all_have(model, &Production::utility))
        return "while every production has its own :u";
    if ((parameter == ":mas" || parameter == ":association") &&
        std::ranges::none_of(model.buffers,
                             [&](const BufferInfo& buffer) { return is_source(buffer, model); }))
        return "on retrieval unless a buffer that the model uses is a source of activation; give one a "
               "weight, such as :ga 1 for the goal";
    return {};
}

} // namespace cogspan
