#pragma once

#include "lab/experiment/experiment.hpp"
#include "lab/run/warning_log.hpp"
#include "lab/tasks/task.hpp"

namespace cogspan {

/// One simulated person's way through an experiment. simulate() and a Replay both go by this, so that one
/// shows what the other did. It tells each warning and error where it came from.
class Subject : private Watcher {
public:
    /// `person` counts from 0. The simulation's warnings go to the log.
    Subject(const Experiment& experiment, std::uint64_t seed, std::size_t person, Simulation& simulation,
            WarningLog& log);

    /// Throws InputError. A watcher may end the run early by throwing EndOfWatch.
    void run(Cohort& cohort, Watcher* watcher = nullptr);

    struct EndOfWatch {};

private:
    void begin(std::size_t part, const Describe& given) override;
    void end(std::size_t part, const Review& answered) override;
    void log_warnings();
    /// Such as "list 2 of subject 1".
    std::string place() const;

    const Experiment& experiment_;
    std::uint64_t seed_;
    std::size_t person_;
    Simulation& simulation_;
    WarningLog& log_;
    Watcher* watcher_ = nullptr;
    std::optional<std::size_t> part_; ///< the one under way
};

} // namespace cogspan
