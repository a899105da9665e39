#pragma once

#include "lab/learners/learner.hpp"

namespace cogspan {

/// What the learners share that correct a strength once in each trial, by beta (lambda - V).
class DeltaRule : public Learner {
public:
    static std::vector<LearnerSetting> settings();
    void start_phase(const PhaseSettings& settings) override;

protected:
    /// lambda is 0 without the US.
    double correction(Reinforcement outcome, double strength) const {
        return outcome == Reinforcement::reinforced ? beta_ * (lambda_ - strength) : beta_minus_ * -strength;
    }
    double salience(std::size_t stimulus) const { return saliences_.at(stimulus); }
    double context_salience() const { return context_salience_; }

private:
    std::map<std::size_t, double> saliences_; ///< of this phase's stimuli
    double context_salience_ = 0;
    double beta_ = 0;
    double beta_minus_ = 0;
    double lambda_ = 0;
};

} // namespace cogspan
