#pragma once

#include "lab/experiment/simulate.hpp"
#include "lab/report/output_folder.hpp"

namespace cogspan {

/// One model's run of an experiment. Both must outlive this.
struct ModelRun {
    std::string name; ///< in tables and legends
    const Experiment& experiment;
    const Simulated& simulated;
};

struct Contender;
std::vector<Contender> contenders_of(std::span<const ModelRun> runs);
/// The trials of several models, with a column `model`.
Table joint_trials(std::span<const ModelRun> runs);
/// Each person's own measures, such as a span, with that column if there are several models.
Table joint_people(std::span<const ModelRun> runs);
/// All that the user should hear of, from loading, running and comparing; each once.
std::vector<Diagnostic> results_warnings(std::span<const ModelRun> runs);

class Report;
void report_method(Report& report, std::span<const ModelRun> runs);
/// run.json: all that is needed to get the same results again, how they compare, and the `warnings`.
std::string run_record(std::span<const ModelRun> runs, const std::vector<std::string>& warnings);
/// Writes trials.csv, summary.csv and people.csv, each after the prefix. With several models, they get a
/// column `model`.
void write_tables(OutputFolder& folder, const std::string& prefix, std::span<const ModelRun> runs);
/// Writes those, run.json and the report.
void write_results(OutputFolder& folder, std::span<const ModelRun> runs);

} // namespace cogspan
