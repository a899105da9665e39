#pragma once

#include "kernel/random.hpp"
#include "lab/search/problem.hpp"

namespace cogspan {

/// An evaluation simulates every part once, so what counts is the most parameters that one part has.
struct Budget {
    std::optional<std::size_t> evaluations; ///< the most; without it, a search goes on while it must
    bool global = true;                     ///< surveys the whole range for starts
    bool intervals = true;

    static std::size_t least_evaluations(std::size_t parameters) { return 30 + 15 * parameters; }
    /// What the stages are sized by, where no number is given.
    static std::size_t usual_evaluations(std::size_t parameters) { return 100 + 60 * parameters; }
    static std::size_t most_evaluations(std::size_t parameters) { return 5 * usual_evaluations(parameters); }
};

/// In the units of a UnitPoint.
struct UnitEstimate {
    double value = 0;
    double low = 0; ///< of the 95% interval, which takes in the Monte Carlo error
    double high = 1;
    double monte_carlo_error = 0;
    bool identified = true;
    bool is_noisy = false;              ///< the simulation's error is the greater part of the interval
    std::optional<std::size_t> partner; ///< if it is not identified: another parameter that makes up for it
    /// The loss above the least, with the others refitted, at places in order. The interval holds those that
    /// are under the threshold.
    std::vector<std::pair<double, double>> profile;
    double threshold = 0;
};

/// Another optimum, far from the estimates, that fits about as well.
struct UnitRival {
    double rise = 0;
    std::vector<UnitEstimate> parameters; ///< with the intervals of its own neighbourhood
    std::vector<std::size_t> distant;     ///< those in which it lies apart
};

struct SearchResult {
    std::vector<UnitEstimate> parameters;
    std::vector<UnitRival> rivals;
    std::size_t evaluations = 0;
    bool is_noisy = true;    ///< false if the runs at the estimates were all the same
    bool is_finished = true; ///< false if the evaluations ran out first
};

/// Descends from several starts, measures the best ends closely, and traces each parameter's profile. A
/// profile that dips starts another descent. The result does not depend on who makes the runs.
SearchResult search(const Problem& problem, const Budget& budget, Random random);

} // namespace cogspan
