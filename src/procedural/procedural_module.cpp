#include "procedural/procedural.hpp"

namespace cogspan {
namespace {

Value trigger_reward(Simulation& simulation, std::span<const Value> arguments) {
    if (!arguments[0]) return {};
    simulation.module<Procedural>().reward(arguments[0].is_number() ? std::optional(arguments[0].number())
                                                                    : std::nullopt);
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
                number_parameter(
                    ":ppm", "nil", moderate,
                    "Procedural partial matching: the utility that a production gains for each unit "
                    "of similarity of a slot that only nearly matches; nil for exact matching"),
            },
        .functions = {{"trigger-reward", 1, 1, trigger_reward}},
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return std::make_unique<Procedural>(simulation);
        }};

    const std::tuple<const char*, const char*, std::vector<std::string>> hooks[] = {
        {":cycle-hook", "(production): told of each firing", {}},
        {":conflict-set-hook", "(the matching productions, best first): the one returned is selected", {}},
        {":utility-hook", "(production): a number replaces its utility", {}},
        {":utility-offsets", "(production): a number is added to its utility", {}},
        {":ppm-hook",
         "(production, then buffer, slot, wanted value, value and similarity for each near match): a number "
         "replaces what those add to its utility",
         {":ppm"}},
        {":reward-hook",
         "(production, reward, seconds since its selection): a number replaces what it earns",
         {":ul"}},
        {":reward-notify-hook", "(reward): told of each reward", {}},
    };
    for (const auto& [name, help, needs] : hooks)
        module.parameters.push_back({.name = name, .accepts = accepts::hook, .help = help, .needs = needs});
    return module;
}

} // namespace

const ModuleDeclaration& procedural_module() {
    static const ModuleDeclaration declaration = declare_procedural();
    return declaration;
}

} // namespace cogspan
