#pragma once

#include "lab/search/gauge.hpp"

namespace cogspan {

/// The loss along one parameter, with the others refitted.
struct Profile {
    struct Point {
        double place = 0;
        double rise = 0; ///< above the optimum's loss
    };
    struct Span {
        double low = 0;
        double high = 1;
    };

    std::vector<Point> points; ///< in order of place
    double threshold = 0;
    Span near;             ///< where the loss stays under the threshold, around the estimate
    Span all;              ///< from the first place where it is under it to the last
    bool is_traced = true; ///< false if the evaluations ran out before both ends of `near` were tried
};

struct Profiles {
    std::vector<Profile> parameters;
    /// Where a profile dips again, or falls below the optimum. The lowest come first.
    std::vector<Reading> leads;
};

/// Walks from the estimate to both bounds of each parameter, in about that many evaluations if it is
/// straight.
Profiles trace_profiles(Sampler& sampler, const Optimum& optimum, std::size_t evaluations);
/// The same, but only as far as the threshold.
std::vector<Profile> trace_near(Sampler& sampler, const Optimum& optimum);

} // namespace cogspan
