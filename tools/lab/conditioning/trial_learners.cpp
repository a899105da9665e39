#include "lab/conditioning/learner.hpp"

#include <algorithm>
#include <numeric>

namespace cogspan {
namespace {

/// beta (lambda - V), where lambda is 0 without the US.
double correction(Outcome outcome, double strength, const Conditions& conditions) {
    return outcome == Outcome::reinforced ? conditions.beta * (conditions.lambda - strength)
                                          : conditions.beta_minus * -strength;
}

/// Each cue present changes by alpha beta (lambda - the sum of their strengths).
class RescorlaWagner : public Learner {
public:
    double present(const TrialType& trial, const Conditions& conditions, std::vector<UnitCourse>*) override {
        cues_ = {{&context_, conditions.context.salience}};
        for (const std::size_t index : trial.compound)
            cues_.push_back({&strengths_[index], conditions.stimuli.at(index).salience});
        if (trial.compound.size() > 1)
            cues_.push_back({&unique_[trial.compound], conditions.unique_salience});

        double strength = 0;
        for (const Cue& cue : cues_) strength += *cue.strength;
        if (trial.outcome == Outcome::probe) return strength;
        for (const Cue& cue : cues_)
            *cue.strength += cue.salience * correction(trial.outcome, strength, conditions);
        return strength;
    }

private:
    struct Cue {
        double* strength;
        double salience;
    };

    double context_ = 0;
    std::map<std::size_t, double> strengths_;
    std::map<Compound, double> unique_;
    std::vector<Cue> cues_;
};

/// Each pattern has one strength, which it lends to others in proportion to their similarity. Only the
/// pattern that is present learns.
class Pearce : public Learner {
public:
    double present(const TrialType& trial, const Conditions& conditions, std::vector<UnitCourse>*) override {
        Pattern pattern{conditions.context.salience};
        for (const std::size_t index : trial.compound) {
            pattern.resize(index + 2);
            pattern.back() = conditions.stimuli.at(index).salience;
        }

        double strength = 0;
        for (const auto& [other, its_strength] : strengths_)
            strength += similarity(pattern, other) * its_strength;
        if (trial.outcome != Outcome::probe)
            strengths_[pattern] += correction(trial.outcome, strength, conditions);
        return strength;
    }

private:
    /// The salience of the context, then of each stimulus in the design; 0 for those absent.
    using Pattern = std::vector<double>;

    /// The share of one pattern's salience that the two have in common, times the share of the other's.
    static double similarity(const Pattern& a, const Pattern& b) {
        double common = 0;
        for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) common += std::min(a[i], b[i]);
        if (common == 0) return 0;
        return common / std::accumulate(a.begin(), a.end(), 0.0) *
               (common / std::accumulate(b.begin(), b.end(), 0.0));
    }

    std::map<Pattern, double> strengths_;
};

} // namespace

std::unique_ptr<Learner> make_rescorla_wagner() { return std::make_unique<RescorlaWagner>(); }
std::unique_ptr<Learner> make_pearce() { return std::make_unique<Pearce>(); }

} // namespace cogspan
