#pragma once

#include "cli/console.hpp"
#include "cli/knowledge_option.hpp"
#include "kernel/files.hpp"
#include "kernel/simulation.hpp"
#include "kernel/state.hpp"
#include "lab/jobs/replay_options.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

namespace cogspan::cli {

/// Where a run starts from. `run` and `explain` share this, so that one explains what the other traced.
struct RunStart {
    std::vector<std::string> paths;
    std::string load_state;
    std::optional<std::uint64_t> seed;
    std::vector<Setting> settings;
    KnowledgeOption knowledge;
    ReplayOptions person;

    void declare(Options& command) {
        command.add("MODEL", paths, "FILE", "A model's rule files, or an experiment file that ends in .json")
            .required = true;
        command.add("--load-state", load_state, "FILE", "Go on from a saved state");
        command.add_seed(seed);
        command.add_settings(settings);
        knowledge.declare(command);
        person.declare(command);
    }

    const std::string& path() const { return paths.front(); }
    bool is_experiment() const { return lower_case(path()).ends_with(".json"); }

    /// These two print the warnings from loading, and put them in `warnings`. They throw InputError.
    std::shared_ptr<const Model> open_model(const Catalogue& catalogue,
                                            std::vector<Diagnostic>& warnings) const {
        person.refuse_for_model();
        return load_model(paths, catalogue, settings, knowledge.read(), &warnings);
    }
    std::unique_ptr<Replay> open_experiment(const Catalogue& catalogue,
                                            std::vector<Diagnostic>& warnings) const {
        if (!load_state.empty())
            throw UsageError(
                "--load-state is not for an experiment, where each person starts from the model's file");
        if (!knowledge.paths.empty())
            throw UsageError(
                R"(--knowledge is not for an experiment, whose file gives tables by its key "knowledge")");
        if (paths.size() > 1) throw UsageError("an experiment is one file, which names its model");
        std::unique_ptr<Replay> replay = person.open(path(), catalogue, settings, seed);
        warnings = replay->experiment().warnings;
        append(warnings, replay->setup().warnings);
        print_diagnostics(warnings);
        return replay;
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
        if (load_state.empty()) return simulation.reset(stream);
        simulation.reset_untraced(stream);
        cogspan::load_state(simulation, state);
        if (given_seed(simulation.model()))
            simulation.random() = stream.branch(simulation.now());
        else if (run != 0)
            simulation.random() = simulation.random().branch(run);
    }
};

} // namespace cogspan::cli
