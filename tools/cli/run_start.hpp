#pragma once

#include "kernel/simulation.hpp"
#include "kernel/state.hpp"
#include "support/text.hpp"

/// Where a run starts from. `run` and `explain` share this, so that one explains what the other traced.
namespace cogspan::cli {

/// The seed that the command line gives, by --seed or by --set :seed.
inline std::optional<std::uint64_t> given_seed(const Model& model, std::optional<std::uint64_t> seed,
                                               std::span<const Setting> settings) {
    const auto is_seed = [](const Setting& setting) { return lower_case(setting.name) == ":seed"; };
    return !seed && std::ranges::any_of(settings, is_seed) ? model.seed() : seed;
}

inline Random run_stream(const Model& model, std::optional<std::uint64_t> seed, std::uint64_t run) {
    return Random(seed ? *seed : model.seed().value_or(1)).branch(run);
}

/// The saved random stream goes on, unless a seed is given or this is a further repetition.
inline void resume(Simulation& simulation, const SourceFile& state, std::optional<std::uint64_t> seed,
                   std::uint64_t run) {
    load_state(simulation, state);
    if (seed)
        simulation.random() = run_stream(simulation.model(), seed, run).branch(simulation.now());
    else if (run != 0)
        simulation.random() = simulation.random().branch(run);
}

} // namespace cogspan::cli
