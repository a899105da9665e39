#include "lab/search/sampling_error.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <map>

namespace cogspan {

double student_t(double degrees_of_freedom) {
    return quantile(boost::math::students_t(std::clamp(degrees_of_freedom, 1.0, known_variance)), 0.975);
}

void Variance::add(double variance, double degrees_of_freedom) {
    value_ += variance;
    doubt_ += variance * variance / std::max(degrees_of_freedom, 1.0);
}

SamplingError::SamplingError(const Problem& problem, const Sample& fitted) : problem_(&problem) {
    const Objective& objective = problem.objective;
    const Vector noise = fitted.noise.rowwise().squaredNorm();
    unexplained_ = to_vector(
        objective.unexplained_variances(to_span(fitted.mean), to_span(noise), problem.start.size()));
    variances_ = Vector::Zero(noise.size());
    std::vector<bool> is_resampled(objective.size());
    for (const PeopleSample& sample : problem.people) {
        const auto rows = static_cast<Index>(sample.figures.size()),
                   groups = static_cast<Index>(sample.changes.size());
        People& people =
            people_.emplace_back(People{sample.figures, Matrix(rows, groups), Matrix(rows, groups)});
        for (Index group = 0; group < groups; ++group) {
            people.changes.col(group) = to_vector(sample.changes[group]) * std::sqrt(1 - 1.0 / groups);
            people.shares.col(group) = to_vector(sample.shares[group]);
        }
        variances_(sample.figures) = people.changes.rowwise().squaredNorm();
        for (const std::size_t figure : sample.figures) {
            is_resampled[figure] = true;
            unexplained_[figure] = 0;
        }
    }
    split_stated_errors(fitted, is_resampled);
    variances_ += like_model_.rowwise().squaredNorm() + independent_ + personal_ + unexplained_;
}

/// A summary does not say how its figures are correlated. As much of their variance as the model would have
/// over that many cases is taken to be correlated as the model's noise is. The rest is put down to people who
/// differ.
void SamplingError::split_stated_errors(const Sample& fitted, const std::vector<bool>& is_resampled) {
    const Objective& objective = problem_->objective;
    const auto size = static_cast<Index>(objective.size());
    std::map<std::size_t, std::pair<double, double>> cohorts; // the model's variances, and the stated ones
    for (Index k = 0; k < size; ++k) {
        const Observation& figure = objective.observation(k);
        if (!figure.cohort || !figure.se) continue;
        auto& [model, stated] = cohorts[*figure.cohort];
        stated += *figure.se * *figure.se / objective.variance(k);
        if (figure.n)
            model += fitted.noise.row(k).squaredNorm() * fitted.cases.row(k).sum() / *figure.n /
                     objective.variance(k);
    }

    like_model_ = Matrix::Zero(size, fitted.runs());
    independent_ = personal_ = Vector::Zero(size);
    for (Index k = 0; k < size; ++k) {
        if (is_resampled[k]) continue;
        double variance = objective.stated_variance(k);
        if (const Observation& figure = objective.observation(k); figure.cohort && figure.se)
            if (const auto [model, stated] = cohorts[*figure.cohort]; stated > model)
                variance -= personal_[k] = variance * (1 - model / stated);
        if (const double noise = fitted.noise.row(k).norm(); noise > 0)
            like_model_.row(k) = fitted.noise.row(k) * (std::sqrt(variance) / noise);
        else
            independent_[k] = variance;
    }
}

Variance SamplingError::of(const Vector& weights) const {
    Variance total;
    const Vector squares = weights.cwiseAbs2();
    for (const People& people : people_) {
        // Only those people count as degrees of freedom who gave the figures that have the weight.
        const Vector parts = Vector(squares.cwiseProduct(variances_))(people.figures);
        const Matrix by_group = product(parts.transpose(), people.shares);
        const double variance =
            product(Vector(weights(people.figures)).transpose(), people.changes).squaredNorm();
        if (variance > 0) total.add(variance, by_group.sum() * by_group.sum() / by_group.squaredNorm() - 1);
    }
    for (const Problem::Part& part : problem_->parts)
        total.add(product(weights.segment(part.first, part.size).transpose(),
                          like_model_.middleRows(part.first, part.size))
                      .squaredNorm(),
                  static_cast<double>(like_model_.cols() - 1));
    total.add(squares.dot(independent_), known_variance);
    total.add(squares.dot(unexplained_),
              static_cast<double>(weights.size()) - static_cast<double>(problem_->start.size()));

    // People may differ by the same in every figure, or by something else in each: the worse is assumed.
    std::map<std::size_t, std::pair<double, double>> cohorts;
    for (Index k = 0; k < weights.size(); ++k)
        if (const auto cohort = problem_->objective.observation(k).cohort) {
            cohorts[*cohort].first += weights[k] * std::sqrt(personal_[k]);
            cohorts[*cohort].second += squares[k] * personal_[k];
        }
    for (const auto& [cohort, sums] : cohorts)
        total.add(std::max(sums.first * sums.first, sums.second), known_variance);
    return total;
}

} // namespace cogspan
