#include "lab/search/optimum.hpp"

namespace cogspan {
namespace {

/// A parameter that does nothing gets this share of one figure's weight, so that its variance is finite.
constexpr double least_information = 0.1;
/// Noise in the slopes passes for curvature, and is taken out of it. But this share is always left, since
/// what would remain is itself noise.
constexpr double least_reliability = 0.25;
/// No run tests the last step, so it is kept to an eighth of the stencil's.
constexpr double last_step_caution = 16;
/// Two values differ if they are this many standard errors of the simulation apart.
constexpr double clearly_apart = 3;

/// `curvature` less `noise`.
Matrix without_noise(const Matrix& curvature, const Matrix& noise) {
    const Matrix factor = cholesky(curvature), whitening = product(inverse(curvature), factor);
    const Matrix shares = product(whitening.transpose(), product(noise, whitening));
    return outer_square(product(factor, principal_axes(shares, [](double share) {
                                    return std::sqrt(std::max(1 - share, least_reliability));
                                })));
}

} // namespace

Optimum::Optimum(const Problem& problem, const Descent& descent, Sample own_centre)
    : problem(&problem), centre(std::move(own_centre)), jacobian(descent.slopes().jacobian()),
      is_finished(descent.is_finished()), estimate(centre.point), sampling_(problem, centre) {
    const Slopes& slopes = descent.slopes();
    const Linearised local(problem.objective, slopes, centre);
    if (centre.is_noisy()) {
        Quadratic cautious = local.loss;
        cautious.curvature -=
            last_step_caution * local.loss.at(local.loss.best_step(estimate)) * slopes.metric();
        const Vector step = cautious.best_step(estimate);
        estimate = inside_cube(estimate + step);
        gain = -local.loss.at(step);
    }

    dispersion_ = std::max(local.weights.dot(sampling_.variances()) / local.weights.size(),
                           rounding_loss(problem.objective, local.weights));
    for (Index k = 0; k < local.weights.size(); ++k)
        stated_loss += local.weights[k] * problem.objective.variance(k);
    shared_noise = slopes.shared_noise(
        local.weights, local.weights.dot(centre.noise.rowwise().squaredNorm()) * centre.runs());
    const double prior = least_information * dispersion_;
    Matrix curvature = local.loss.damped(prior).curvature;
    curvature.diagonal() *= 1 + 1e-12; // definite in spite of rounding
    loss = {local.loss.gradient, without_noise(curvature, slopes.noise_in_curvature(local.weights))};
    bowl = loss.after(estimate - centre.point);
    for (Index i = 0; i < estimate.size(); ++i)
        if (estimate[i] != (bowl.gradient[i] > 0 ? 0 : 1)) bowl.gradient[i] = 0; // only a bound holds a slope
    flexibility = inverse(loss.curvature);
    influence = product(flexibility, local.response);

    const Vector by_centre = product(influence, centre.noise).rowwise().squaredNorm();
    const Vector by_slopes = product(flexibility, slopes.noise_in_gradient(local.pull))
                                 .cwiseProduct(flexibility)
                                 .rowwise()
                                 .sum()
                                 .cwiseMax(0);
    monte_carlo_error = (by_centre + by_slopes).cwiseSqrt();
    run_error = (by_centre * centre.runs()).cwiseSqrt();
    // The sandwich already has the slopes' noise times the figures' errors, but not times what the model
    // misses.
    const double missed =
        1 - std::min(dispersion_ * local.weights.size() / std::max(centre.loss, dispersion_), 1.0);
    half_width = threshold = monte_carlo_share = Vector(estimate.size());
    for (Index i = 0; i < estimate.size(); ++i) {
        const Variance data = sampling_.of(influence.row(i));
        const double by_simulation = by_centre[i] + missed * by_slopes[i];
        const double by_prior = prior * dispersion_ * flexibility.col(i).squaredNorm();
        monte_carlo_share[i] = (by_centre[i] + by_slopes[i]) / (data.value() + by_simulation + by_prior);
        // Each has its own t (Banerjee 1961), or the simulation would lend few people its degrees of freedom.
        half_width[i] = std::sqrt(std::pow(data.critical_t(), 2) * data.value() +
                                  std::pow(student_t(centre.runs() - 1), 2) * by_simulation +
                                  std::pow(student_t(), 2) * by_prior);
        // The robust adjustment of a profile likelihood (Stafford 1996).
        threshold[i] = half_width[i] * half_width[i] / flexibility(i, i);
    }
}

bool Optimum::holds(const Sample& other) const {
    const Eigen::ArrayXd noise = clearly_apart * run_error / std::sqrt(other.runs());
    // The predictions of another optimum are like this one's, though its slopes say that they should differ.
    const Eigen::ArrayXd unforeseen =
        other.point - centre.point - product(influence, or_zero(other.mean - centre.mean));
    return ((other.point - estimate).array().abs() <= half_width.array() + noise &&
            (unforeseen.abs() <= noise.max(least_distance) || half_width.array() > vague_half_width))
        .all();
}

/// The threshold of a profile, for the direction in which the two sets of predictions differ.
bool Optimum::admits(const Sample& other, double gained) const {
    const Objective& objective = problem->objective;
    const Vector difference = or_zero(other.mean - centre.mean);
    const Vector weighted = precisions(objective, centre.mean).cwiseProduct(difference);
    const Variance variance = sampling_.of(weighted);
    const double distance = weighted.dot(difference);
    const double scale = std::max(distance > 0 ? variance.value() / distance : 0, dispersion_);
    return other.loss - gained - least_loss() <=
           scale * std::pow(variance.critical_t(), 2) +
               clearly_apart * difference_error(objective, centre, other);
}

bool Optimum::is_beaten_by(const Sample& other) const {
    return least_loss() - other.loss >
           dispersion_ + clearly_apart * difference_error(problem->objective, centre, other);
}

} // namespace cogspan
