#pragma once

#include "lab/fit/matrix.hpp"
#include "lab/fit/optimiser.hpp"

namespace cogspan {

/// The part of the unit cube that a response surface covers: centre + L z for z in [-1, 1], where L L' is
/// its shape. It leans along the ridges on which parameters trade off.
class Region {
public:
    Region(Vector centre, Matrix shape);

    const Vector& centre() const { return centre_; }
    const Matrix& shape() const { return shape_; }

    /// Maps [-1, 1] in each dimension onto what the unit cube leaves of the region.
    Vector place(const Vector& offsets) const;
    /// 0 at the centre, 1 at the edge.
    double distance(const Vector& point) const;
    /// They enclose the points within that distance.
    std::vector<HalfSpace> walls(double distance) const;

private:
    Vector centre_;
    Matrix shape_;
    std::vector<Eigen::Index> order_; ///< those most cramped by their bounds first
    Matrix factor_;                   ///< L, in that order
    Matrix whitening_;                ///< z = whitening_ (point - centre)
};

} // namespace cogspan
