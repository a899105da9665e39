#include "lab/experiment/results.hpp"

#include "lab/experiment/run_record.hpp"
#include "lab/measures/comparison_report.hpp"
#include "lab/run/parallel.hpp"
#include "lab/tasks/task.hpp"
#include "support/csv.hpp"

#include "support/paths.hpp"
#include <algorithm>
#include <fmt/core.h>

namespace cogspan {
namespace {

std::vector<Contender> contenders_of(std::span<const ModelRun> runs) {
    std::vector<Contender> contenders;
    for (const ModelRun& run : runs)
        contenders.emplace_back(run.name, run.simulated.summary, run.experiment.human);
    return contenders;
}

void add_new(std::vector<Diagnostic>& all, const std::vector<Diagnostic>& more) {
    for (const Diagnostic& diagnostic : more)
        if (std::ranges::count(all, diagnostic.text(), &Diagnostic::text) == 0) all.push_back(diagnostic);
}

/// Those that differ from their defaults, or that the experiment or the user set.
Table parameter_table(const Simulated& simulated) {
    Table table({text_column("parameter"), text_column("value"), text_column("meaning")});
    for (const Parameters::Entry& entry : simulated.model->parameters.entries()) {
        const ParameterDeclaration& declared = entry.declaration;
        if (entry.value != declared.initial && '(' + entry.value + ')' != declared.initial)
            table.add_row({declared.name, entry.value, declared.help});
    }
    std::map<std::string, std::string> others;
    for (const Setting& setting : simulated.settings)
        if (!setting.name.starts_with(':')) others[setting.name] = setting.value;
    for (const auto& [name, value] : others) table.add_row({name, value, ""});
    return table;
}

void report_method(Report& report, std::span<const ModelRun> runs) {
    report.heading("Method");
    std::vector<std::string> method = runs[0].experiment.task->method();
    method.push_back(fmt::format("Simulated people: {}, with seed {}.",
                                 runs[0].simulated.scores.people.size(), runs[0].simulated.seed));
    report.list(method);
    for (const ModelRun& run : runs) {
        const Table parameters = parameter_table(run.simulated);
        report.paragraph(fmt::format("The model {} has the default parameters{}",
                                     shown_path(run.experiment.model.name),
                                     parameters.rows() == 0 ? "." : ", but for these:"));
        if (parameters.rows() != 0) report.table(parameters);
    }
}

void append_trials(OutputFolder& folder, const Table& trials, std::size_t jobs) {
    constexpr std::size_t block_rows = 10'000;
    std::vector<std::string> blocks(16);
    for (std::size_t first = 0; first < trials.rows(); first += blocks.size() * block_rows) {
        parallel_for(blocks.size(), jobs, [&](std::size_t block, std::size_t) {
            blocks[block] = csv_rows(trials, first + block * block_rows, block_rows);
        });
        for (const std::string& block : blocks) folder.write("trials.csv", block);
    }
}

void write_trials(OutputFolder& folder, std::span<const ModelRun> runs) {
    for (const ModelRun& run : runs) {
        Table labelled;
        if (runs.size() > 1) {
            labelled = run.simulated.trials;
            labelled.add_column({.name = "model", .texts = std::vector(labelled.rows(), run.name)});
        }
        const Table& trials = runs.size() > 1 ? labelled : run.simulated.trials;
        if (&run == &runs[0]) folder.write("trials.csv", csv_header(trials));
        append_trials(folder, trials, run.simulated.jobs);
    }
}

} // namespace

Table comparison_table(std::span<const ModelRun> runs) { return comparison_table(contenders_of(runs)); }

void report_comparison(Report& report, std::span<const ModelRun> runs) {
    report_comparison(report, contenders_of(runs), runs[0].experiment.human);
}

std::string results_text(std::span<const ModelRun> runs) {
    return comparison_text(contenders_of(runs), runs[0].experiment.human);
}

std::vector<Diagnostic> results_warnings(std::span<const ModelRun> runs) {
    std::vector<Diagnostic> all;
    for (const ModelRun& run : runs) {
        add_new(all, run.experiment.warnings);
        add_new(all, run.simulated.warnings);
    }
    add_new(all, comparison_warnings(contenders_of(runs), runs[0].experiment.human));
    return all;
}

void prepare_for_simulation(const OutputFolder& folder) {
    folder.expect({"trials.csv", "summary.csv", "run.json", "report.html"});
}

void write_results(OutputFolder& folder, std::span<const ModelRun> runs) {
    const Experiment& experiment = runs[0].experiment;
    const std::vector<Contender> contenders = contenders_of(runs);
    write_trials(folder, runs);
    folder.write("summary.csv", to_csv(joint_summary(contenders).table()));

    Report report(experiment.title, runs[0].simulated.jobs);
    if (!experiment.description.empty()) report.paragraph(experiment.description);
    report.warnings(results_warnings(runs));
    report_comparison(report, contenders, experiment.human);
    report_method(report, runs);
    report_measures(report, contenders);
    folder.write("run.json", run_record(runs, report.write(folder)));
}

} // namespace cogspan
