#include "lab/search/quadratic.hpp"

#include <limits>
#include <memory>
#include <nlopt.h>
#include <stdexcept>
#include <string>
#include <vector>

namespace cogspan {
namespace {

/// A search that rounding errors have stopped is as finished as it can be.
void check(nlopt_result result) {
    if (result == NLOPT_OUT_OF_MEMORY) throw std::bad_alloc();
    if (result < 0 && result != NLOPT_ROUNDOFF_LIMITED)
        throw std::logic_error(std::string("NLopt failed: ") + nlopt_result_to_string(result));
}

/// The point nearest to a target among those for which walls z <= limits. The origin is one of them.
struct Projection {
    Vector target;
    Matrix walls;
    Vector limits;

    static double distance(unsigned size, const double* z, double* gradient, void* self) {
        const Vector offset = Eigen::Map<const Vector>(z, size) - static_cast<Projection*>(self)->target;
        if (gradient != nullptr) Eigen::Map<Vector>(gradient, size) = offset;
        return offset.squaredNorm() / 2;
    }

    static void excess(unsigned count, double* excesses, unsigned size, const double* z, double* gradients,
                       void* self) {
        const auto& own = *static_cast<Projection*>(self);
        Eigen::Map<Vector>(excesses, count) =
            product(own.walls, Eigen::Map<const Vector>(z, size)) - own.limits;
        if (gradients != nullptr) Eigen::Map<Matrix>(gradients, size, count) = own.walls.transpose();
    }

    /// SLSQP starts from a unit Hessian, which is the true one here, so its first step is the answer.
    Vector solve() {
        constexpr double tolerance = 1e-8;
        constexpr int most_steps = 4;
        const std::unique_ptr<nlopt_opt_s, void (*)(nlopt_opt)> slsqp(
            nlopt_create(NLOPT_LD_SLSQP, target.size()), nlopt_destroy);
        if (!slsqp) throw std::bad_alloc();
        const Vector tolerances = Vector::Constant(limits.size(), tolerance);
        check(nlopt_set_min_objective(slsqp.get(), distance, this));
        check(nlopt_add_inequality_mconstraint(slsqp.get(), limits.size(), excess, this, tolerances.data()));
        check(nlopt_set_xtol_abs1(slsqp.get(), tolerance));
        check(nlopt_set_maxeval(slsqp.get(), most_steps));
        Vector z = Vector::Zero(target.size());
        double least = 0;
        const nlopt_result result = nlopt_optimize(slsqp.get(), z.data(), &least);
        if (result != NLOPT_FAILURE) check(result); // which is how SLSQP says that it has no better step
        return z;
    }
};

/// Of a definite quadratic, from `low` to `high`.
Vector bounded_step(const Quadratic& loss, const Vector& low, const Vector& high) {
    const Matrix flexibility = inverse(loss.curvature);
    Vector free = -product(flexibility, loss.gradient);
    if ((free.array() >= low.array() && free.array() <= high.array()).all()) return free;

    // In the coordinates z = L' step / scale, the loss is the squared distance from a target of length 1.
    const Matrix factor = cholesky(loss.curvature);
    const Vector target = product(factor.transpose(), free);
    const Matrix to_step = product(flexibility, factor) * target.norm();
    const Vector lengths = to_step.rowwise().norm();
    const Index size = low.size();
    Projection projection{target.normalized(), Matrix(2 * size, size), Vector(2 * size)};
    projection.walls.topRows(size) = lengths.cwiseInverse().asDiagonal() * to_step;
    projection.walls.bottomRows(size) = -projection.walls.topRows(size);
    projection.limits.head(size) = high.cwiseQuotient(lengths);
    projection.limits.tail(size) = -low.cwiseQuotient(lengths);
    Vector step = product(to_step, projection.solve());
    constexpr double rounding = 1e-7;
    for (Index i = 0; i < size; ++i)
        step[i] = step[i] < low[i] + rounding ? low[i] : step[i] > high[i] - rounding ? high[i] : step[i];
    return step;
}

} // namespace

Quadratic Quadratic::damped(double damping) const {
    Quadratic other = *this;
    other.curvature.diagonal().array() += damping;
    return other;
}

Vector Quadratic::best_step(const Vector& point, Index held) const {
    std::vector<Index> moving;
    for (Index i = 0; i < point.size(); ++i)
        if (i != held && curvature(i, i) > 0) moving.push_back(i);
    Vector step = Vector::Zero(point.size());
    if (moving.empty()) return step;
    constexpr double definite = 1 + 1e-10; // even where parameters count only by their sum
    Quadratic own{gradient(moving), curvature(moving, moving)};
    own.curvature.diagonal() *= definite;
    const Vector from = point(moving);
    step(moving) = bounded_step(own, -from, 1 - from.array());
    return step;
}

} // namespace cogspan
