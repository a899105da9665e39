#pragma once

#include "lab/experiment/simulate.hpp"
#include "lab/report/report.hpp"

namespace cogspan {

/// One model's run of an experiment. Both must outlive this.
struct ModelRun {
    std::string name; ///< in tables and legends
    const Experiment& experiment;
    const Simulated& simulated;
};

/// r squared, RMSE and the number of points for each data set, measure and direction; and for each model, if
/// there are several.
Table comparison_table(std::span<const ModelRun> runs);

/// Adds that table, the figures of models beside people, and each data set's source and cautions.
void report_comparison(Report& report, std::span<const ModelRun> runs);

/// The table, with the sources and cautions, for a terminal.
std::string results_text(std::span<const ModelRun> runs);

/// All that the user should hear of, from loading, running and comparing; each once.
std::vector<Diagnostic> results_warnings(std::span<const ModelRun> runs);

/// To be called before the runs, so that a folder which cannot take the results costs no time.
void prepare_for_simulation(const OutputFolder& folder);

/// Writes trials.csv, summary.csv, run.json and the report of one or several models on one experiment. With
/// several, the tables get a column `model`.
void write_results(OutputFolder& folder, std::span<const ModelRun> runs);

} // namespace cogspan
