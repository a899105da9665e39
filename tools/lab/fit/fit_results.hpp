#pragma once

#include "lab/fit/fit.hpp"
#include "lab/report/report.hpp"

namespace cogspan {

/// A fit's tables, by name. Those that it has no rows for are left out.
/// - parameters, rivals, participants: the estimates
/// - scores: one row, with the loss on what was held out if anything was
/// - comparisons, held_out: r squared and RMSE for each study, data set, measure and direction
/// - folds: the loss on what each fold held out
/// - settings: what the final runs had
using FitTables = std::map<std::string, Table>;
FitTables fit_tables(const Fit& fit, const FitResult& result);

/// The model's, and the fit's own.
std::vector<Diagnostic> fit_warnings(const Fit& fit, const FitResult& result);
Report fit_report(const Fit& fit, const FitResult& result, const FitTables& tables);

/// The names of the files that write_fit() always writes.
std::vector<std::string> fit_files(const Fit& fit);
/// Writes fit.json, the tables and the report.
void write_fit(OutputFolder& folder, const Fit& fit, const FitResult& result, const FitTables& tables);

} // namespace cogspan
