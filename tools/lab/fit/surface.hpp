#pragma once

#include "lab/fit/region.hpp"
#include "lab/fit/search.hpp"

#include <memory>

namespace cogspan {

/// One evaluation. Those that share a seed stand together in a list.
struct SampledPoint {
    Vector point;
    std::uint64_t seed = 0;
    Vector predicted;
};

/// Every prediction of a Problem as a quadratic in the parameters, regressed on the samples in and near a
/// region. It averages their noise away, and stands in for the simulation where that would cost too much.
class Surface {
public:
    Surface(const Problem& problem, const Region& region, std::span<const SampledPoint> samples);

    Vector predict(const Vector& point) const;
    /// d prediction / d parameter, a row for each prediction.
    Matrix slopes(const Vector& point) const;
    /// Where the loss against `observed` is least, within `walls`.
    Vector minimum(const Objective& objective, std::span<const double> observed, const Vector& start,
                   std::span<const HalfSpace> walls) const;

    /// The surface that other seeds might have given: a wild bootstrap, by seed.
    Surface resampled(const Random& random) const;
    /// A draw of variance 1 for each prediction, correlated as the simulation's noise is.
    Vector noise(Random& random) const;

private:
    struct Regression;
    /// The surface of one Problem::Part.
    struct Patch {
        std::vector<std::size_t> parameters;
        Eigen::Index first = 0;
        Vector centre;
        Matrix whitening;
        Matrix coefficients; ///< a row for each prediction, a column for each term
        std::shared_ptr<const Regression> regression;
        std::shared_ptr<const Matrix>
            noise; ///< a row of length 1 or 0 for each prediction, a column a sample

        Vector whiten(const Vector& point) const;
        Matrix term_slopes(const Vector& point) const;
    };

    Vector gradient(const Vector& point, const Vector& loss_slopes) const;

    std::vector<Patch> patches_;
    Eigen::Index size_ = 0;
};

} // namespace cogspan
