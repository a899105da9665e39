#include "lab/fit/fit.hpp"
#include "lab/fit/scores.hpp"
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

FitResult whole_fit(Studies studies, FitOptions options) {
    options.jobs = options.jobs == 0 ? 1 : options.jobs;
    const Fit fit(std::move(studies), std::move(options));
    Dispatcher dispatcher = fit.dispatcher();
    return fit.run(dispatcher);
}

FitStatistics fitted(Studies studies, FitOptions options) {
    return whole_fit(std::move(studies), std::move(options)).statistics;
}

/// Their paces have a mean of 0.8 and a standard deviation of 0.1.
std::shared_ptr<ToyStudy> people_who_differ(std::size_t count, std::uint64_t seed, bool as_trials) {
    Random random(seed);
    TalliesByPerson all = ToyStudy::people({});
    for (std::size_t person = 0; person < count; ++person) {
        const double pace = 0.8 + 0.2 * (random.uniform() + random.uniform() + random.uniform() - 1.5);
        all.people.push_back(ToyStudy::people({{{"pace", setting_text(pace)}}, random.next(), 1}).people[0]);
        all.people.back().name = std::to_string(person);
    }
    auto study = std::make_shared<ToyStudy>();
    study->subjects = 10;
    study->human = {{.name = "people", .summary = all.summary()}};
    if (as_trials) study->human[0].tallies = all;
    return study;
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

TEST_CASE("intervals cover the mean of few people who differ, and of a summary of many") {
    for (const int count : {3, 5, 30}) {
        const bool as_trials = count < 30;
        CAPTURE(count);
        constexpr int recoveries = 30;
        int covered = 0;
        double half_width = 0;
        for (int seed = 0; seed < recoveries; ++seed) {
            const FitOptions options{
                .free = {"pace=0.1:2"}, .loss = {.measures = {"latency_s"}}, .seed = seed, .evaluations = 60};
            const ParameterEstimate pace =
                fitted({people_who_differ(count, seed, as_trials)}, options).parameters[0];
            covered += covers(pace, 0.8) ? 1 : 0;
            half_width += (pace.high - pace.low) / 2 / recoveries;
        }
        CHECK(covered >= 25);
        const double student_t = count == 3 ? 4.30 : count == 5 ? 2.78 : 2.05;
        CHECK(half_width == doctest::Approx(student_t * 0.1 / std::sqrt(count)).epsilon(0.3).scale(0));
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
    CHECK(right.scores.aic == 2 - 2 * right.scores.log_likelihood);
    CHECK(right.scores.bic == doctest::Approx(std::log(33 * 200 + 6) - 2 * right.scores.log_likelihood));
    CHECK(right.scores.aic + 100 < wrong.scores.aic);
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
    const auto own = whole_fit({study}, {.free = {"pace=0.1:2"}, .per_participant = true}).participants;
    REQUIRE(own.size() == 2);
    CHECK(covers(own[0].parameters[0], 0.4));
    CHECK(covers(own[1].parameters[0], 1.2));
    CHECK(own[0].parameters[0].high < 0.5);
}

TEST_CASE("the loss and AIC do not grow as fewer people are simulated") {
    const auto study = observed_toy({});
    const Summary pilot = study->run({.subjects = 1}).summary;
    const Targets targets({study}, {&pilot, 1}, {});
    const auto scores = [&](std::size_t people, std::uint64_t seed) {
        const Study::Outcome outcome = study->run({.seed = seed, .subjects = people});
        return score_runs(targets, {&outcome, 1}, 1, 100);
    };
    const Scores many = scores(2000, 0);
    constexpr int seeds = 60;
    double aic = 0, loss = 0, error = 0;
    for (int seed = 100; seed < 100 + seeds; ++seed) {
        const Scores few = scores(10, seed);
        aic += few.aic / seeds;
        loss += few.loss / seeds;
        error += few.aic_error / seeds;
    }
    // Uncorrected, each of the 39 figures would add about 2: it has 20 people, and the model 10.
    CHECK(std::abs(aic - many.aic) < 20);
    CHECK(std::abs(loss - many.loss) < 20);
    CHECK(error > 5 * many.aic_error);
}

TEST_CASE("a fold is fitted to what it does not hold out, and scored on what it does") {
    // Were the second study in the fit, the span would lie between the two.
    const Studies studies{observed_toy({{"span", "6"}, {"pace", "0.4"}}, 1, "low"),
                          observed_toy({{"span", "9"}, {"pace", "1.1"}}, 2, "high")};
    const auto folds =
        whole_fit(studies, {.free = {"span=3:14"}, .free_each = {"pace=0.1:2"}, .hold_out = "experiments"})
            .folds;
    REQUIRE(folds.size() == 2);
    CHECK(folds[0].held_out == "experiments=high");
    CHECK(folds[0].estimates[0].second == doctest::Approx(6).epsilon(0.03));
    CHECK(folds[1].estimates[0].second == doctest::Approx(9).epsilon(0.03));
    CHECK(folds[0].scores.points == 39);
    CHECK(folds[0].scores.loss > 1000);
    CHECK(folds[0].comparisons[0].empty());
    // Its own pace makes up for the wrong span: 1.1 (1 + 5.5 / 9) / (1 + 5.5 / 6).
    CHECK(folds[0].estimates[2].second == doctest::Approx(0.925).epsilon(0.02));
}

TEST_CASE("people and levels that are held out have no say in their fold") {
    const auto study = observed_toy({{"pace", "0.5"}});
    TalliesByPerson& tallies = study->human[0].tallies.value();
    const auto fold = [&](const std::string& hold_out) {
        study->human[0].summary = tallies.summary();
        return whole_fit({study}, {.free = {"pace=0.1:2"}, .evaluations = 45, .hold_out = hold_out})
            .folds.at(0);
    };
    const FoldResult without_person = fold("people=p3");
    for (TalliesByPerson::Entry& entry : tallies.people[3].entries)
        if (tallies.keys[entry.key].measure->is_time()) entry.tally.sum *= 2;
    CHECK(fold("people=p3").estimates == without_person.estimates);
    CHECK(fold("people=p3").scores.loss > without_person.scores.loss);

    const FoldResult without_length = fold("length=8");
    CHECK(without_length.scores.points == 9);
    for (TalliesByPerson::Person& person : tallies.people)
        for (TalliesByPerson::Entry& entry : person.entries)
            if (tallies.keys[entry.key].levels[0] == "8") entry.tally.sum /= 2;
    CHECK(fold("length=8").estimates == without_length.estimates);
    CHECK(fold("length=8").scores.loss > without_length.scores.loss);
}

TEST_CASE("the same figures in another order can be compared, but share no runs") {
    const auto study = observed_toy({});
    study->human.push_back(observed_toy({}, 6, "other")->human[0]);
    const Summary pilot = study->run({.subjects = 1}).summary;
    const Targets first({study}, {&pilot, 1}, {});
    const std::string fingerprint = first.fingerprint(), layout = first.layout();
    std::swap(study->human[0], study->human[1]);
    const Targets second({study}, {&pilot, 1}, {});
    CHECK(second.fingerprint() == fingerprint);
    CHECK(second.layout() != layout);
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
        {{.free = {"span=3:9"}, .folds = 3}, "--folds needs a --hold-out"},
        {{.free = {"span=3:9"}, .hold_out = "lenght"}, "choose from people, experiments, length, position"},
        {{.free = {"span=3:9"}, .hold_out = "length=9"},
         "no length=9 to hold out; there are 3, 4, 5, 6, 7, 8"},
        {{.free = {"span=3:9"}, .hold_out = "length", .folds = 7}, "from 2 to 6 folds"},
        {{.free = {"span=3:9"}, .hold_out = "length=3", .folds = 2}, "--folds does not go with"},
        {{.free = {"span=3:9"}, .hold_out = "experiments"}, "nothing left to fit"},
        {{.free = {"span=3:9"}, .hold_out = "length=3,4,5,6,7,8"}, "no figure is left to fit"},
    };
    for (const auto& [options, reason] : cases) {
        const std::string message = fit_refusal({study}, options);
        CHECK_MESSAGE(message.find(reason) != std::string::npos, message);
    }
    CHECK(fit_refusal({study, study}, {.free = {"span=3:9"}}).find("two of the experiments") !=
          std::string::npos);
}
