#include "harness/measures.hpp"
#include "lab/experiment/simulate.hpp"
#include "lab/run/parallel.hpp"
#include "standard/catalogue.hpp"
#include "support/csv.hpp"
#include "support/interrupt.hpp"

#include <doctest/doctest.h>

namespace cogspan {
namespace {

TEST_CASE("texts and numbers read back from CSV as they were written") {
    const std::vector<std::string> texts{"=1+1", "'=1+1",      "'plain", "-1", "+",
                                         "@a,b", "say \"hi\"", "a\nb",   "é;"};
    Table table({text_column("text"), real_column("number")});
    for (std::size_t i = 0; i < texts.size(); ++i) table.add_row({texts[i], 0.1 * i});
    const SourceFile source{"t.csv", to_csv(table)};
    CHECK(
        source.text.starts_with("text,number\n'=1+1,0\n''=1+1,0.1\n'plain,0.2\n-1,0.30000000000000004\n+,"));

    std::size_t rows = 0;
    CsvFile(source, std::vector<std::string>{"text"}).each_row([&](const CsvFile::Row& row) {
        CHECK(std::string(row.text(0)) == texts.at(rows));
        CHECK(row.number(1) == 0.1 * rows++);
    });
    CHECK(rows == texts.size());
}

TEST_CASE("a table lines up on a terminal") {
    Table table({text_column("name"), real_column("x", 1), integer_column("n")});
    table.add_row({"größer", 12.34, 100000});
    table.add_row({"a\x1b", no_value, 2});
    CHECK(table.text() == "name       x       n\ngrößer  12.3  100000\na                  2\n");
}

TEST_CASE("of several failures in a parallel loop, the first is thrown") {
    const auto work = [](std::size_t index, std::size_t) {
        if (index >= 50) throw InputError(std::to_string(index));
    };
    for (const std::size_t jobs : {1, 2}) CHECK_THROWS_WITH(parallel_for(1000, jobs, work), "error: 50");
}

TEST_CASE("people are pooled in any combination") {
    const TalliesByPerson tallies{
        {}, {{recall_measure("fill_in_ratio"), {}}}, {{"a", {{0, {3, 4, 3}}}}, {"b", {{0, {1, 4, 1}}}}}};
    CHECK(tallies.summary().rows[0].value == 1);
    CHECK(tallies.summary().rows[0].se == doctest::Approx(0.25 * 4));
    CHECK(tallies.summary(std::vector<std::size_t>{0, 0, 1}).rows[0].value == 7.0 / 5);
}

TEST_CASE("a ratio is pooled over lengths by its counts") {
    const Summary model{{"length"},
                        {{{recall_measure("fill_in_ratio"), {"5"}}, 3, 8},
                         {{recall_measure("fill_in_ratio"), {"6"}}, no_value, 4}}};
    const Summary human{{}, {{{recall_measure("fill_in_ratio"), {}}, 2}}};
    CHECK(compare(model, human, "people").at(0).points.at(0).model.value == 10.0 / 2);
}

ExperimentSource bundled_experiment() {
    return {.path = "nowhere/e.json",
            .files = {{"nowhere/e.json", R"({"format": 1, "task": "serial-recall", "model": "m.lisp",
                                             "design": {"lengths": [3]}, "human": ["h.csv"]})"},
                      {"nowhere/m.lisp", "(define-model idle)"},
                      {"nowhere/h.csv", "measure,value\nlist_accuracy,0.5\n"}}};
}

TEST_CASE("an experiment is rebuilt from its files in memory") {
    const Experiment experiment = load_experiment(load_experiment(bundled_experiment()).source);
    const Simulated simulated = simulate(experiment, standard_catalogue(), {.keep_trials = false});
    CHECK(simulated.trials.rows() == 0);
    CHECK(compare(simulated.summary, experiment.human).at(0).rmse() == 0.5);

    ExperimentSource lacking = bundled_experiment();
    lacking.model = "tests/tools/lab/echo.lisp";
    CHECK_THROWS_WITH(load_experiment(lacking),
                      "tests/tools/lab/echo.lisp: error: it is not among the files given");
}

TEST_CASE("the host can interrupt a long job, and is asked only on its own thread") {
    const std::thread::id host = std::this_thread::get_id();
    for (const bool host_is_busy : {true, worker_count(2, 2) == 1}) {
        const InterruptWatch watch(
            [&] { throw InputError(std::this_thread::get_id() == host ? "host" : "other"); });
        std::atomic<int> started = 0;
        const auto work = [&](std::size_t, std::size_t worker) {
            for (++started; started < static_cast<int>(worker_count(2, 2)) || worker != 0 || host_is_busy;)
                InterruptWatch::poll();
        };
        CHECK_THROWS_WITH(parallel_for(2, 2, work), "error: host");
    }
}

} // namespace
} // namespace cogspan
