#include "lab/learners/rescorla_wagner/rescorla_wagner.hpp"

#include "lab/learners/delta_rule.hpp"

namespace cogspan {
namespace {

/// Each cue present changes by alpha beta (lambda - the sum of their strengths).
class RescorlaWagner : public DeltaRule {
public:
    void start_phase(const PhaseSettings& settings) override {
        DeltaRule::start_phase(settings);
        unique_salience_ = settings.on("unique_cue") ? settings.number("unique_cue.alpha") : 0;
    }

    double present(const TrialType& trial, std::vector<UnitCourse>*) override {
        cues_ = {{&context_, context_salience()}};
        for (const std::size_t index : trial.compound) cues_.push_back({&strengths_[index], salience(index)});
        if (trial.compound.size() > 1) cues_.push_back({&unique_[trial.compound], unique_salience_});

        double strength = 0;
        for (const Cue& cue : cues_) strength += *cue.strength;
        if (trial.outcome == Reinforcement::probe) return strength;
        for (const Cue& cue : cues_) *cue.strength += cue.salience * correction(trial.outcome, strength);
        return strength;
    }

private:
    struct Cue {
        double* strength;
        double salience;
    };

    double unique_salience_ = 0;
    double context_ = 0;
    std::map<std::size_t, double> strengths_;
    std::map<Compound, double> unique_;
    std::vector<Cue> cues_;
};

} // namespace

LearnerDeclaration rescorla_wagner_learner() {
    using namespace setting;
    std::vector<LearnerSetting> settings = DeltaRule::settings();
    settings.push_back(for_whole_group(
        word_parameter("unique_cue", "off", {"on", "off"}, "gives each compound a cue of its own")));
    settings.push_back(
        {needs("unique_cue", number_parameter("unique_cue.alpha", "0.5", share, "that cue's salience"))});
    return {"rescorla-wagner", "associative strength", settings,
            [](Random) -> std::unique_ptr<Learner> { return std::make_unique<RescorlaWagner>(); }};
}

} // namespace cogspan
