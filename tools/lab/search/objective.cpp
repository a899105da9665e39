#include "lab/search/objective.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cogspan {
namespace {

/// Shares are drawn this far in from 0 and 1, so that one lapse that the model never makes cannot rule a fit.
constexpr double lapse = 0.01;

/// The misses of fewer figures than this say nothing of their errors.
constexpr int fewest_for_variance = 3;

/// A series' pooled variance counts as so many degrees of freedom, and always for at least half.
constexpr double pooled_freedom = 20, most_own_variance = 0.5;

double with_lapses(double share) { return lapse + (1 - 2 * lapse) * share; }

struct LossTerm {
    double value;
    double slope;
};

/// The binomial deviance of one case, and its derivative.
LossTerm deviance(double observed, double predicted) {
    const double y = with_lapses(std::clamp(observed, 0.0, 1.0)),
                 p = with_lapses(std::clamp(predicted, 0.0, 1.0));
    return {2 * (y * std::log(y / p) + (1 - y) * std::log((1 - y) / (1 - p))),
            2 * (1 - 2 * lapse) * (p - y) / (p * (1 - p))};
}

/// The log-likelihood of a count, were its own share predicted.
double saturated_log_likelihood(double share, double n) {
    const auto outcome = [&](double k) { return k > 0 ? k * std::log(k / n) - std::lgamma(k + 1) : 0; };
    return std::lgamma(n + 1) + outcome(n * share) + outcome(n * (1 - share));
}

bool is_count(const Observation& observation) { return observation.share && observation.n > 0.0; }

double squared(double x) { return x * x; }

} // namespace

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
    if (observation.variance) return *observation.variance;
    const Series& series = series_[observation.series];
    if (!series.errors_stated) return squared(series.spread / 5);
    if (is_count(observation)) {
        const double n = *observation.n;
        const double share = (observation.value * n + 2) / (n + 4); // Agresti & Coull (1998)
        return share * (1 - share) / n;
    }
    // A standard error is itself noisy, and a fit would lean on the figures in which it is small by chance.
    // So it is drawn towards the series' own, the more so the fewer its cases or people (Smyth 2004).
    double variance = squared(observation.se.value_or(0));
    if (series.case_variance > 0 && observation.n > 0.0) {
        const double freedom =
            std::max(std::min(*observation.n, observation.people.value_or(*observation.n)) - 1, 0.0);
        const double own =
            observation.se ? std::min(freedom / (freedom + pooled_freedom), most_own_variance) : 0;
        variance = std::lerp(series.case_variance / *observation.n, variance, own);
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

double Objective::loss(std::span<const double> predicted, std::span<double> slopes) const {
    const std::vector<double> whole = filled(predicted);
    double total = 0;
    for (std::size_t i = 0; i < size(); ++i) {
        const double prediction = whole[i], error = prediction - observed_[i];
        const LossTerm term =
            binomial(i) ? deviance(observed_[i], prediction) : LossTerm{error * error, 2 * error};
        const double weight =
            binomial(i) ? observations_[i].weight * *observations_[i].n : precision(i, prediction);
        total += weight * term.value;
        if (!slopes.empty()) slopes[i] = weight * term.slope;
    }
    return total;
}

/// Each series' mean squared error, less the noise, in units of its figures' variances.
std::vector<double> Objective::misfits(std::span<const double> predicted,
                                       std::span<const double> noise) const {
    const std::vector<double> whole = filled(predicted);
    std::vector<double> misfits(series_.size());
    for (std::size_t i = 0; i < size(); ++i) {
        const std::size_t series = observations_[i].series;
        const double miss = squared(whole[i] - observed_[i]) - (noise.empty() ? 0 : noise[i]);
        misfits[series] += miss / variances_[i] / series_[series].size;
    }
    return misfits;
}

double Objective::stated_variance(std::size_t index) const {
    const Observation& observation = observations_[index];
    if (!series_[observation.series].errors_stated) return 0;
    return observation.se > 0.0 ? squared(*observation.se) : variances_[index];
}

std::vector<double> Objective::unexplained_variances(std::span<const double> predicted,
                                                     std::span<const double> noise,
                                                     std::size_t free_parameters) const {
    const std::vector<double> misfit = misfits(predicted, noise);
    const double freedom = static_cast<double>(size()) - static_cast<double>(free_parameters);
    std::vector<double> all;
    for (std::size_t i = 0; i < size(); ++i) {
        const Series& series = series_[observations_[i].series];
        double share = misfit[observations_[i].series] * size() / std::max(freedom, 1.0);
        if (series.errors_stated)
            share -= 1;
        else if (freedom < fewest_for_variance || series.size < fewest_for_variance)
            share = std::max(share, 1.0);
        all.push_back(std::max(share, 0.0) * variances_[i]);
    }
    return all;
}

Likelihood Objective::likelihood(std::span<const double> predicted) const {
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
            total.log_likelihood += saturated_log_likelihood(observation.value, *observation.n) -
                                    *observation.n * deviance(observation.value, prediction).value / 2;
            continue;
        }
        double variance = variances_[i];
        if (!series_[observation.series].errors_stated &&
            series_[observation.series].size >= fewest_for_variance) {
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
