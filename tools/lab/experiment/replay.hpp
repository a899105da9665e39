#pragma once

#include "kernel/simulation.hpp"
#include "lab/experiment/simulate.hpp"
#include "lab/run/warning_log.hpp"
#include "lab/tasks/task.hpp"

namespace cogspan {

/// Runs one person of an experiment again, just as simulate() does with the same options, for a host to
/// watch.
class Replay {
public:
    /// A list or a trial that is being watched.
    struct Part {
        std::string label;      ///< such as "subject 1, list 2 of 10"
        std::size_t number = 0; ///< from 1
        std::string given;
        Answered answered; ///< once it has ended
        bool follows_reset = false;
        bool ends_session = false;
    };
    using Listener = std::function<void(const Part&)>;

    /// `subject` and `part` count from 1, as in trials.csv. Without a part, all of them are watched. Throws
    /// InputError.
    Replay(Experiment experiment, const Catalogue& catalogue, const SimulateOptions& options,
           std::size_t subject, std::optional<std::size_t> part);

    const Experiment& experiment() const { return experiment_; }
    /// The model, the settings, the seed and the warnings from compiling.
    const Simulated& setup() const { return setup_; }
    Simulation& simulation() { return simulation_; }

    /// Runs from the person's start to the end of what is watched, and returns the last part. The listeners,
    /// which may be empty, hear only of watched parts, which the trace marks too.
    Part run(const Listener& begun = {}, const Listener& ended = {});
    /// The same, but only through the events at `time`, on the simulation's clock. Throws InputError if that
    /// is outside what is watched.
    Part run_until(Time time, const Listener& begun = {});
    /// Throws InputError, which names the option, if a time would not tell the watched parts apart.
    void require_one_clock(std::string_view option) const;
    /// Runs the person again, to the end of the part that the last run stopped in. Returns what was answered.
    std::string answer();

    /// Those of the watched parts, in the last run.
    std::vector<Diagnostic> warnings() const { return log_.diagnostics(*setup_.model); }

private:
    class Follower;

    Experiment experiment_;
    Simulated setup_;
    Simulation simulation_;
    std::size_t person_;
    std::size_t first_ = 0; ///< the watched parts, from 0
    std::size_t last_ = 0;
    std::size_t reached_ = 0; ///< the part that the last run stopped in
    WarningLog log_;
};

} // namespace cogspan
