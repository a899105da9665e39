#pragma once

#include "kernel/files.hpp"
#include "kernel/simulation.hpp"
#include "kernel/state.hpp"
#include "lab/jobs/options.hpp"
#include "support/text.hpp"

namespace cogspan::cli {

/// Where a run starts from. `run` and `explain` share this, so that one explains what the other traced.
struct RunStart {
    std::string model;
    std::string load_state;
    std::optional<std::uint64_t> seed;
    std::vector<Setting> settings;

    void declare(Options& command) {
        command.add("MODEL", model, "FILE", "A rule file").required = true;
        command.add("--load-state", load_state, "FILE", "Go on from a saved state");
        command.add_seed(seed);
        command.add_settings(settings);
    }

    /// By --seed or by --set :seed.
    std::optional<std::uint64_t> given_seed(const Model& compiled) const {
        const auto is_seed = [](const Setting& setting) { return lower_case(setting.name) == ":seed"; };
        return !seed && std::ranges::any_of(settings, is_seed) ? compiled.seed() : seed;
    }

    std::uint64_t used_seed(const Model& compiled) const {
        return seed ? *seed : compiled.seed().value_or(1);
    }
    SourceFile read_state() const { return load_state.empty() ? SourceFile() : read_source(load_state); }

    /// A saved random stream goes on, unless a seed is given or this is a further repetition.
    void begin(Simulation& simulation, const SourceFile& state, Random seeded, std::uint64_t run) const {
        const Random stream = seeded.branch(run);
        simulation.reset(stream);
        if (load_state.empty()) return;
        cogspan::load_state(simulation, state);
        if (given_seed(simulation.model()))
            simulation.random() = stream.branch(simulation.now());
        else if (run != 0)
            simulation.random() = simulation.random().branch(run);
    }
};

} // namespace cogspan::cli
