#include "lab/search/gauge.hpp"

#include "support/ranges.hpp"

namespace cogspan {
namespace {

/// In standard errors of the simulation. The rest of the loss has a long tail, so it gets more.
constexpr double clear_shift = 2, clear_rest = 3;
/// Runs that lack a figure are charged for it only if the chance of that at the centre is under this.
constexpr double unlikely = 0.01;
/// The share by which the root of a rise may be expected to depart from a straight line.
constexpr double usual_bend = 0.3;
/// A refit is tried if it claims more than this share of the rise, or of the threshold.
constexpr double notable_refit = 0.25;

double root_of(double rise) { return std::sqrt(std::max(rise, 0.0)); }

} // namespace

Gauge::Parts Gauge::split(const Vector& predicted, const Vector& point, Index runs) const {
    const Optimum& optimum = *optimum_;
    const Objective& objective = optimum.problem->objective;
    const Sample& centre = optimum.centre;
    // An experiment that does not depend on the parameter is not run: its slopes stand in for it.
    Vector whole = centre.mean + product(optimum.jacobian, point - centre.point);
    for (const Problem::Part& part : optimum.problem->parts)
        if (contains(part.parameters, parameter_))
            whole.segment(part.first, part.size) = predicted.segment(part.first, part.size);
    // A few runs lack rare responses by chance.
    bool has_gaps = false;
    for (Index k = 0; k < whole.size(); ++k) {
        if (!std::isnan(whole[k]) || std::isnan(centre.mean[k])) continue;
        const double lacking = centre.values.row(k).array().isNaN().cast<double>().mean();
        if (std::pow(lacking, runs) < unlikely) continue;
        whole[k] = centre.mean[k];
        has_gaps = true;
    }
    const Vector shift = product(optimum.influence, or_zero(whole - centre.mean));
    return {shift, objective.loss(to_span(whole)) - centre.plain_loss - optimum.loss.at(shift), has_gaps};
}

const Gauge::Scatter& Gauge::scatter(Index runs) {
    const auto [entry, is_new] = scatters_.try_emplace(runs);
    Scatter& own = entry->second;
    if (!is_new) return own;
    const Sample& centre = optimum_->centre;
    const Index count = centre.runs();
    own.shifts.resize(centre.point.size(), count);
    Vector rests(count);
    for (Index first = 0; first < count; ++first) {
        const Parts parts = split(centre.pooled(first, runs), centre.point, runs);
        own.shifts.col(first) = parts.shift;
        rests[first] = parts.rest;
    }
    // These runs are among the centre's, and so nearer to its mean than others would be.
    const double scale = std::sqrt((count + runs) / std::max<double>(count - runs, 1) / count);
    own.shifts *= scale;
    own.mean_rest = rests.mean();
    own.rest_error = (rests.array() - own.mean_rest).matrix().norm() * scale;
    return own;
}

/// The move of the other parameters from `point`, whose predictions lie at `shift` from the estimate.
Vector Gauge::refit(const Vector& point, const Vector& shift, double damping) const {
    return optimum_->bowl.after(shift).damped(damping).best_step(point, parameter_);
}

Reading Gauge::expect(const Vector& point) const {
    const Vector shift = point - optimum_->estimate, move = refit(point, shift, 0);
    return {.rise = optimum_->bowl.at(shift + move),
            .unrefitted = optimum_->bowl.at(shift),
            .refitted = inside_cube(point + move),
            .shift = shift[parameter_]};
}

Reading Gauge::read(const Sample& sample) {
    const Optimum& optimum = *optimum_;
    const Quadratic& bowl = optimum.bowl;
    const double threshold = optimum.threshold[parameter_];
    const Scatter& noise = scatter(sample.runs());
    // The centre shows what these seeds add, as far as that carries over: a control variate.
    const Vector by_seeds =
        optimum.shared_noise * or_zero(optimum.centre.pooled(0, sample.runs()) - optimum.centre.mean);
    const Parts parts = split(sample.mean - by_seeds, sample.point, sample.runs());
    const Vector shift = parts.shift + optimum.centre.point - optimum.estimate;
    const double excess = parts.rest - noise.mean_rest * (1 - optimum.shared_noise * optimum.shared_noise);
    const double rest =
        std::copysign(std::max(std::abs(excess) - clear_rest * noise.rest_error, 0.0), excess);

    // Far up the loss, the slopes are those of another place, and the damping shortens the refit.
    const double by_chance =
        clear_rest * product(bowl.curvature, noise.shifts).cwiseProduct(noise.shifts).sum();
    const double unrefitted = bowl.at(shift) + rest;
    const Vector move = refit(sample.point, shift, std::max(unrefitted - by_chance - threshold, 0.0));
    const double measured = bowl.at(shift + move);
    const Reading expected = expect(sample.point);

    const auto error_along = [&](const Vector& at) {
        return 2 * product(bowl.after(at).gradient.transpose(), noise.shifts).norm();
    };
    const Vector between = (shift + move + expected.refitted - optimum.estimate) / 2;
    const bool agrees = std::abs(measured - expected.rise) < clear_shift * error_along(between);
    const double error = measured > 0 ? error_along(shift + move) / (2 * root_of(measured)) : 0;
    const double doubt = clear_shift * error;
    const double least = measured > 0 ? std::pow(std::max(root_of(measured) - doubt, 0.0), 2) : measured;
    // Where the runs agree with the slopes, the two are weighed. Where not, the runs get the benefit of the
    // doubt.
    const double straight = root_of(expected.rise), leeway = std::pow(usual_bend * straight, 2);
    const double weighed =
        agrees && leeway > 0 ? std::lerp(straight, root_of(measured), leeway / (leeway + error * error)) : 0;
    const double rise =
        (agrees ? weighed * weighed : std::max(least, std::min(measured, expected.rise))) + rest;
    const bool may_be_under = least + rest < threshold;
    const bool may_be_over = std::pow(root_of(measured) + doubt, 2) + excess > threshold;
    // A walk that followed noise would leave the ridge, so the move is shrunk as James and Stein would have
    // it.
    const double refit_gain = unrefitted - measured - rest;
    const double trusted = refit_gain > by_chance ? 1 - by_chance / refit_gain : 0;
    return {.rise = rise,
            .unrefitted = unrefitted,
            .rest = rest,
            .refitted = inside_cube(sample.point + trusted * move),
            .shift = shift[parameter_],
            .steepness = straight > 0 ? root_of(rise) / straight : 1,
            .is_undecided = optimum.centre.is_noisy() && may_be_under &&
                            (may_be_over || rise > threshold || parts.has_gaps),
            .is_off_ridge = refit_gain > by_chance + notable_refit * std::max(rise, threshold)};
}

} // namespace cogspan
