#include "lab/fit/targets.hpp"
#include "toy_study.hpp"

#include <doctest/doctest.h>

using namespace cogspan;

TEST_CASE("the objectives have their textbook values") {
    const std::vector<Observation> figures{{0, 0.3, true, 10}, {1, 2.0, false, {}, 0.5}};
    const double predicted[] = {0.5, 3.0};
    const Objective likelihood(Criterion::likelihood, figures);
    const double shrunk = 0.01 + 0.98 * 0.3;
    const double deviance =
        20 * (shrunk * std::log(shrunk / 0.5) + (1 - shrunk) * std::log((1 - shrunk) / 0.5));
    CHECK(likelihood.loss(predicted) == doctest::Approx(deviance + 4));
    const double saturated = std::log(120 * std::pow(0.3, 3) * std::pow(0.7, 7));
    CHECK(likelihood.likelihood(predicted).log_likelihood ==
          doctest::Approx(saturated - deviance / 2 - 2 - std::log(0.5 * 2.5066283)));
    CHECK(Objective(Criterion::wls, figures).loss(predicted) ==
          doctest::Approx(0.04 / (5.0 * 9 / 14 / 14 / 10) + 4));
    CHECK(Objective(Criterion::rmse, figures).loss(predicted) == doctest::Approx(0.04 + 1));
}

TEST_CASE("a missing prediction is as wrong as the worst of those that were made") {
    const Objective objective(Criterion::rmse, {{0, 2.0}, {0, 3.0}});
    const double wild[] = {12, 13}, partial[] = {12, no_value};
    CHECK(objective.loss(partial) == objective.loss(wild));
}

TEST_CASE("shares of the same cases have the multinomial likelihood, and pooled rows are not counted again") {
    const auto summary = [](const std::vector<double>& shares, double n) {
        Summary result{{"length", "position"}};
        for (const double share : shares) {
            SummaryRow& row = result.rows.emplace_back();
            row.measure = recall_measure("transposition_share");
            row.levels = {"4", std::to_string(result.rows.size())};
            row.value = share;
            row.n = n;
        }
        return result;
    };
    auto study = std::make_shared<ToyStudy>();
    study->human.emplace_back().summary = summary({0.5, 0.3, 0.2}, 10);
    SummaryRow pooled = study->human[0].summary.rows[0];
    pooled.levels[0].clear();
    study->human[0].summary.rows.push_back(pooled);
    const Summary model = summary({0.6, 0.3, 0.1}, 1e12);
    const Targets targets({study}, {&model, 1}, {});
    Predictions predictions;
    targets.predict(0, model, predictions);
    const Objective& objective = targets.objective();
    const double saturated = std::log(2520 * std::pow(0.5, 5) * std::pow(0.3, 3) * std::pow(0.2, 2));
    CHECK(objective.likelihood(predictions.values).log_likelihood ==
          doctest::Approx(saturated - objective.loss(predictions.values) / 2));
    // The deviance is the multinomial's, but for the lapses.
    const double deviance = 2 * (5 * std::log(0.5 / 0.6) + 2 * std::log(0.2 / 0.1));
    CHECK(objective.loss(predictions.values) == doctest::Approx(deviance).epsilon(0.06).scale(0));
}

TEST_CASE("giving no value is worse than giving a near one") {
    const Objective objective(Criterion::likelihood, {{0, 2.0, false, {}, 0.1}});
    const double none[] = {no_value}, near[] = {2.2};
    CHECK(objective.loss(none) > objective.loss(near));
}
