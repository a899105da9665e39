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

    // A request's :mp-value turns partial matching on without :mp, and :ppm and blending use similarities
    // too. Blending works out activations even without :esc.
    const bool of_similarity = declaration.needs == std::vector<std::string>{":mp"};
    const bool blends = entry.module == "declarative" && mentions(model, "+blending>");
    if (of_similarity && (blends || model.parameters.on(":ppm"))) return {};
    const auto need =
        model.parameters.unmet_need(of_similarity && mentions(model, ":mp-value") ? ":mp" : parameter);
    if (need && !(blends && need == ":esc is on")) return "unless " + *need;

    const std::vector<std::string>& users = declaration.used_by;
    const auto is_at_work = [&](const std::string& user) {
        return model.parameters.find(user) != nullptr ? model.parameters.on(user) : mentions(model, user);
    };
    if (!users.empty() && std::ranges::none_of(users, is_at_work))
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
