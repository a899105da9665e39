#pragma once

#include "lab/fit/objective.hpp"
#include "lab/fit/optimiser.hpp"

#include <cstdint>

namespace cogspan {

/// A fit with only its numbers left: no names, files or models.
struct Problem {
    /// One experiment. Its predictions follow those of the part before it.
    struct Part {
        std::vector<std::size_t> parameters; ///< the coordinates that it depends on
        std::size_t size = 0;
    };

    Objective objective;
    std::vector<Part> parts;
    UnitPoint start;
    /// Simulates one part, on `jobs` threads. Called from several threads at once.
    std::function<std::vector<double>(std::size_t part, std::span<const double> point, std::uint64_t seed,
                                      std::size_t jobs)>
        predict;
    /// Replaces the figures that it can by those of another sample of the same people.
    std::function<void(std::span<double> figures, Random& random)> resample_people;
    /// Told of evaluations as they are made, or found to be unneeded.
    std::function<void(std::size_t evaluations)> spend = [](std::size_t) {};
};

struct Budget {
    std::size_t evaluations = 0; ///< each simulates every part once
    std::size_t resamples = 1000;
    bool global = true;
    std::size_t jobs = 0;

    static std::size_t least_evaluations(std::size_t parameters) { return 30 + 15 * parameters; }
    static std::size_t usual_evaluations(std::size_t parameters) { return 60 + 40 * parameters; }
};

/// In the units of a UnitPoint.
struct UnitEstimate {
    double value = 0;
    double low = 0; ///< of the 95% interval, which takes in the Monte Carlo error
    double high = 1;
    double monte_carlo_error = 0;
    bool identified = true;
    std::optional<std::size_t> rival; ///< if it is not: another parameter that can make up for it
};

struct SearchResult {
    std::vector<UnitEstimate> parameters;
    bool settled = true; ///< false if the search was still on the move when its budget ran out
};

/// A global stage and a local one on common random numbers, then response surfaces and a bootstrap on the
/// last of them. The result does not depend on the number of threads.
SearchResult search(const Problem& problem, const Budget& budget, Random random);

} // namespace cogspan
