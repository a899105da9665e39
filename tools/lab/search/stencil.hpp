#pragma once

#include "kernel/random.hpp"
#include "lab/search/matrix.hpp"

namespace cogspan {

/// Where one part's slopes are measured. It is an ellipsoid over that part's parameters, which leans along
/// the ridges on which they trade off.
class Stencil {
public:
    /// A tenth of each parameter's range.
    explicit Stencil(Index dimensions);
    /// A step s is as long as it should be if s' stiffness s is 1.
    explicit Stencil(Matrix stiffness) : stiffness_(std::move(stiffness)) {}

    /// A column for each of the ellipsoid's axes, cut short by the bounds around `centre`.
    Matrix axes(const Vector& centre) const;
    /// `repeats` steps for each dimension, as columns. Each moves along all the axes at once, as in a
    /// factorial design, since that measures every slope in every run. Repeats average the noise away, so
    /// they allow shorter steps.
    Matrix mixed_steps(const Vector& centre, Index repeats, Random random) const;

private:
    Matrix stiffness_;
};

} // namespace cogspan
