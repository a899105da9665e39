#pragma once

#include "lab/search/objective.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string_view>

namespace cogspan {

/// Values of the free parameters, each scaled so that its bounds are 0 and 1.
using UnitPoint = std::vector<double>;

/// How some figures change when each group of their people is left out. Two samples share no person.
struct PeopleSample {
    std::vector<std::size_t> figures;
    /// For each group, a value for each of those figures.
    std::vector<std::vector<double>> changes;
    std::vector<std::vector<double>> shares; ///< of the figure's cases, which that group gave
};

/// A fit with only its numbers left: no names, files or models.
struct Problem {
    /// One experiment.
    struct Part {
        std::vector<std::size_t> parameters; ///< the coordinates that it depends on
        std::size_t first = 0;               ///< among the figures
        std::size_t size = 0;
    };
    struct Run {
        std::size_t part = 0;
        UnitPoint point;
        std::uint64_t seed = 0;
    };

    const Objective& objective;
    std::span<const PeopleSample> people;
    std::vector<Part> parts;
    UnitPoint start;
    /// The runs of one call need nothing from each other.
    std::function<std::vector<Predictions>(std::span<const Run>)> simulate;
    /// Told what the search is at, its least loss so far, and how many more evaluations it expects.
    std::function<void(std::string_view stage, double loss, std::size_t evaluations)> announce =
        [](std::string_view, double, std::size_t) {};

    /// The most parameters that one part depends on.
    std::size_t dimensions() const {
        std::size_t most = 1;
        for (const Part& part : parts) most = std::max(most, part.parameters.size());
        return most;
    }
};

} // namespace cogspan
