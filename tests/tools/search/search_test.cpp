#include "lab/search/search.hpp"
#include "support/ranges.hpp"

#include <doctest/doctest.h>

using namespace cogspan;

namespace {

using Formula = std::function<std::vector<double>(const UnitPoint&)>;

/// A problem whose figures are formulas, each with the same standard error.
struct Formulas {
    struct Part {
        std::vector<std::size_t> parameters;
        Formula formula;
    };

    std::vector<Part> parts;
    UnitPoint truth;
    double error = 0.01;
    double noise = 0; ///< the most that a run is off by
    UnitPoint start = UnitPoint(truth.size(), 0.5);
    std::vector<std::size_t> runs = std::vector<std::size_t>(parts.size());

    SearchResult solve(const Budget& budget = {}) {
        std::vector<Observation> figures;
        std::vector<Problem::Part> own;
        for (const Part& part : parts) {
            const std::vector<double> values = part.formula(truth);
            own.push_back({part.parameters, figures.size(), values.size()});
            for (const double value : values)
                figures.push_back({.series = own.size() - 1, .value = value, .se = error});
        }
        const Objective objective(Criterion::wls, figures);
        const auto simulate = [&](const Problem::Run& run) {
            ++runs[run.part];
            Predictions predictions{parts[run.part].formula(run.point)};
            // As in a model whose choices cascade, a seed's noise does not carry over to another point.
            Random random = Random(run.seed).branch(run.part);
            for (const double place : run.point)
                random = random.branch(static_cast<std::uint64_t>(place * 1e15));
            for (double& value : predictions.values) value += noise * (2 * random.uniform() - 1);
            predictions.cases.assign(predictions.values.size(), 1);
            return predictions;
        };
        return search({objective, {}, own, start, [&](auto batch) { return collect(batch, simulate); }},
                      budget, Random(1));
    }
};

} // namespace

TEST_CASE("the intervals of straight lines are those of least squares") {
    Formulas lines{{{{0, 1},
                     [](const UnitPoint& x) {
                         return std::vector{x[0] + x[1], x[0], x[0], x[1]};
                     }}},
                   {0.3, 0.6}};
    const SearchResult found = lines.solve();
    // The inverse of X'X = (3 1; 1 2) has 2/5 and 3/5 on its diagonal.
    for (const auto& [i, variance] : {std::pair(0, 0.4), {1, 0.6}}) {
        const double half = 1.96 * lines.error * std::sqrt(variance);
        CHECK(std::abs(found.parameters[i].low - (lines.truth[i] - half)) < 1e-4);
        CHECK(std::abs(found.parameters[i].high - (lines.truth[i] + half)) < 1e-4);
    }
    CHECK(found.is_finished);
    CHECK(found.rivals.empty());
}

TEST_CASE("with one parameter held by its bound, the other is refitted") {
    Formulas lines{{{{0, 1},
                     [](const UnitPoint& x) {
                         return std::vector{x[0] + x[1], x[0], x[1]};
                     }}},
                   {1.2, 0.3}};
    const SearchResult found = lines.solve();
    CHECK(found.parameters[0].value == 1);
    CHECK(found.parameters[1].value == doctest::Approx(0.4).epsilon(0.005));
}

TEST_CASE("a search follows a narrow curved valley to its end") {
    const auto rosenbrock = [](const UnitPoint& x) {
        return std::vector{10 * (x[1] - x[0] * x[0]) + 1, x[0]};
    };
    Formulas valley{{{{0, 1}, rosenbrock}}, {0.9, 0.81}, 0.01, 0, {0.05, 0.9}};
    const SearchResult found = valley.solve({.global = false});
    CHECK(found.parameters[0].value == doctest::Approx(0.9).epsilon(0.002));
    CHECK(found.is_finished);
    CHECK(!valley.solve({.evaluations = 60, .global = false}).is_finished);
}

TEST_CASE("a rival optimum is found, with or without the survey, and with or without noise") {
    const auto arch = [](const UnitPoint& x) {
        return std::vector{4 * (x[0] - 0.45) * (x[0] - 0.45) + x[1], x[1]};
    };
    for (const bool global : {true, false})
        for (const double noise : {0.0, 0.02}) {
            Formulas twins{{{{0, 1}, arch}}, {0.8, 0.3}, 0.01, noise};
            const SearchResult found = twins.solve({.global = global});
            REQUIRE(found.rivals.size() == 1);
            CHECK(found.rivals[0].distant == std::vector<std::size_t>{0});
            CHECK(found.parameters[0].value + found.rivals[0].parameters[0].value ==
                  doctest::Approx(0.9).epsilon(0.01));
            CHECK(found.parameters[0].low < 0.1);
            CHECK(found.parameters[0].high > 0.8);
            CHECK(found.parameters[0].high - found.parameters[0].low < 0.75);
            CHECK(found.parameters[1].high - found.parameters[1].low < 0.06);
        }
}

TEST_CASE("a second hollow that fits clearly worse is no rival, even if the search starts in it") {
    const auto arch = [](const UnitPoint& x) {
        return std::vector{4 * (x[0] - 0.45) * (x[0] - 0.45), x[0] / 5};
    };
    Formulas hollows{{{{0}, arch}}, {0.8}, 0.01, 0.02, {0.1}};
    const SearchResult found = hollows.solve({.global = false});
    CHECK(found.rivals.empty());
    CHECK(found.parameters[0].low > 0.78);
}

TEST_CASE("an interval takes in a plateau beside the estimate") {
    const auto threshold = [](const UnitPoint& x) { return std::vector(4, 1 + std::max(x[0] - 0.6, 0.0)); };
    for (const double noise : {0.0, 0.02}) {
        const UnitEstimate found = Formulas{{{{0}, threshold}}, {0.605}, 0.01, noise}.solve().parameters[0];
        CHECK(found.low == 0);
        CHECK(found.high > 0.605);
        CHECK(found.high < 0.66);
    }
}

TEST_CASE("noise in its slopes does not make a parameter that does nothing seem known") {
    Formulas idle{
        {{{0, 1}, [](const UnitPoint& x) { return std::vector(60, x[0]); }}}, {0.3, 0.5}, 0.01, 0.04};
    const SearchResult found = idle.solve();
    CHECK(found.parameters[0].high - found.parameters[0].low < 0.02);
    CHECK(!found.parameters[1].identified);
}

TEST_CASE("an experiment's runs do not grow with the number of the others' own parameters") {
    const auto runs_of_first = [](std::size_t experiments) {
        std::vector<Formulas::Part> parts;
        UnitPoint truth{0.3};
        for (std::size_t own = 1; own <= experiments; ++own) {
            parts.push_back({{0, own}, [own](const UnitPoint& x) {
                                 return std::vector{x[0] * std::exp(x[own]), x[own], x[0]};
                             }});
            truth.push_back(0.2 + 0.03 * own);
        }
        Formulas joint{parts, truth, 0.01, 0.01};
        const SearchResult found = joint.solve({.global = false});
        for (std::size_t i = 0; i < truth.size(); ++i)
            CHECK(std::abs(found.parameters[i].value - truth[i]) < 0.005);
        return joint.runs[0];
    };
    CHECK(runs_of_first(20) < 1.5 * runs_of_first(2));
}
