#include "lab/fit/uncertainty.hpp"

#include "lab/run/parallel.hpp"

#include <algorithm>

namespace cogspan {
namespace {

constexpr std::size_t surface_resamples = 50;
/// How far beyond its region a surface is trusted in a refit.
constexpr double refit_reach = 2;
/// An interval that covers this much of a parameter's range says nothing of it.
constexpr double uninformative_width = 0.9;

Matrix weighted_square(const Matrix& slopes, const Vector& precisions) {
    return product(slopes.transpose(), precisions.asDiagonal() * slopes);
}

/// The human figures that another sample might have given.
std::vector<double> other_figures(const Problem& problem, const Surface& surface, const Vector& predicted,
                                  Random& random) {
    const Vector noise = surface.noise(random);
    std::vector<double> figures =
        problem.objective.resample(to_span(predicted), to_span(noise), problem.start.size(), random);
    if (problem.resample_people) problem.resample_people(figures, random);
    return figures;
}

double sorted_quantile(const Vector& sorted, double share) {
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<Eigen::Index>(place);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], place - below);
}

/// The estimates' covariance, leaving out the curvature that noise in the surface's slopes could account for.
/// Without that, a parameter that does nothing would seem to be known.
Matrix cautious_covariance(const Information& information, std::span<const Surface> surfaces,
                           const Vector& point) {
    Matrix curvature = information.curvature;
    for (const Surface& surface : surfaces)
        curvature -= weighted_square(surface.slopes(point) - information.slopes, information.precisions) * 2 /
                     static_cast<double>(surfaces.size());
    return map_eigenvalues(curvature / information.dispersion,
                           [](double c) { return 1 / std::max(c, 0.25); });
}

void mark_unidentified(std::vector<UnitEstimate>& estimates, const Matrix& covariance) {
    const Vector errors = covariance.diagonal().cwiseSqrt();
    const auto vague = [&](Eigen::Index i) {
        return std::max(2 * 1.96 * errors[i], estimates[i].high - estimates[i].low) >= uninformative_width;
    };
    for (Eigen::Index i = 0; i < errors.size(); ++i) {
        if (!vague(i)) continue;
        UnitEstimate& estimate = estimates[i];
        estimate.identified = false;
        estimate.low = 0;
        estimate.high = 1;
        double strongest = 0.7;
        for (Eigen::Index j = 0; j < errors.size(); ++j) {
            const double correlation = std::abs(covariance(i, j)) / (errors[i] * errors[j]);
            if (j == i || !vague(j) || correlation <= strongest) continue;
            strongest = correlation;
            estimate.rival = j;
        }
    }
}

} // namespace

Information::Information(const Problem& problem, const Surface& surface, const Vector& point, Random random)
    : predicted(surface.predict(point)), precisions(predicted.size()), slopes(surface.slopes(point)) {
    for (Eigen::Index k = 0; k < predicted.size(); ++k)
        precisions[k] = problem.objective.precision(k, predicted[k]);
    curvature = weighted_square(slopes, precisions);

    constexpr int samples = 100;
    const Vector observed = to_vector(problem.objective.observed());
    Matrix errors(predicted.size(), samples);
    for (int i = 0; i < samples; ++i)
        errors.col(i) = to_vector(other_figures(problem, surface, predicted, random)) - observed;
    const Matrix weighted = precisions.asDiagonal() * errors;
    const Matrix scores = product(slopes.transpose(), weighted);
    scatter = product(scores, scores.transpose()) / samples;
    // Data without any scatter, such as a noiseless model's, are still only as exact as they are written.
    const double rounding =
        1e-8 * precisions.dot(observed.cwiseAbs2()) / static_cast<double>(observed.size());
    dispersion = std::max({weighted.cwiseProduct(errors).mean(), rounding, 1e-30});
}

std::vector<UnitEstimate> bootstrap_estimates(const Problem& problem, const Region& region,
                                              const Surface& surface, const Vector& point,
                                              const Budget& budget, const Random& random) {
    const Objective& objective = problem.objective;
    const std::vector<HalfSpace> walls = region.walls(refit_reach);
    const Information information(problem, surface, point, random.branch(0));
    std::vector<Surface> surfaces;
    for (std::size_t i = 0; i < surface_resamples; ++i)
        surfaces.push_back(surface.resampled(random.branch(1).branch(i)));

    Matrix same_data(point.size(), surfaces.size()), new_data(point.size(), budget.resamples);
    parallel_for(surfaces.size(), budget.jobs, [&](std::size_t i, std::size_t) {
        same_data.col(i) = surfaces[i].minimum(objective, objective.observed(), point, walls);
    });
    parallel_for(budget.resamples, budget.jobs, [&](std::size_t i, std::size_t) {
        problem.spend(0);
        Random draws = random.branch(2).branch(i);
        const std::vector<double> observed = other_figures(problem, surface, information.predicted, draws);
        new_data.col(i) = surfaces[i % surfaces.size()].minimum(objective, observed, point, walls);
    });

    std::vector<UnitEstimate> estimates;
    for (Eigen::Index i = 0; i < point.size(); ++i) {
        Vector refits = new_data.row(i);
        std::sort(refits.begin(), refits.end());
        estimates.push_back({
            .value = point[i],
            .low = std::min(sorted_quantile(refits, 0.025), point[i]),
            .high = std::max(sorted_quantile(refits, 0.975), point[i]),
            .monte_carlo_error = std::sqrt((same_data.row(i).array() - point[i]).square().mean()),
        });
    }
    mark_unidentified(estimates, cautious_covariance(information, surfaces, point));
    return estimates;
}

} // namespace cogspan
