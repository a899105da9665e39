#pragma once

#include "lab/search/matrix.hpp"

namespace cogspan {

inline Vector inside_cube(const Vector& point) { return point.cwiseMax(0).cwiseMin(1); }

/// What a step s adds to a loss: 2 gradient' s + s' curvature s.
struct Quadratic {
    Vector gradient;
    Matrix curvature;

    double at(const Vector& step) const { return step.dot(2 * gradient + product(curvature, step)); }
    /// The same, seen from the end of that step.
    Quadratic after(const Vector& step) const { return {gradient + product(curvature, step), curvature}; }
    /// With a charge of `damping` on a step's squared length.
    Quadratic damped(double damping) const;

    /// The best step from `point` that stays in the unit cube, and leaves the `held` coordinate as it is.
    Vector best_step(const Vector& point, Index held = -1) const;
};

} // namespace cogspan
