#include "lab/fit/fit.hpp"
#include "toy_study.hpp"

#include <doctest/doctest.h>

using namespace cogspan;

namespace {

std::shared_ptr<ToyStudy> observed_toy(std::vector<Setting> truth, std::uint64_t seed = 5,
                                       std::string name = "toy", bool as_trials = true) {
    auto study = std::make_shared<ToyStudy>(std::move(name));
    study->subjects = 60;
    study->observe({std::move(truth), seed, 20}, as_trials);
    return study;
}

FitStatistics fitted(Studies studies, FitOptions options) {
    options.resamples = 100;
    options.jobs = options.jobs == 0 ? 1 : options.jobs;
    return Fit(std::move(studies), std::move(options)).run({}).statistics;
}

bool covers(const ParameterEstimate& estimate, double truth) {
    return estimate.low <= truth && truth <= estimate.high;
}

std::string fit_refusal(Studies studies, FitOptions options) {
    try {
        const Fit fit(std::move(studies), std::move(options));
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

} // namespace

TEST_CASE("every objective recovers parameters that lie far from the start") {
    const auto study = observed_toy({{"span", "6"}, {"pace", "1.2"}});
    for (const Criterion criterion : {Criterion::likelihood, Criterion::wls, Criterion::rmse}) {
        const FitStatistics fit = fitted({study}, {.free = {"span=3:14", "pace=0.1:2"}, .loss = {criterion}});
        CHECK(fit.parameters[0].estimate == doctest::Approx(6).epsilon(0.03));
        CHECK(fit.parameters[1].estimate == doctest::Approx(1.2).epsilon(0.02));
        CHECK(fit.parameters[0].high - fit.parameters[0].low < 0.5);
        CHECK(fit.warnings.empty());
    }
}

TEST_CASE("intervals cover the truth, from trials and from summaries whose figures are correlated") {
    for (const bool as_trials : {true, false}) {
        int covered = 0;
        double squares = 0;
        constexpr int recoveries = 20;
        for (int seed = 0; seed < recoveries; ++seed) {
            const ParameterEstimate span = fitted({observed_toy({{"span", "7"}}, seed, "toy", as_trials)},
                                                  {.free = {"span=3:14"}, .seed = seed, .evaluations = 45})
                                               .parameters[0];
            covered += covers(span, 7) ? 1 : 0;
            squares += std::pow((span.estimate - 7) / ((span.high - span.low) / 3.92), 2);
        }
        CHECK(covered >= 16);
        CHECK(squares / recoveries > 0.3); // nor are they far too wide
    }
}

TEST_CASE("a joint fit has shared parameters, and others for each study") {
    const Studies studies{observed_toy({{"span", "7"}, {"pace", "0.4"}}, 1, "quick"),
                          observed_toy({{"span", "7"}, {"pace", "1.1"}}, 2, "slow")};
    const FitStatistics fit = fitted(studies, {.free = {"span=3:14"}, .free_each = {"pace=0.1:2"}});
    REQUIRE(fit.parameters.size() == 3);
    CHECK(fit.parameters[0].estimate == doctest::Approx(7).epsilon(0.03));
    CHECK(fit.parameters[1].name == "quick/pace");
    CHECK(fit.parameters[1].estimate == doctest::Approx(0.4).epsilon(0.02));
    CHECK(fit.parameters[2].name == "slow/pace");
    CHECK(fit.parameters[2].estimate == doctest::Approx(1.1).epsilon(0.02));
}

TEST_CASE("weights decide between data sets that disagree") {
    const Studies studies{observed_toy({{"span", "6"}}, 1, "low"), observed_toy({{"span", "9"}}, 2, "high")};
    const auto span = [&](const std::string& weight) {
        return fitted(studies, {.free = {"span=3:14"}, .loss = {.weights = {weight}}}).parameters[0].estimate;
    };
    CHECK(span("low=1000") == doctest::Approx(6).epsilon(0.03));
    CHECK(span("HIGH/position_accuracy=1000") == doctest::Approx(9).epsilon(0.03));
}

TEST_CASE("a parameter that does nothing is not pinned down, and the others still are") {
    const FitStatistics fit = fitted({observed_toy({})}, {.free = {"span=3:14", "idle=0:1"}});
    CHECK(fit.parameters[0].identified);
    CHECK(!fit.parameters[1].identified);
    CHECK(fit.parameters[1].low == 0);
    CHECK(fit.parameters[1].high == 1);
    CHECK(fit.warnings ==
          std::vector<std::string>{
              "the data cannot pin down idle between 0 and 1; fix it, or add data that depend on it"});
}

TEST_CASE("two parameters that count only by their sum are named together") {
    const FitStatistics fit = fitted({observed_toy({})}, {.free = {"span=6:10", "bonus=-2:2"},
                                                          .loss = {.measures = {"position_accuracy"}}});
    CHECK(fit.parameters[0].estimate + fit.parameters[1].estimate == doctest::Approx(8).epsilon(0.03));
    REQUIRE(fit.warnings.size() == 2);
    CHECK(fit.warnings[0].find("span between 6 and 10: bonus can make up for it") != std::string::npos);
}

TEST_CASE("an estimate at its bound gets a warning") {
    const FitStatistics fit = fitted({observed_toy({})}, {.free = {"span=3:7"}});
    CHECK(fit.parameters[0].estimate == 7);
    CHECK(fit.warnings ==
          std::vector<std::string>{"span is at its upper bound, 7; a wider range may fit better"});
}

TEST_CASE("AIC and BIC prefer the model that has the parameter which matters") {
    const auto study = observed_toy({{"span", "6"}});
    const FitStatistics right = fitted({study}, {.free = {"span=3:14"}});
    const FitStatistics wrong = fitted({study}, {.free = {"noise=0.2:3"}});
    CHECK(right.aic == 2 - 2 * right.log_likelihood);
    CHECK(right.bic == doctest::Approx(std::log(33 * 200 + 6) - 2 * right.log_likelihood));
    CHECK(right.aic + 100 < wrong.aic);
}

TEST_CASE("a fit keeps to its budget, and does not depend on the number of threads") {
    const auto study = observed_toy({});
    FitOptions options{.free = {"span=3:14", "noise=0.2:3"}, .evaluations = 70, .jobs = 1};
    const JsonRecord alone = fitted({study}, options).json();
    CHECK(study->runs <= 70 + 2); // with the pilot and the final run
    options.jobs = 2;
    CHECK(fitted({study}, options).json() == alone);
    CHECK(FitStatistics::from_json(json_text(alone)).json() == alone);
}

TEST_CASE("each participant gets a fit to their own trials") {
    auto study = std::make_shared<ToyStudy>();
    study->subjects = 40;
    TalliesByPerson both = ToyStudy::people({{{"pace", "0.4"}}, 1, 1});
    both.people.push_back(ToyStudy::people({{{"pace", "1.2"}}, 2, 2}).people.back());
    study->human = {{.name = "two", .summary = both.summary(), .tallies = both}};
    const Fit fit({study}, {.free = {"pace=0.1:2"}, .resamples = 100});
    REQUIRE(fit.participants().size() == 2);
    CHECK(fit.participants()[1].label == "p1");
    const std::vector<FitStatistics> own = fit.run_participants({0.5}, {});
    CHECK(covers(own[0].parameters[0], 0.4));
    CHECK(covers(own[1].parameters[0], 1.2));
    CHECK(own[0].parameters[0].high < 0.5);
}

TEST_CASE("a fit that cannot work is refused with the reason") {
    const auto study = observed_toy({});
    const std::pair<FitOptions, std::string> cases[] = {
        {{}, "needs a free parameter"},
        {{.free = {"span=9:3"}}, "with LOW below HIGH"},
        {{.free = {"span=3:9:1"}}, "write NAME=LOW:HIGH"},
        {{.free = {"span=3:nan"}}, "write NAME=LOW:HIGH"},
        {{.free = {"spam=3:9"}}, "no parameter is called spam"},
        {{.free = {"span=3:9"}, .free_each = {"span=3:9"}}, "toy/span is free twice"},
        {{.free = {"span=3:9"}, .evaluations = 10}, "takes from 45 to 100000 evaluations"},
        {{.free = {"span=3:9"}, .loss = {.measures = {"latency"}}}, "the names are toy, people, latency_s"},
        {{.free = {"span=3:9"}, .loss = {.weights = {"toy=-1"}}}, "is not a weight"},
        {{.free = {"span=3:9"}, .loss = {.weights = {"toy=0"}}}, "no human figures to fit"},
    };
    for (const auto& [options, reason] : cases) {
        const std::string message = fit_refusal({study}, options);
        CHECK_MESSAGE(message.find(reason) != std::string::npos, message);
    }
    CHECK(fit_refusal({study, study}, {.free = {"span=3:9"}}).find("two of the experiments") !=
          std::string::npos);
}

TEST_CASE("the objectives have their textbook values") {
    const std::vector<Observation> figures{{0, 0.3, true, 10}, {1, 2.0, false, {}, 0.5}};
    const double predicted[] = {0.5, 3.0}, cases[] = {1e9, 1e9};
    const Objective likelihood(Criterion::likelihood, figures);
    const double shrunk = 0.01 + 0.98 * 0.3;
    CHECK(likelihood.loss(predicted) ==
          doctest::Approx(
              20 * (shrunk * std::log(shrunk / 0.5) + (1 - shrunk) * std::log((1 - shrunk) / 0.5)) + 4));
    CHECK(likelihood.likelihood(predicted, cases).log_likelihood ==
          doctest::Approx(std::log(120.0 / 1024) - 2 - std::log(0.5 * 2.5066283)));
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
    Targets::Predictions predictions;
    targets.predict(0, model, predictions);
    CHECK(targets.objective().likelihood(predictions.values, predictions.cases).log_likelihood ==
          doctest::Approx(std::log(2520 * std::pow(0.6, 5) * std::pow(0.3, 3) * std::pow(0.1, 2))));
}

TEST_CASE("giving no value is worse than giving a near one") {
    const Objective objective(Criterion::likelihood, {{0, 2.0, false, {}, 0.1}});
    const double none[] = {no_value}, near[] = {2.2};
    CHECK(objective.loss(none) > objective.loss(near));
}
