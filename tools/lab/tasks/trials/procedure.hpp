#pragma once

#include "kernel/signals.hpp"
#include "lab/tasks/trials/design.hpp"
#include "lab/tasks/trials/scoring.hpp"

namespace cogspan {

class Simulation;

/// Gives trials to a model and takes its responses. It listens to the simulation for as long as it lives.
class TrialProcedure {
public:
    TrialProcedure(const TrialsDesign& design, Simulation& simulation);

    /// The stimuli and the response.
    TrialOutcome give(const Trial& trial);
    /// What comes between that and the next trial: reward, feedback and rest.
    void follow_up(const Trial& trial, const TrialOutcome& outcome);
    /// When the last trial's response period began.
    Time opening() const { return opening_; }

private:
    /// Starts and ends the stimuli that are due `elapsed` into the trial, and returns when the next one is.
    Time present(const Trial& trial, Time elapsed);
    void display(const Screen& screen, Time duration);
    void check_answerable(const Trial& trial) const;
    void hear(const Response& response);

    const TrialsDesign& design_;
    Simulation& simulation_;
    Listening listening_;
    bool can_speak_;
    std::size_t showings_ = 0;     ///< before this trial
    const Trial* trial_ = nullptr; ///< while responses count
    Time opening_ = 0;             ///< of the response period
    TrialOutcome outcome_;
    bool finished_ = false;
    bool is_late_ = false; ///< the trial goes on only for want of a response
};

} // namespace cogspan
