#include "lab/fit/scores.hpp"

#include "support/interrupt.hpp"

#include <boost/math/statistics/univariate_statistics.hpp>

namespace cogspan {
namespace {

struct Jackknifed {
    double value = 0;
    double variance = 0;
};

/// Of a function of the predictions. `replicates` has, for each study, its predictions without each group.
template <class Statistic>
Jackknifed jackknife(Statistic statistic, const Predictions& whole,
                     std::span<const std::vector<std::vector<double>>> replicates) {
    const double plain = statistic(whole.values);
    Jackknifed total{plain};
    std::size_t first = 0;
    for (const auto& study : replicates) {
        std::vector<double> predicted = whole.values, values;
        for (const std::vector<double>& own : study) {
            InterruptWatch::poll();
            for (std::size_t i = 0; i < own.size(); ++i)
                predicted[first + i] = std::isnan(own[i]) ? whole.values[first + i] : own[i];
            values.push_back(statistic(predicted));
        }
        first += study.front().size();
        const auto [mean, variance] = boost::math::statistics::mean_and_sample_variance(values);
        const double others = static_cast<double>(values.size()) - 1;
        total.value -= others * (mean - plain);
        if (others > 0) total.variance += variance * others * others / (others + 1);
    }
    return total;
}

/// Whether most of a study's figures come from a single simulated person, and so show nothing of their noise.
bool lacks_replication(const std::vector<std::vector<double>>& replicates) {
    std::size_t alone = 0, given = 0;
    for (std::size_t i = 0; i < replicates.front().size(); ++i) {
        const auto lacking =
            std::ranges::count_if(replicates, [&](const auto& own) { return std::isnan(own[i]); });
        alone += lacking == 1 ? 1 : 0;
        given += lacking <= 1 ? 1 : 0;
    }
    return 2 * alone > given;
}

} // namespace

Scores score_runs(const Targets& targets, std::span<const Study::Outcome> outcomes, std::size_t parameters,
                  std::size_t resamples) {
    Predictions whole;
    std::vector<std::vector<std::vector<double>>> replicates(outcomes.size());
    for (std::size_t study = 0; study < outcomes.size(); ++study) {
        targets.predict(study, outcomes[study].summary, whole);
        const TalliesByPerson& tallies = outcomes[study].tallies;
        std::vector<std::vector<std::size_t>> groups(
            std::clamp<std::size_t>(tallies.people.size(), 1, resamples));
        for (std::size_t person = 0; person < tallies.people.size(); ++person)
            groups[person % groups.size()].push_back(person);
        tallies.leave_out_each(groups, [&](const Summary& rest) {
            Predictions own;
            targets.predict(study, rest, own);
            replicates[study].push_back(std::move(own.values));
        });
    }

    const Objective& objective = targets.objective();
    const Jackknifed loss =
        jackknife([&](const auto& predicted) { return objective.loss(predicted); }, whole, replicates);
    const Jackknifed deviance =
        jackknife([&](const auto& predicted) { return -2 * objective.likelihood(predicted).log_likelihood; },
                  whole, replicates);
    const Likelihood likelihood = objective.likelihood(whole.values);
    const auto estimated = static_cast<double>(parameters + likelihood.variances);
    const double unknown = std::ranges::any_of(replicates, lacks_replication) ? no_value : 0;
    return {.points = objective.size(),
            .loss = std::max(loss.value, 0.0),
            .loss_error = std::sqrt(loss.variance) + unknown,
            .log_likelihood = -deviance.value / 2,
            .aic = deviance.value + 2 * estimated,
            .bic = deviance.value + estimated * std::log(likelihood.observations),
            .aic_error = std::sqrt(deviance.variance) + unknown};
}

} // namespace cogspan
