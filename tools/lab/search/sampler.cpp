#include "lab/search/sampler.hpp"

#include "support/ranges.hpp"
#include "support/table.hpp"

namespace cogspan {
namespace {

/// A run counts by its cases. A value with none behind it counts only if no run has any.
double run_weight(const Sample& sample, Index figure, Index run) {
    return std::isnan(sample.values(figure, run)) ? 0 : std::max(sample.cases(figure, run), 1e-9);
}

void summarise(const Objective& objective, Sample& sample) {
    const Index runs = sample.runs();
    sample.mean = sample.pooled(0, runs);
    sample.noise = Matrix::Zero(sample.mean.size(), runs);
    for (Index k = 0; k < sample.mean.size() && runs > 1; ++k) {
        double total = 0;
        for (Index run = 0; run < runs; ++run) total += run_weight(sample, k, run);
        // A rare response that one run alone gave is taken to vary as much as people's does.
        if (Index only = 0; (!sample.values.row(k).array().isNaN()).count() == 1) {
            sample.cases.row(k).maxCoeff(&only);
            sample.noise(k, only) = std::sqrt(objective.variance(k) * objective.observation(k).n.value_or(1) /
                                              std::max(total, 1.0));
            continue;
        }
        for (Index run = 0; run < runs; ++run)
            if (const double weight = run_weight(sample, k, run); weight > 0)
                sample.noise(k, run) = weight / total * (sample.values(k, run) - sample.mean[k]) *
                                       std::sqrt(runs / (runs - 1.0));
    }
    sample.plain_loss = objective.loss(to_span(sample.mean));
    sample.loss =
        sample.plain_loss - precisions(objective, sample.mean).dot(sample.noise.rowwise().squaredNorm());
}

} // namespace

Vector Sample::pooled(Index first, Index count) const {
    Vector means = Vector::Constant(values.rows(), no_value);
    for (Index k = 0; k < values.rows(); ++k) {
        double total = 0;
        // A running mean, so that equal values have exactly that mean.
        for (Index i = 0; i < count; ++i) {
            const Index run = (first + i) % runs();
            const double weight = run_weight(*this, k, run);
            if (weight == 0) continue;
            means[k] = total == 0 ? values(k, run)
                                  : means[k] + weight / (total + weight) * (values(k, run) - means[k]);
            total += weight;
        }
    }
    return means;
}

Vector precisions(const Objective& objective, const Vector& predicted) {
    Vector all(predicted.size());
    for (Index k = 0; k < all.size(); ++k)
        all[k] = std::isnan(predicted[k]) ? 0 : objective.precision(k, predicted[k]);
    return all;
}

Vector or_zero(const Vector& values) { return values.array().isNaN().select(0, values); }

double difference_error(const Objective& objective, const Sample& a, const Sample& b) {
    Vector slopes(a.mean.size());
    const auto terms = [&](const Sample& sample) -> Matrix {
        objective.loss(to_span(sample.mean), {slopes.data(), objective.size()});
        return slopes.asDiagonal() * sample.noise;
    };
    Matrix both(a.mean.size(), a.runs() == b.runs() ? a.runs() : a.runs() + b.runs());
    if (a.runs() == b.runs()) {
        both = terms(a) - terms(b);
    } else {
        both.leftCols(a.runs()) = terms(a);
        both.rightCols(b.runs()) = terms(b);
    }
    // The first takes in how the figures are correlated, but a few runs may make it far too small.
    return std::max(both.colwise().sum().norm(), both.norm());
}

Sampler::Sampler(const Problem& problem, std::size_t limit, Random random)
    : problem_(problem), limit_(limit), common_seeds_(random.branch(0)), fresh_seeds_(random.branch(1)),
      used_(problem.parts.size()) {}

std::size_t Sampler::used() const { return std::ranges::max(used_); }

std::vector<Predictions> Sampler::run(std::span<const Problem::Run> runs) {
    for (const Problem::Run& run : runs) ++used_[run.part];
    return problem_.simulate(runs);
}

void Sampler::fill(std::span<const Order> orders) {
    const auto figures = static_cast<Index>(problem_.objective.size());
    std::vector<Problem::Run> runs;
    std::vector<std::pair<Sample*, Index>> places;
    for (const auto& [sample, wanted] : orders) {
        const Index had = sample->runs();
        if (had >= wanted) continue;
        sample->values.conservativeResizeLike(Matrix::Constant(figures, wanted, no_value));
        sample->cases.conservativeResizeLike(Matrix::Zero(figures, wanted));
        for (Index column = had; column < wanted; ++column)
            for (std::size_t part = 0; part < problem_.parts.size(); ++part) {
                if (sample->only_for && !contains(problem_.parts[part].parameters, *sample->only_for))
                    continue;
                runs.push_back({part,
                                {sample->point.begin(), sample->point.end()},
                                common_seeds_.branch(column).next()});
                places.emplace_back(sample, column);
            }
    }
    const std::vector<Predictions> results = run(runs);
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const Problem::Part& part = problem_.parts[runs[i].part];
        const auto [sample, column] = places[i];
        sample->values.col(column).segment(part.first, part.size) = to_vector(results[i].values);
        sample->cases.col(column).segment(part.first, part.size) = to_vector(results[i].cases);
    }
    for (const Order& order : orders) summarise(problem_.objective, *order.sample);
}

Sample Sampler::sample(Vector point, Index runs) {
    Sample made{std::move(point)};
    fill(made, runs);
    return made;
}

} // namespace cogspan
