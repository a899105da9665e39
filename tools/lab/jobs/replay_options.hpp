#pragma once

#include "lab/experiment/replay.hpp"
#include "lab/jobs/options.hpp"

namespace cogspan {

/// The options that choose one person of an experiment, for the commands that take a model or an experiment.
struct ReplayOptions {
    void declare(Options& options);
    /// Throws UsageError if any of them was given.
    void refuse_for_model() const;
    /// Throws InputError.
    std::unique_ptr<Replay> open(const std::string& path, const Catalogue& catalogue,
                                 std::span<const Setting> settings, std::optional<std::uint64_t> seed,
                                 std::function<void(Simulation&)> prepare = {}) const;

    std::optional<std::uint64_t> subject;
    std::optional<std::uint64_t> list;
    std::optional<std::uint64_t> trial;
    std::optional<std::uint64_t> subjects;
    std::string model;
    std::string fit;
};

} // namespace cogspan
