#include "lab/search/stencil.hpp"

#include <numbers>

namespace cogspan {
namespace {

/// As shares of a parameter's range. Times are whole milliseconds, so a shorter step may change nothing.
constexpr double first_step = 0.1, shortest_step = 0.002, longest_step = 0.25;

/// A parameter at its bound keeps the step that it would take alone, which is then one-sided.
Matrix axes_within_bounds(Matrix stiffness, const Vector& centre) {
    for (Index i = 0; i < stiffness.rows(); ++i) {
        const double to_bound = std::min(centre[i], 1 - centre[i]);
        const double room = std::min(std::max(to_bound, 1 / std::sqrt(stiffness(i, i))), longest_step);
        stiffness(i, i) += 1 / (room * room);
    }
    return principal_axes(stiffness, [](double stiff) {
        return std::clamp(1 / std::sqrt(std::max(stiff, 1.0)), shortest_step, longest_step);
    });
}

} // namespace

Stencil::Stencil(Index dimensions)
    : stiffness_(Matrix::Identity(dimensions, dimensions) / (first_step * first_step)) {}

Matrix Stencil::axes(const Vector& centre) const { return axes_within_bounds(stiffness_, centre); }

Matrix Stencil::mixed_steps(const Vector& centre, Index repeats, Random random) const {
    const Index size = centre.size();
    Matrix steps = Matrix::Zero(size, size * repeats);
    // A parameter that has changed nothing is moved alone, so that its slopes stay free of the others' noise.
    std::vector<Index> live;
    for (Index i = 0; i < size; ++i) {
        if (stiffness_(i, i) > 0) live.push_back(i);
        for (Index repeat = 0; repeat < repeats && stiffness_(i, i) == 0; ++repeat)
            steps(i, repeat * size + i) = longest_step;
    }
    if (live.empty()) return steps;

    const auto count = static_cast<Index>(live.size());
    Matrix axes = axes_within_bounds(stiffness_(live, live) * (count * repeats), centre(live));
    for (Index repeat = 0; repeat < repeats; ++repeat) {
        // With new signs each time, what a straight line misses shows as noise.
        for (Index k = 0; k < count; ++k) axes.col(k) *= random.below(2) == 0 ? 1 : -1;
        for (Index j = 0; j < count; ++j) {
            // Hartley's matrix is orthogonal at any size, as Hadamard's is at some.
            const Eigen::ArrayXd angles =
                Eigen::ArrayXd::LinSpaced(count, 0, count - 1) * (2 * std::numbers::pi * j / count);
            steps(live, repeat * size + live[j]) = product(axes, (angles.cos() + angles.sin()).matrix());
        }
    }
    return steps;
}

} // namespace cogspan
