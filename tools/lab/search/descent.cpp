#include "lab/search/descent.hpp"

namespace cogspan {
namespace {

/// The damping is the caution times the gain that an undamped step promises (Fan & Yuan 2005). A caution of 1
/// keeps a step within half of the ranges.
constexpr double first_caution = 1, least_caution = 1e-3, caution_factor = 4;
/// The shares of its promise that make a step a good one, and a poor one.
constexpr double good_step = 0.5, poor_step = 0.25;
constexpr int most_steps = 8; ///< on one set of slopes
/// A gain under this share of the mean loss of a figure is not worth a step.
constexpr double negligible_gain = 0.05;
/// Nor is one that is under this many times what noise alone would promise.
constexpr double noise_margin = 4;
/// A change of the loss is real if it is this many standard errors.
constexpr double clear_change = 2;
/// Slopes hold for this share of the steps at which they were measured.
constexpr double near_slopes = 0.5;
/// A loss with jumps may never give a stencil that suits it.
constexpr int most_coarse_rounds = 3;

/// What a Gauss-Newton step would promise on average, were the gradient only noise of this covariance.
double gain_by_chance(const Linearised& local, const Matrix& covariance, double floor) {
    return inverse(local.loss.damped(floor + 1e-10 * local.loss.curvature.trace()).curvature)
        .cwiseProduct(covariance)
        .sum();
}

double promised_gain(const Linearised& local, const Vector& point) {
    return -local.loss.at(local.loss.best_step(point));
}

} // namespace

double rounding_loss(const Objective& objective, const Vector& weights) {
    constexpr double relative_rounding = 1e-4;
    double total = 0;
    for (Index k = 0; k < weights.size(); ++k)
        total += weights[k] * std::pow(relative_rounding * objective.observation(k).value, 2);
    return std::max(total / weights.size(), 1e-30);
}

Descent::Descent(Sampler& sampler, Sample start)
    : sampler_(&sampler), centre_(std::move(start)), caution_(first_caution) {
    for (const Problem::Part& part : sampler.problem().parts)
        stencils_.emplace_back(static_cast<Index>(part.parameters.size()));
}

double Descent::tolerance(const Linearised& local) const {
    const Objective& objective = sampler_->problem().objective;
    return negligible_gain *
           std::max(centre_.loss / objective.size(), rounding_loss(objective, local.weights));
}

bool Descent::round(Index repeats, Index runs, std::size_t reserve) {
    const Objective& objective = sampler_->problem().objective;
    runs = std::max(runs, centre_.runs());
    if (!sampler_->affords(2 * repeats * sampler_->problem().dimensions() + runs - centre_.runs() + reserve))
        return false;
    sampler_->fill(centre_, runs);
    const Slopes& slopes = slopes_.emplace(*sampler_, centre_, stencils_, repeats);
    stencils_ = slopes.better_stencils();

    const Sample before = centre_;
    const Linearised local(objective, slopes, before);
    const double negligible = tolerance(local);
    const Matrix noise =
        outer_square(product(local.response, before.noise)) + slopes.noise_in_gradient(local.pull);
    const bool is_level = promised_gain(local, before.point) <=
                          negligible + noise_margin * gain_by_chance(local, noise, negligible);

    const Stop stop = step_down(runs, reserve);
    const bool fell =
        before.loss - centre_.loss > negligible + clear_change * difference_error(objective, before, centre_);
    const bool stayed_near = slopes.reach(centre_.point - before.point) <= near_slopes;
    is_finished_ = (is_level && !fell) || stop == Stop::blocked || (stop == Stop::converged && stayed_near);
    if (slopes.is_coarse() && ++coarse_rounds_ <= most_coarse_rounds) is_finished_ = false;
    if (stop != Stop::stale || fell) caution_ = std::min(caution_, first_caution);
    return true;
}

/// Slopes cost many runs and a step few, so they serve for as long as the steps succeed.
Descent::Stop Descent::step_down(Index runs, std::size_t reserve) {
    const Objective& objective = sampler_->problem().objective;
    bool has_moved = false;
    for (int attempt = 0;; ++attempt) {
        const Linearised local(objective, slopes(), centre_);
        const double negligible = tolerance(local);
        const double by_chance =
            gain_by_chance(local, outer_square(product(local.response, centre_.noise)), negligible);
        promise_ = promised_gain(local, centre_.point);
        if (promise_ <= negligible + (has_moved ? noise_margin : 1) * by_chance) return Stop::converged;
        const Vector step = local.loss.damped(caution_ * promise_).best_step(centre_.point);
        const double promised = -local.loss.at(step);
        if (promised <= negligible && attempt > 0 && !has_moved) return Stop::blocked;
        if (attempt == most_steps || !sampler_->affords(runs + reserve)) return Stop::stale;

        Sample trial = sampler_->sample(inside_cube(centre_.point + step), runs);
        const double fall = centre_.loss - trial.loss;
        const double doubt = clear_change * difference_error(objective, centre_, trial);
        if (fall + doubt > good_step * promised)
            caution_ = std::max(caution_ / caution_factor, least_caution);
        if (fall + doubt < poor_step * promised) caution_ *= caution_factor;
        // A step that noise hides is taken, since the slopes see through noise better than the loss does.
        if (fall + doubt > 0) {
            centre_ = std::move(trial);
            has_moved = true;
        } else {
            caution_ *= caution_factor;
        }
        if (has_moved && fall + doubt < poor_step * promised) return Stop::stale;
    }
}

} // namespace cogspan
