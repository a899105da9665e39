#pragma once

#include "lab/fit/surface.hpp"

namespace cogspan {

/// What the data say of the parameters near a point, were the predictions linear in them.
struct Information {
    Information(const Problem& problem, const Surface& surface, const Vector& point, Random random);

    Vector predicted;
    Vector precisions;
    Matrix slopes;
    Matrix curvature;      ///< J' W J: half the Hessian of the loss
    Matrix scatter;        ///< the covariance of J' W y over samples of people
    double dispersion = 0; ///< what one figure's sampling error adds to the loss
};

/// Refits resampled data on resampled surfaces, near `point`.
std::vector<UnitEstimate> bootstrap_estimates(const Problem& problem, const Region& region,
                                              const Surface& surface, const Vector& point,
                                              const Budget& budget, const Random& random);

} // namespace cogspan
