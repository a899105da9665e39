#include "lab/fit/region.hpp"

#include <algorithm>
#include <numeric>

namespace cogspan {

Region::Region(Vector centre, Matrix shape)
    : centre_(std::move(centre)), shape_(std::move(shape)), order_(centre_.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, {}, [&](Eigen::Index i) {
        return std::min(centre_[i], 1 - centre_[i]) / std::sqrt(shape_(i, i));
    });
    const Matrix ordered = shape_(order_, order_);
    factor_ = cholesky(ordered);
    whitening_.resizeLike(shape_);
    whitening_(Eigen::all, order_) = product(factor_.transpose(), inverse(ordered));
}

Vector Region::place(const Vector& offsets) const {
    Vector z = Vector::Zero(centre_.size()), point = centre_;
    for (Eigen::Index i = 0; i < z.size(); ++i) {
        const double middle = centre_[order_[i]] + factor_.row(i).dot(z), width = factor_(i, i);
        const double low = std::clamp(middle - width, 0.0, 1.0), high = std::clamp(middle + width, 0.0, 1.0);
        point[order_[i]] = std::lerp(low, high, (offsets[i] + 1) / 2);
        z[i] = (point[order_[i]] - middle) / width;
    }
    return point;
}

double Region::distance(const Vector& point) const {
    return product(whitening_, point - centre_).cwiseAbs().maxCoeff();
}

std::vector<HalfSpace> Region::walls(double distance) const {
    std::vector<HalfSpace> walls;
    for (Eigen::Index i = 0; i < whitening_.rows(); ++i)
        for (const double side : {-1.0, 1.0}) {
            const Vector normal = side * whitening_.row(i).transpose();
            walls.push_back({{normal.begin(), normal.end()}, distance + normal.dot(centre_)});
        }
    return walls;
}

} // namespace cogspan
