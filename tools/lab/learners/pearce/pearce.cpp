#include "lab/learners/pearce/pearce.hpp"

#include "lab/learners/delta_rule.hpp"

#include <numeric>

namespace cogspan {
namespace {

/// Each pattern has one strength, which it lends to others in proportion to their similarity. Only the
/// pattern that is present learns.
class Pearce : public DeltaRule {
public:
    double present(const TrialType& trial, std::vector<UnitCourse>*) override {
        Pattern pattern{context_salience()};
        for (const std::size_t index : trial.compound) {
            pattern.resize(index + 2);
            pattern.back() = salience(index);
        }

        double strength = 0;
        for (const auto& [other, its_strength] : strengths_)
            strength += similarity(pattern, other) * its_strength;
        if (trial.outcome != Reinforcement::probe) strengths_[pattern] += correction(trial.outcome, strength);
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

LearnerDeclaration pearce_learner() {
    return {"pearce", "associative strength", DeltaRule::settings(),
            [](Random) -> std::unique_ptr<Learner> { return std::make_unique<Pearce>(); }};
}

} // namespace cogspan
