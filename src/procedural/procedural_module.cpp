#include "procedural/procedural.hpp"
#include "support/ranges.hpp"

namespace cogspan {
namespace {

Value trigger_reward(Call& call) {
    const Value reward = call["reward"].atom;
    if (call["reward"].is_nil()) call.refuse(call["reward"], "a reward cannot be nil; t only marks the time");
    call.simulation.module<Procedural>().reward(
        reward.is_number() ? std::optional(reward.number()) : std::nullopt, call.flag("maintenance"));
    return symbols::t;
}

ModuleDeclaration declare_procedural() {
    constexpr Range moderate{.low = -1e9, .high = 1e9};
    ModuleDeclaration module{
        .name = "procedural",
        .parameters =
            {
                duration_parameter(":dat", "0.05",
                                   "Time from a production's selection to its firing, unless its :at is set",
                                   {0, 1e6}),
                needs(":randomize-time",
                      flag_parameter(":vpft", "nil", "Whether :randomize-time applies to that time")),
                number_parameter(":iu", "0", moderate,
                                 "A production's initial utility, unless its :u is set"),
                number_parameter(":ut", "nil", moderate,
                                 "Utility threshold: a production under it is not selected"),
                needs(":esc", number_parameter(":egs", "0", {0, 1e9}, "Utility noise s")),
                needs(":esc", flag_parameter(":ul", "nil", "Learn utilities from rewards")),
                needs(":ul", number_parameter(":alpha", "0.2", {0, 2}, "Utility learning rate")),
                flag_parameter(":ult", "nil", "Trace each utility that a reward changes"),
                number_parameter(
                    ":ppm", "nil", moderate,
                    "Procedural partial matching: the utility that a production gains for each unit "
                    "of similarity of a slot that only nearly matches; nil for exact matching"),
            },
        .commands = {{"trigger-reward reward &optional maintenance", 0, trigger_reward,
                      "Rewards the productions selected since the last reward"}},
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return std::make_unique<Procedural>(simulation);
        },
        .adjustable = true};
    constexpr unsigned several = accepts::additions;
    append(
        module.parameters,
        std::array{
            hook_parameter(":cycle-hook", "(production): told of each firing", several),
            hook_parameter(":conflict-set-hook",
                           "(a list of the matching productions, best first): the one returned is selected, "
                           "and a string selects none for now",
                           several),
            hook_parameter(":utility-hook", "(production): a number replaces its utility"),
            hook_parameter(":utility-offsets", "(production): a number is added to its utility", several),
            needs(":ppm",
                  hook_parameter(":ppm-hook",
                                 "(production, a list of (buffer slot wanted value similarity) for its near "
                                 "matches): a number replaces what those add to its utility")),
            needs(":ul",
                  hook_parameter(
                      ":reward-hook",
                      "(production, reward, seconds since its selection): a number replaces what it earns")),
            hook_parameter(":reward-notify-hook", "(reward): told of each reward", several)});
    return module;
}

} // namespace

const ModuleDeclaration& procedural_module() {
    static const ModuleDeclaration declaration = declare_procedural();
    return declaration;
}

} // namespace cogspan
