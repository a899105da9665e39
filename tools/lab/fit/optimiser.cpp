#include "lab/fit/optimiser.hpp"

#include <algorithm>
#include <exception>
#include <limits>
#include <memory>
#include <nlopt.h>
#include <numeric>
#include <stdexcept>
#include <string>

namespace cogspan {
namespace {

/// A search that rounding errors have stopped is as finished as it can be.
void check(nlopt_result result) {
    if (result == NLOPT_OUT_OF_MEMORY) throw std::bad_alloc();
    if (result < 0 && result != NLOPT_ROUNDOFF_LIMITED)
        throw std::logic_error(std::string("NLopt failed: ") + nlopt_result_to_string(result));
}

/// One NLopt run in the unit cube. It keeps the best point itself, because NLopt may give up on rounding
/// errors, and carries exceptions around NLopt's C frames.
class NloptRun {
public:
    NloptRun(nlopt_algorithm algorithm, Minimum best, std::size_t evaluations)
        : handle_(nlopt_create(algorithm, best.point.size()), nlopt_destroy), best_(std::move(best)) {
        if (!handle_) throw std::bad_alloc();
        check(nlopt_set_lower_bounds1(handle(), 0));
        check(nlopt_set_upper_bounds1(handle(), 1));
        check(nlopt_set_maxeval(handle(), static_cast<int>(evaluations)));
        check(nlopt_set_min_objective(handle(), evaluate, this));
    }

    nlopt_opt handle() const { return handle_.get(); }

    void confine(std::span<const HalfSpace> walls) {
        walls_ = walls;
        check(nlopt_add_inequality_mconstraint(handle(), walls.size(), measure_walls, this, nullptr));
    }

    Minimum minimise(SmoothLoss loss) {
        loss_ = std::move(loss);
        UnitPoint point = best_.point;
        double last = 0;
        const nlopt_result result = nlopt_optimize(handle(), point.data(), &last);
        if (failure_) std::rethrow_exception(failure_);
        // SLSQP reports a plain failure when its subproblem has no better step.
        if (result != NLOPT_FAILURE || nlopt_get_algorithm(handle()) != NLOPT_LD_SLSQP) check(result);
        return best_;
    }

private:
    static double excess(const HalfSpace& wall, const double* point) {
        return std::inner_product(wall.weights.begin(), wall.weights.end(), point, -wall.limit);
    }

    static double evaluate(unsigned size, const double* x, double* gradient, void* self) {
        auto& run = *static_cast<NloptRun*>(self);
        if (run.failure_) return run.best_.loss;
        try {
            UnitPoint point(x, x + size);
            for (double& coordinate : point) coordinate = std::clamp(coordinate, 0.0, 1.0);
            const double loss = run.loss_(point, {gradient, gradient != nullptr ? size : 0});
            const auto inside = [&](const HalfSpace& wall) { return excess(wall, x) < 1e-6; };
            if (loss < run.best_.loss && std::ranges::all_of(run.walls_, inside)) run.best_ = {point, loss};
            return loss;
        } catch (...) {
            run.failure_ = std::current_exception();
            nlopt_force_stop(run.handle());
            return run.best_.loss;
        }
    }

    static void measure_walls(unsigned count, double* excesses, unsigned size, const double* x,
                              double* gradients, void* self) {
        const auto walls = static_cast<NloptRun*>(self)->walls_;
        for (std::size_t i = 0; i < count; ++i) {
            excesses[i] = excess(walls[i], x);
            if (gradients != nullptr) std::ranges::copy(walls[i].weights, gradients + i * size);
        }
    }

    std::unique_ptr<nlopt_opt_s, void (*)(nlopt_opt)> handle_;
    Minimum best_;
    SmoothLoss loss_;
    std::span<const HalfSpace> walls_;
    std::exception_ptr failure_;
};

SmoothLoss without_gradient(const LossFunction& loss) {
    return [&loss](std::span<const double> point, std::span<double>) { return loss(point); };
}

} // namespace

Minimum minimise_globally(const LossFunction& loss, Minimum best, std::size_t evaluations) {
    if (evaluations == 0) return best; // to NLopt, 0 means no limit
    return NloptRun(NLOPT_GN_DIRECT_L, std::move(best), evaluations).minimise(without_gradient(loss));
}

Minimum minimise_locally(const LossFunction& loss, Minimum best, std::size_t evaluations) {
    if (evaluations == 0) return best;
    NloptRun run(NLOPT_LN_BOBYQA, std::move(best), evaluations);
    check(nlopt_set_initial_step1(run.handle(), 0.1));
    check(nlopt_set_xtol_abs1(run.handle(), 0.005));
    return run.minimise(without_gradient(loss));
}

UnitPoint minimise_smooth(const SmoothLoss& loss, const UnitPoint& start, std::span<const HalfSpace> walls) {
    NloptRun run(NLOPT_LD_SLSQP, {start, std::numeric_limits<double>::infinity()}, 100 + 20 * start.size());
    run.confine(walls);
    check(nlopt_set_xtol_abs1(run.handle(), 1e-6));
    return run.minimise(loss).point;
}

} // namespace cogspan
