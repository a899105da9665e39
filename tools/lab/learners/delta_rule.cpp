#include "lab/learners/delta_rule.hpp"

namespace cogspan {

std::vector<LearnerSetting> DeltaRule::settings() {
    using namespace setting;
    LearnerSetting us = us_intensity();
    us.default_of = "lambda";
    return {cs_intensity(),
            us,
            {number_parameter("cs.alpha", "0.5", share, "a stimulus's salience at intensity 1")},
            {number_parameter("context.alpha", "0", share, "the context's salience")},
            {number_parameter("beta", "0.3", share, "the learning rate")},
            derived(
                "beta_minus", [](const PhaseSettings& s) { return s.number("beta"); }, share,
                "the learning rate on trials without the US"),
            derived(
                "lambda", [](const PhaseSettings& s) { return s.number("us.intensity") / 2; }, modest,
                "the strength that the US supports")};
}

void DeltaRule::start_phase(const PhaseSettings& settings) {
    saliences_.clear();
    for (const TrialType& type : settings.phase.types)
        for (const std::size_t index : type.compound)
            if (!saliences_.contains(index))
                saliences_[index] = settings.number(settings.prefix(index) + ".intensity") *
                                    settings.number(settings.prefix(index) + ".alpha");
    context_salience_ = settings.number("context.alpha");
    beta_ = settings.number("beta");
    beta_minus_ = settings.number("beta_minus");
    lambda_ = settings.number("lambda");
}

} // namespace cogspan
