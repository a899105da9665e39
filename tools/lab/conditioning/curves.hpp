#pragma once

#include "lab/conditioning/conditioning.hpp"

namespace cogspan {

class Report;

/// One learner's responses to one trial type in one phase, pooled over runs.
struct LearningCurve {
    struct Point {
        double trial = 0; ///< the mean place of this presentation among all the group's trials, from 1
        double response = 0;
        double se = no_value;
    };

    std::size_t group = 0;
    std::size_t phase = 0;
    const TrialType* type = nullptr;
    std::vector<Point> points; ///< by presentation
};

/// In the order of the design, so every learner's list has the same shape.
std::vector<LearningCurve> learning_curves(const ConditioningResults& results, std::size_t learner);

/// responses_table(), for one subject.
Table responses_table(const ConditioningResults& results, std::size_t learner, std::size_t group,
                      std::size_t run);

Report conditioning_report(const ConditioningResults& results);

} // namespace cogspan
