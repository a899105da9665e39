#include "lab/fit/objective.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cogspan {
namespace {

/// Shares are drawn this far in from 0 and 1, so that one lapse that the model never makes cannot rule a fit.
constexpr double lapse = 0.01;

double with_lapses(double share) { return lapse + (1 - 2 * lapse) * share; }

struct LogValue {
    double value;
    double slope;
};

/// ln x, continued as a parabola where a response surface has overshot the range of a share.
LogValue continued_log(double x) {
    constexpr double knot = lapse / 2;
    if (x >= knot) return {std::log(x), 1 / x};
    const double beyond = x / knot - 1;
    return {std::log(knot) + beyond - beyond * beyond / 2, (1 - beyond) / knot};
}

/// The binomial deviance of one case, and its derivative.
LogValue deviance(double observed, double predicted) {
    const double y = std::clamp(with_lapses(observed), 1e-9, 1 - 1e-9);
    const LogValue hit = continued_log(with_lapses(predicted));
    const LogValue miss = continued_log(1 - with_lapses(predicted));
    return {2 * (y * (std::log(y) - hit.value) + (1 - y) * (std::log(1 - y) - miss.value)),
            2 * (1 - 2 * lapse) * ((1 - y) * miss.slope - y * hit.slope)};
}

bool is_count(const Observation& observation) { return observation.share && observation.n > 0.0; }

double squared(double x) { return x * x; }

} // namespace

double standard_normal(Random& random) {
    const double radius = std::sqrt(-2 * std::log(random.uniform())); // Box & Muller (1958)
    return radius * std::cos(2 * std::numbers::pi * random.uniform());
}

Objective::Objective(Criterion criterion, std::vector<Observation> observations)
    : criterion_(criterion), observations_(std::move(observations)) {
    describe_series();
    for (const Observation& observation : observations_) {
        observed_.push_back(observation.value);
        variances_.push_back(variance_of(observation));
    }
}

void Objective::describe_series() {
    std::vector<std::vector<const Observation*>> members;
    for (const Observation& observation : observations_) {
        members.resize(std::max(members.size(), observation.series + 1));
        members[observation.series].push_back(&observation);
    }
    for (const auto& figures : members) {
        Series& series = series_.emplace_back(Series{.size = figures.size()});
        double sum = 0, squares = 0, cases = 0;
        for (const Observation* figure : figures) {
            series.largest = std::max(series.largest, std::abs(figure->value));
            sum += figure->value;
            squares += squared(figure->value);
            if (figure->se && figure->n > 1.0) {
                series.case_variance += (*figure->n - 1) * *figure->n * squared(*figure->se);
                cases += *figure->n - 1;
            }
        }
        if (cases > 0) series.case_variance /= cases;
        const double size = std::max<double>(figures.size(), 1), mean = sum / size;
        series.spread = std::max(std::sqrt(std::max(squares / size - mean * mean, 0.0)), std::abs(mean) / 4);
        if (series.spread == 0) series.spread = 1;
        series.errors_stated = std::ranges::all_of(figures, [&](const Observation* figure) {
            return is_count(*figure) || figure->se || (cases > 0 && figure->n > 0.0);
        });
    }
}

double Objective::variance_of(const Observation& observation) const {
    const Series& series = series_[observation.series];
    if (!series.errors_stated) return squared(series.spread / 5);
    if (is_count(observation)) {
        const double n = *observation.n;
        const double share = (observation.value * n + 2) / (n + 4); // Agresti & Coull (1998)
        return share * (1 - share) / n;
    }
    // A standard error from few cases is itself noisy, so it is averaged with the series' own.
    double variance = squared(observation.se.value_or(0));
    if (series.case_variance > 0 && observation.n > 0.0) {
        const double pooled = series.case_variance / *observation.n;
        variance = observation.se ? (variance + pooled) / 2 : pooled;
    }
    return std::max(variance, squared(series.spread / 200));
}

bool Objective::binomial(std::size_t index) const {
    return criterion_ == Criterion::likelihood && is_count(observations_[index]);
}

double Objective::stand_in(std::size_t index, std::optional<double> worst) const {
    const Observation& observation = observations_[index];
    const Series& series = series_[observation.series];
    // A small run lacks rare responses by chance, so a greater charge would bias a fit.
    const double least =
        series.case_variance > 0 && !observation.share ? 3 * std::sqrt(series.case_variance) : series.spread;
    const double miss = std::max(least, worst.value_or(observation.share ? 1 : series.largest));
    if (!observation.share) return observation.value + miss;
    return std::clamp(observation.value < 0.5 ? observation.value + miss : observation.value - miss, 0.0,
                      1.0);
}

std::vector<double> Objective::filled(std::span<const double> predicted) const {
    std::vector<double> all(predicted.begin(), predicted.end());
    if (std::ranges::none_of(all, [](double value) { return std::isnan(value); })) return all;
    std::vector<std::optional<double>> worst(series_.size());
    for (std::size_t i = 0; i < size(); ++i)
        if (auto& miss = worst[observations_[i].series]; !std::isnan(all[i]))
            miss = std::max(miss.value_or(0), std::abs(all[i] - observed_[i]));
    for (std::size_t i = 0; i < size(); ++i)
        if (std::isnan(all[i])) all[i] = stand_in(i, worst[observations_[i].series]);
    return all;
}

double Objective::precision(std::size_t index, double predicted) const {
    const Observation& observation = observations_[index];
    if (criterion_ == Criterion::rmse) return observation.weight / series_[observation.series].size;
    if (!binomial(index)) return observation.weight / variances_[index];
    const double share = with_lapses(std::clamp(predicted, 0.0, 1.0));
    return observation.weight * *observation.n * squared(1 - 2 * lapse) / (share * (1 - share));
}

double Objective::loss(std::span<const double> observed, std::span<const double> predicted,
                       std::span<double> slopes) const {
    const std::vector<double> whole = filled(predicted);
    double total = 0;
    for (std::size_t i = 0; i < size(); ++i) {
        const double prediction = whole[i], error = prediction - observed[i];
        const LogValue term =
            binomial(i) ? deviance(observed[i], prediction) : LogValue{error * error, 2 * error};
        const double weight =
            binomial(i) ? observations_[i].weight * *observations_[i].n : precision(i, prediction);
        total += weight * term.value;
        if (!slopes.empty()) slopes[i] = weight * term.slope;
    }
    return total;
}

/// Each series' mean squared error, in units of its figures' variances.
std::vector<double> Objective::misfits(std::span<const double> predicted) const {
    const std::vector<double> whole = filled(predicted);
    std::vector<double> misfits(series_.size());
    for (std::size_t i = 0; i < size(); ++i) {
        const std::size_t series = observations_[i].series;
        misfits[series] += squared(whole[i] - observed_[i]) / variances_[i] / series_[series].size;
    }
    return misfits;
}

std::vector<double> Objective::resample(std::span<const double> predicted, std::span<const double> noise,
                                        std::size_t free_parameters, Random& random) const {
    const std::vector<double> misfit = misfits(predicted);
    const double freedom = static_cast<double>(size()) - static_cast<double>(free_parameters);
    std::vector<double> figures = observed_;
    for (std::size_t i = 0; i < size(); ++i) {
        const Observation& observation = observations_[i];
        const Series& series = series_[observation.series];
        double unexplained = variances_[i] * misfit[observation.series] * size() / std::max(freedom, 1.0);
        if (series.errors_stated) {
            double sampling = observation.se ? squared(*observation.se) : variances_[i];
            if (is_count(observation) && !observation.se)
                sampling = observation.value * (1 - observation.value) / *observation.n;
            figures[i] += std::sqrt(sampling) * noise[i];
            unexplained = std::max(unexplained - variances_[i], 0.0);
        } else if (freedom < 3 || series.size < 3) {
            // The misses of a fit with next to no freedom say nothing of the errors.
            unexplained = std::max(unexplained, variances_[i]);
        }
        figures[i] += std::sqrt(unexplained) * standard_normal(random);
    }
    return figures;
}

Likelihood Objective::likelihood(std::span<const double> predicted, std::span<const double> simulated) const {
    const std::vector<double> misfit = misfits(predicted);
    const std::vector<double> whole = filled(predicted);
    Likelihood total;
    std::vector<bool> estimated(series_.size());
    for (std::size_t i = 0; i < size(); ++i) {
        const Observation& observation = observations_[i];
        if (!observation.counted) continue;
        const double prediction = whole[i];
        total.observations += binomial(i) ? *observation.n : 1;
        if (binomial(i)) {
            const double share = (prediction * simulated[i] + 0.5) / (simulated[i] + 1);
            const double n = *observation.n, hits = n * observation.value;
            total.log_likelihood += std::lgamma(n + 1) - std::lgamma(hits + 1) - std::lgamma(n - hits + 1) +
                                    hits * std::log(share) + (n - hits) * std::log1p(-share);
            continue;
        }
        double variance = variances_[i];
        if (!series_[observation.series].errors_stated && series_[observation.series].size >= 3) {
            variance *= std::max(misfit[observation.series], 1e-4);
            estimated[observation.series] = true;
        }
        total.log_likelihood -=
            (squared(prediction - observation.value) / variance + std::log(2 * std::numbers::pi * variance)) /
            2;
    }
    total.variances = std::ranges::count(estimated, true);
    return total;
}

} // namespace cogspan
