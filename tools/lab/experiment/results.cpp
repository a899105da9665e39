#include "lab/experiment/results.hpp"

#include "lab/measures/comparison_report.hpp"
#include "lab/run/parallel.hpp"
#include "lab/tasks/task.hpp"
#include "support/csv.hpp"
#include "support/paths.hpp"
#include "support/ranges.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

void add_new(std::vector<Diagnostic>& all, const std::vector<Diagnostic>& more) {
    for (const Diagnostic& diagnostic : more)
        if (!contains(all, diagnostic.text(), &Diagnostic::text)) all.push_back(diagnostic);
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

/// A table of each run, one under the other. If there are several, a column names the model.
template <class TableOf>
Table stacked(std::span<const ModelRun> runs, TableOf table_of) {
    Table all = table_of(runs[0].simulated);
    Column model = text_column("model");
    for (const ModelRun& run : runs) {
        if (&run != runs.data()) all.append(table_of(run.simulated));
        model.texts.resize(all.rows(), run.name);
    }
    if (runs.size() > 1) all.add_column(std::move(model));
    return all;
}

void write_trials(OutputFolder& folder, const std::string& name, const Table& trials, std::size_t jobs) {
    folder.write(name, csv_header(trials));
    constexpr std::size_t block_rows = 10'000;
    std::vector<std::string> blocks(16);
    for (std::size_t first = 0; first < trials.rows(); first += blocks.size() * block_rows) {
        parallel_for(blocks.size(), jobs, [&](std::size_t block, std::size_t) {
            blocks[block] = csv_rows(trials, first + block * block_rows, block_rows);
        });
        for (const std::string& block : blocks) folder.write(name, block);
    }
}

JsonRecord setting_record(const std::string& value) {
    const std::optional<double> number = parse_number(value);
    return number ? JsonRecord(*number) : JsonRecord(value);
}

JsonRecord model_record(const ModelRun& run) {
    JsonRecord parameters = JsonRecord::object();
    for (const Parameters::Entry& entry : run.simulated.model->parameters.entries())
        parameters[entry.declaration.name] = setting_record(entry.value);
    // Globals, and the parameters of productions.
    for (const Setting& setting : run.simulated.settings)
        if (!setting.name.starts_with(':')) parameters[setting.name] = setting_record(setting.value);
    return {{"model", shown_path(run.experiment.model.name)},
            {"comparisons",
             comparisons_json(with_both_directions(compare(run.simulated.summary, run.experiment.human)))},
            {"parameters", parameters}};
}

} // namespace

std::vector<Contender> contenders_of(std::span<const ModelRun> runs) {
    std::vector<Contender> contenders;
    for (const ModelRun& run : runs)
        contenders.emplace_back(run.name, run.simulated.summary, run.experiment.human);
    return contenders;
}

Table joint_trials(std::span<const ModelRun> runs) {
    return stacked(runs, [](const Simulated& simulated) -> const Table& { return simulated.trials; });
}

Table joint_people(std::span<const ModelRun> runs) {
    return stacked(runs, [](const Simulated& simulated) { return simulated.tallies.personal_table(); });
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

void report_method(Report& report, std::span<const ModelRun> runs) {
    report.heading("Method");
    std::vector<std::string> method = runs[0].experiment.task->method();
    method.push_back(fmt::format("Simulated people: {}, with seed {}.",
                                 runs[0].simulated.tallies.people.size(), runs[0].simulated.seed));
    report.list(method);
    for (const ModelRun& run : runs) {
        const Table parameters = parameter_table(run.simulated);
        report.paragraph(fmt::format("The model {} has the default parameters{}",
                                     shown_path(run.experiment.model.name),
                                     parameters.rows() == 0 ? "." : ", but for these:"));
        if (parameters.rows() != 0) report.table(parameters);
    }
}

std::string run_record(std::span<const ModelRun> runs, const std::vector<std::string>& warnings) {
    JsonRecord record;
    record["experiment"] = shown_path(runs[0].experiment.source.path);
    record["seed"] = runs[0].simulated.seed;
    record["subjects"] = runs[0].simulated.tallies.people.size();
    std::map<std::string, std::string> hashes;
    for (const ModelRun& run : runs) hashes.merge(input_hashes(run.experiment.source.files));
    record["inputs"] = with_shown_paths(hashes);
    record["warnings"] = warnings;
    record["method"] = runs[0].experiment.task->method();
    record["data_sets"] = data_sets_json(runs[0].experiment.human);
    if (runs.size() == 1)
        record.update(model_record(runs[0]));
    else
        for (const ModelRun& run : runs) record["models"][run.name] = model_record(run);
    return record_text(record);
}

void write_tables(OutputFolder& folder, const std::string& prefix, std::span<const ModelRun> runs) {
    const Table joint = runs.size() > 1 ? joint_trials(runs) : Table();
    write_trials(folder, prefix + "trials.csv", runs.size() > 1 ? joint : runs[0].simulated.trials,
                 runs[0].simulated.jobs);
    folder.write(prefix + "summary.csv", to_csv(joint_summary(contenders_of(runs)).table()));
    folder.supersede(prefix + "people.csv");
    if (const Table people = joint_people(runs); people.rows() != 0)
        folder.write(prefix + "people.csv", to_csv(people));
}

void write_results(OutputFolder& folder, std::span<const ModelRun> runs) {
    const Experiment& experiment = runs[0].experiment;
    const std::vector<Contender> contenders = contenders_of(runs);
    write_tables(folder, "", runs);
    Report report(experiment.title, runs[0].simulated.jobs);
    if (!experiment.description.empty()) report.paragraph(experiment.description);
    report.warnings(results_warnings(runs));
    report_comparison(report, contenders, experiment.human);
    report_method(report, runs);
    report_measures(report, contenders);
    folder.write("run.json", run_record(runs, report.write(folder)));
}

} // namespace cogspan
