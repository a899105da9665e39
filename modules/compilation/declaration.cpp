#include "compilation/compilation.hpp"
#include "kernel/simulation.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

namespace cogspan {
namespace {

Value specify_style(Call& call) {
    // In the order of BufferStyle.
    constexpr std::string_view styles[] = {"motor", "perceptual", "retrieval", "goal", "imaginal"};
    const BufferId buffer = call.buffer(call["buffer"]);
    const std::size_t style = index_of(styles, call.word(call["style"]));
    if (style == std::size(styles))
        call.expect(call["style"], "one of goal, imaginal, retrieval, perceptual and motor");
    call.simulation.module<Compilation>().set_style(buffer, static_cast<BufferStyle>(style));
    return symbols::t;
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
        .commands = {{"specify-compilation-buffer-type buffer style", trait::macro, specify_style,
                      "Has a buffer compiled like goal, imaginal, retrieval, perceptual or motor"}},
        // Even without :epl, so that a saved state can bring learned productions to a test of them.
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return std::make_unique<Compilation>(simulation);
        },
        .adjustable = true};
    return declaration;
}

} // namespace cogspan
