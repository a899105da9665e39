#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace cogspan {

/// Values of the free parameters, each scaled so that its bounds are 0 and 1.
using UnitPoint = std::vector<double>;

struct Minimum {
    UnitPoint point;
    double loss = 0;
};

using LossFunction = std::function<double(std::span<const double> point)>;

/// NLopt's DIRECT-L, over the whole unit cube. Returns `best` unless it finds better.
Minimum minimise_globally(const LossFunction& loss, Minimum best, std::size_t evaluations);

/// NLopt's BOBYQA, from `best`. Its steps stay long, since short ones see only the simulation's noise.
Minimum minimise_locally(const LossFunction& loss, Minimum best, std::size_t evaluations);

/// Holds where weights . point <= limit.
struct HalfSpace {
    std::vector<double> weights;
    double limit = 0;
};

using SmoothLoss = std::function<double(std::span<const double> point, std::span<double> gradient)>;

/// NLopt's SLSQP, within the unit cube and `walls`, which `start` must satisfy.
UnitPoint minimise_smooth(const SmoothLoss& loss, const UnitPoint& start, std::span<const HalfSpace> walls);

} // namespace cogspan
