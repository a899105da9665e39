#include "compilation/compilation.hpp"
#include "kernel/simulation.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

namespace cogspan {
namespace {

SetupStep specify_style(const Form& form, CompileContext& context) {
    // In the order of BufferStyle.
    constexpr std::string_view styles[] = {"motor", "perceptual", "retrieval", "goal", "imaginal"};
    const Names& names = context.names();
    std::vector<std::string> words;
    for (const Form& argument : form.arguments()) {
        const auto value = context.is_function_form(form) ? context.evaluate(argument) : argument;
        words.push_back(lower_case(names.display(value.value_or(Form()).atom)));
    }
    const auto& buffers = context.parameters().find(":ignore-buffers")->declaration.choices;
    if (words.size() != 2 || !contains(buffers, words[0]) || !contains(styles, words[1])) {
        context.error(form,
                      "this takes a buffer, and then one of goal, imaginal, retrieval, perceptual and motor");
        return {};
    }
    return [buffer = words[0],
            style = static_cast<BufferStyle>(index_of(styles, words[1]))](Simulation& simulation) {
        simulation.module<Compilation>().set_style(simulation.buffer_id(buffer), style);
    };
}

} // namespace

const ModuleDeclaration& compilation_module() {
    static const ModuleDeclaration declaration{
        .name = "compilation",
        .parameters =
            {flag_parameter(":epl", "nil", "Learn new productions by composing those that fire in a row"),
             needs(":epl", number_parameter(":nu", "0", {-1e9, 1e9}, "A new production's utility")),
             needs(":epl",
                   duration_parameter(":tt", "2", "The longest time between two firings that are composed",
                                      {0, 1e9, true})),
             needs(":epl",
                   flag_parameter(":cia", "nil", "Whether productions with indirect actions are composed")),
             needs(":cia", flag_parameter(":rir", "nil",
                                          "Whether a new production's indirect retrieval stays indirect")),
             needs(":epl",
                   flag_parameter(":pct", "nil",
                                  "Trace each new production in full, and why a pair was not composed"))},
        .commands =
            {{"specify-compilation-buffer-type",
              "(specify-compilation-buffer-type buffer style): compile it like goal, imaginal, retrieval, "
              "perceptual or motor",
              specify_style},
             {"specify-compilation-buffer-type-fct", "The same, with its arguments evaluated",
              specify_style}},
        // Even without :epl, so that a saved state can bring learned productions to a test of them.
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return std::make_unique<Compilation>(simulation);
        }};
    return declaration;
}

} // namespace cogspan
