#include "lab/search/slopes.hpp"

#include "support/ranges.hpp"

namespace cogspan {
namespace {

/// A step is to change the loss by this many times what one run's noise adds to it...
constexpr double signal_to_noise = 2;
/// ...and by this many times one figure's share of that, which matters where the figures are few.
constexpr double signal_to_figure_noise = 60;
/// The most that a difference may bend, as a share of its length. For an exponential, the slope is then off
/// by 7%.
constexpr double most_bend = 1.0 / 3;
/// A step that is this many times as long as it should be gives no slope to rely on.
constexpr double coarse_step = 4;
/// Nor do differences of which more than this share is missing.
constexpr double most_missing = 0.25;

/// (steps steps')^-1 steps, transposed. The bounds may have made two steps alike.
Matrix pseudo_inverse(const Matrix& steps) {
    Matrix square = outer_square(steps);
    square.diagonal() *= 1 + 1e-12;
    return product(steps.transpose(), inverse(square));
}

} // namespace

Slopes::Slopes(Sampler& sampler, const Sample& centre, std::span<const Stencil> stencils, Index repeats)
    : jacobian_(Matrix::Zero(centre.mean.size(), centre.point.size())),
      better_(stencils.begin(), stencils.end()) {
    const Problem& problem = sampler.problem();
    std::vector<Problem::Run> runs;
    for (std::size_t part = 0; part < stencils.size(); ++part) {
        const std::vector<std::size_t>& parameters = problem.parts[part].parameters;
        if (parameters.empty()) continue;
        const Matrix steps = repeats == 1 ? stencils[part].axes(centre.point(parameters))
                                          : stencils[part].mixed_steps(centre.point(parameters), repeats,
                                                                       Random(sampler.fresh_seed()));
        for (Index i = 0; i < steps.cols(); ++i) {
            const std::uint64_t seed = sampler.fresh_seed();
            for (const double side : {1.0, -1.0}) {
                Vector end = centre.point;
                end(parameters) += side * steps.col(i);
                end = inside_cube(end);
                runs.push_back({part, {end.begin(), end.end()}, seed});
            }
        }
    }
    const std::vector<Predictions> results = sampler.run(runs);

    for (std::size_t index = 0, first = 0; index < stencils.size(); ++index) {
        const Problem::Part& part = problem.parts[index];
        const std::size_t count = 2 * part.parameters.size() * repeats;
        if (count == 0) continue;
        Differences& own = parts_.emplace_back(part, centre, std::span(runs).subspan(first, count),
                                               std::span(results).subspan(first, count));
        first += count;
        jacobian_(Eigen::seqN(part.first, part.size), part.parameters) = own.slopes;
        better_[index] = own.better_stencil(problem.objective, centre);
        const Matrix used = stencils[index].axes(centre.point(part.parameters));
        const Matrix wanted = better_[index].axes(centre.point(part.parameters));
        own.to_axes = pseudo_inverse(used);
        is_coarse_ = is_coarse_ || own.missing > most_missing ||
                     product(pseudo_inverse(wanted), used).colwise().norm().maxCoeff() > coarse_step;
    }
}

Slopes::Differences::Differences(const Problem::Part& part, const Sample& centre,
                                 std::span<const Problem::Run> runs, std::span<const Predictions> results)
    : part(&part), bends(part.size, runs.size() / 2) {
    const Index count = bends.cols(), dimensions = static_cast<Index>(part.parameters.size());
    const Vector here = centre.mean.segment(part.first, part.size);
    Matrix steps(dimensions, count), middles(dimensions, count), halves(part.size, count);
    for (Index i = 0; i < count; ++i) {
        const Vector high = to_vector(runs[2 * i].point), low = to_vector(runs[2 * i + 1].point);
        steps.col(i) = Vector((high - low) / 2)(part.parameters);
        middles.col(i) = Vector((high + low) / 2 - centre.point)(part.parameters);
        const Vector above = to_vector(results[2 * i].values), below = to_vector(results[2 * i + 1].values);
        // Where one run lacks a rare response, the centre stands in for it.
        const Vector one_sided = above.array().isNaN().select(here - below, above - here);
        halves.col(i) = (above - below).array().isNaN().select(one_sided, (above - below) / 2);
        bends.col(i) = or_zero((above + below) / 2 - here);
    }
    for (Index k = 0; k < halves.rows(); ++k) {
        const Index known = count - halves.row(k).array().isNaN().count();
        missing +=
            std::isnan(here[k]) ? 0 : static_cast<double>(count - known) / static_cast<double>(halves.size());
        // Mixed steps are all alike, so those that have the figure can speak for the rest.
        halves.row(k) =
            or_zero(halves.row(k)) * (count > dimensions ? count / std::max<double>(known, 1) : 1);
    }
    duals = pseudo_inverse(steps);
    slopes = product(halves, duals);
    bends -= product(slopes, middles);
    const Matrix residuals = halves - product(slopes, steps);
    for (Index i = 0; i < count; ++i) {
        // With none to spare, a difference is given the noise that it would have on two seeds.
        if (count > dimensions)
            noise.emplace_back(residuals.col(i) * std::sqrt(count / static_cast<double>(count - dimensions)));
        else
            noise.emplace_back(centre.noise.middleRows(part.first, part.size) *
                               std::sqrt(centre.runs() / 2.0));
        if (halves.col(i).isZero(0)) bends.col(i).setZero();
    }
}

Stencil Slopes::Differences::better_stencil(const Objective& objective, const Sample& centre) const {
    const auto size = static_cast<Index>(part->size), first = static_cast<Index>(part->first);
    const Vector weights = precisions(objective, centre.mean).segment(first, size);
    const double mean_noise = weights.dot(centre.noise.middleRows(first, size).rowwise().squaredNorm());
    const double run_noise = mean_noise * centre.runs();
    // With no noise, a step is to change the loss as much as one figure's error does.
    double errors = 1e-300;
    for (Index k = 0; k < size; ++k) {
        const double miss = centre.mean[first + k] - objective.observation(first + k).value;
        if (weights[k] > 0) errors += weights[k] * std::max(miss * miss, objective.variance(first + k));
    }
    const double signal =
        std::max(run_noise * (signal_to_noise + signal_to_figure_noise / size), errors / size);

    const double by_chance = 2 * (run_noise + mean_noise);
    Vector too_long(bends.cols());
    for (Index i = 0; i < too_long.size(); ++i)
        too_long[i] =
            std::sqrt(std::max(weights.dot(bends.col(i).cwiseAbs2()) - by_chance, 0.0) / signal) / most_bend;
    return Stencil(product(slopes.transpose(), weights.asDiagonal() * slopes) / signal +
                   product(duals.transpose(), too_long.asDiagonal() * duals));
}

/// Over all the parameters, from a variance for each step of each part.
template <class Variance>
Matrix Slopes::spread(Variance variance) const {
    Matrix total = Matrix::Zero(jacobian_.cols(), jacobian_.cols());
    for (const Differences& own : parts_) {
        Vector variances(own.duals.rows());
        for (Index j = 0; j < variances.size(); ++j) variances[j] = variance(*own.part, own.noise[j]);
        total(own.part->parameters, own.part->parameters) +=
            product(own.duals.transpose(), variances.asDiagonal() * own.duals);
    }
    return total;
}

Matrix Slopes::metric() const {
    Matrix total = Matrix::Zero(jacobian_.cols(), jacobian_.cols());
    for (const Differences& own : parts_)
        total(own.part->parameters, own.part->parameters) += outer_square(own.to_axes.transpose());
    return total;
}

double Slopes::shared_noise(const Vector& weights, double run_noise) const {
    double unshared = 0;
    for (const Differences& own : parts_)
        for (const Matrix& noise : own.noise)
            unshared += 2 *
                        weights.segment(own.part->first, own.part->size).dot(noise.rowwise().squaredNorm()) /
                        own.noise.size();
    return run_noise > unshared ? 1 - unshared / run_noise : 0;
}

Matrix Slopes::noise_in_curvature(const Vector& weights) const {
    return spread([&](const Problem::Part& part, const Matrix& noise) {
        return weights.segment(part.first, part.size).dot(noise.rowwise().squaredNorm());
    });
}

Matrix Slopes::noise_in_gradient(const Vector& pull) const {
    return spread([&](const Problem::Part& part, const Matrix& noise) {
        return product(pull.segment(part.first, part.size).transpose(), noise).squaredNorm();
    });
}

double Slopes::reach(const Vector& move) const {
    double most = 0;
    for (const Differences& own : parts_)
        most = std::max(most, product(own.to_axes, move(own.part->parameters)).cwiseAbs().maxCoeff());
    return most;
}

Linearised::Linearised(const Objective& objective, const Slopes& slopes, const Sample& sample)
    : weights(precisions(objective, sample.mean)), pull(weights.size()),
      response(slopes.jacobian().transpose() * weights.asDiagonal()) {
    objective.loss(to_span(sample.mean), {pull.data(), objective.size()});
    pull = sample.mean.array().isNaN().select(0, pull / 2);
    loss = {product(slopes.jacobian().transpose(), pull), product(response, slopes.jacobian())};
}

} // namespace cogspan
