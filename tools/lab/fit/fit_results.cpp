#include "lab/fit/fit_results.hpp"

#include "lab/measures/comparison_report.hpp"
#include "support/csv.hpp"
#include "support/paths.hpp"
#include "support/ranges.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace cogspan {
namespace {

Contender contender(const Fit& fit, const FitResult& result, std::size_t study) {
    return {"model", result.final.outcomes[study].summary, fit.studies()[study]->human};
}

std::vector<Comparison> final_comparisons(const Fit& fit, const FitResult& result, std::size_t study) {
    return with_both_directions(contender(fit, result, study).comparisons);
}

JsonRecord study_json(const Fit& fit, const FitResult& result, std::size_t study) {
    const Study::Run& run = result.final.runs[study];
    JsonRecord object{{"model", fit.studies()[study]->model},
                      {"settings", JsonRecord::object()},
                      {"subjects_per_evaluation", fit.subjects(study)},
                      {"final_seed", run.seed},
                      {"final_subjects", run.subjects},
                      {"inputs", with_shown_paths(fit.studies()[study]->hashes)}};
    for (const Setting& setting : run.settings) object["settings"][setting.name] = setting.value;
    object["comparisons"] = comparisons_json(final_comparisons(fit, result, study));
    for (JsonRecord& comparison : object["comparisons"])
        if (comparison["direction"].is_null()) comparison["direction"] = "";
    object["data_sets"] = data_sets_json(fit.studies()[study]->human);
    return object;
}

/// What a fit sets in every one of its studies, apart from the parameters that are one study's own.
JsonRecord shared_settings(const Fit& fit, const JsonRecord& studies) {
    JsonRecord shared = studies.front().at("settings");
    for (const JsonRecord& study : studies)
        for (const auto& [name, value] : studies.front().at("settings").items())
            if (study.at("settings").value(name, JsonRecord()) != value) shared.erase(name);
    for (const FreeParameters::Parameter& parameter : fit.parameters().list())
        if (parameter.study) shared.erase(parameter.name);
    return shared;
}

/// The sum over the folds, and its Monte Carlo error.
std::pair<double, double> held_out_loss(const FitResult& result) {
    double loss = 0, error = 0;
    for (const FoldResult& fold : result.folds) {
        loss += fold.scores.loss;
        error = std::hypot(error, fold.scores.loss_error);
    }
    return {loss, error};
}

JsonRecord held_out_json(const FitResult& result) {
    const auto [loss, error] = held_out_loss(result);
    JsonRecord object{{"loss", loss}, {"loss_error", error}};
    for (const FoldResult& fold : result.folds) {
        JsonRecord own{{"held_out", fold.held_out}, {"points", fold.scores.points},
                       {"loss", fold.scores.loss},  {"loss_error", fold.scores.loss_error},
                       {"refitted", fold.refitted}, {"finished", fold.finished}};
        for (const auto& [name, value] : fold.estimates) own["estimates"][name] = value;
        object["folds"].push_back(own);
    }
    return object;
}

std::string fit_json(const Fit& fit, const FitResult& result, const std::vector<std::string>& warnings) {
    const FitOptions& options = fit.options();
    JsonRecord file = result.statistics.json();
    for (const FreeParameters::Parameter& parameter : fit.parameters().list())
        file["parameters"][parameter.label]["bounds"] = {parameter.low, parameter.high};
    file.update({{"warnings", warnings},
                 {"seed", fit.seed()},
                 {"objective", criterion_names()[static_cast<int>(options.loss.criterion)]},
                 {"measures", options.loss.measures},
                 {"weights", options.loss.weights},
                 {"figures", fit.targets().fingerprint()},
                 {"resamples", options.resamples},
                 {"local", options.local}});
    if (!result.folds.empty()) file["held_out"] = held_out_json(result);
    JsonRecord studies;
    for (std::size_t study = 0; study < fit.studies().size(); ++study)
        studies[fit.studies()[study]->name] = study_json(fit, result, study);
    file["settings"] = shared_settings(fit, studies);
    file["experiments"] = studies;
    for (std::size_t i = 0; i < result.participants.size(); ++i)
        file["participants"][fit.participants()[i].label] = result.participants[i].json();
    return record_text(file);
}

std::string summary_file(const Fit& fit, std::size_t study) {
    return fit.studies().size() == 1 ? "summary.csv" : "summary-" + fit.studies()[study]->name + ".csv";
}

/// Adds a row for each of one study's comparisons, after some cells of its own.
void add_comparisons(Table& table, std::vector<Cell> first, std::span<const Comparison> comparisons) {
    const std::size_t own = first.size();
    for (const Comparison& comparison : comparisons) {
        first.resize(own);
        first.insert(first.end(), {comparison.data_set, comparison.measure->name, comparison.direction,
                                   comparison.compared(), comparison.r_squared(), comparison.rmse()});
        table.add_row(first);
    }
}

Table comparisons_after(std::vector<Column> columns) {
    columns.insert(columns.end(), {text_column("experiment"), text_column("data_set"), text_column("measure"),
                                   text_column("direction"), integer_column("points"),
                                   real_column("r_squared"), real_column("rmse")});
    return Table(columns);
}

Table final_table(const Fit& fit, const FitResult& result) {
    Table table = comparisons_after({});
    std::vector<Comparison> all;
    for (std::size_t study = 0; study < fit.studies().size(); ++study) {
        const std::vector<Comparison> own = final_comparisons(fit, result, study);
        add_comparisons(table, {fit.studies()[study]->name}, own);
        append(all, own);
    }
    add_accuracy_columns(table, all);
    return table;
}

Table held_out_table(const Fit& fit, const FitResult& result) {
    Table table = comparisons_after({integer_column("fold")});
    for (std::size_t fold = 0; fold < result.folds.size(); ++fold)
        for (std::size_t study = 0; study < fit.studies().size(); ++study)
            add_comparisons(table, {fold + 1, fit.studies()[study]->name},
                            result.folds[fold].comparisons[study]);
    return table;
}

Table fold_table(const FitResult& result) {
    Table table({integer_column("fold"), integer_column("points"), real_column("loss"),
                 real_column("loss_error"), text_column("held_out")});
    for (const FoldResult& fold : result.folds)
        table.add_row(
            {table.rows() + 1, fold.scores.points, fold.scores.loss, fold.scores.loss_error, fold.held_out});
    return table;
}

Table score_table(const FitResult& result) {
    Table table = result.statistics.criteria();
    if (result.folds.empty()) return table;
    const auto [loss, error] = held_out_loss(result);
    for (const auto& [name, value] : {std::pair("held_out_loss", loss), {"held_out_error", error}}) {
        Column column = real_column(name);
        column.numbers = {value};
        table.add_column(column);
    }
    return table;
}

Table settings_table(const Fit& fit, const FitResult& result) {
    Table table({text_column("experiment"), text_column("name"), text_column("value")});
    for (std::size_t study = 0; study < fit.studies().size(); ++study)
        for (const Setting& setting : result.final.runs[study].settings)
            table.add_row({fit.studies()[study]->name, setting.name, setting.value});
    return table;
}

Table participant_table(const Fit& fit, const FitResult& result) {
    std::vector columns{text_column("subject")};
    append(columns, FitStatistics().table().columns());
    append(columns, FitStatistics().criteria().without_rows().columns());
    Table table(columns);
    for (std::size_t i = 0; i < result.participants.size(); ++i) {
        const Table statistics = result.participants[i].table(), scores = result.participants[i].criteria();
        for (std::size_t row = 0; row < statistics.rows(); ++row) {
            std::vector<Cell> cells{fit.participants()[i].label};
            for (std::size_t c = 0; c < statistics.columns().size(); ++c)
                cells.push_back(statistics.cell(row, c));
            for (std::size_t c = 0; c < scores.columns().size(); ++c) cells.push_back(scores.cell(0, c));
            table.add_row(cells);
        }
    }
    return table;
}

} // namespace

FitTables fit_tables(const Fit& fit, const FitResult& result) {
    FitTables tables{{"parameters", result.statistics.table()},
                     {"rivals", result.statistics.rival_table()},
                     {"participants", participant_table(fit, result)},
                     {"scores", score_table(result)},
                     {"comparisons", final_table(fit, result)},
                     {"held_out", held_out_table(fit, result)},
                     {"folds", fold_table(result)},
                     {"settings", settings_table(fit, result)}};
    std::erase_if(tables, [](const auto& named) { return named.second.rows() == 0; });
    return tables;
}

std::vector<Diagnostic> fit_warnings(const Fit& fit, const FitResult& result) {
    std::vector<Diagnostic> warnings = fit.options().warnings;
    merge_warnings(warnings, fit.targets().notes());
    for (std::size_t study = 0; study < fit.studies().size(); ++study) {
        merge_warnings(warnings, fit.studies()[study]->warnings);
        merge_warnings(warnings, result.final.outcomes[study].warnings);
        if (const Study& own = *fit.studies()[study]; fit.subjects(study) < own.rotation)
            warnings.push_back(
                {Severity::warning,
                 fmt::format(
                     "{} has {} different sessions, and the search ran only the first {}; raise --subjects",
                     own.name, own.rotation, fit.subjects(study))});
        const Contender model = contender(fit, result, study);
        merge_warnings(warnings, comparison_warnings({&model, 1}, fit.studies()[study]->human));
    }
    for (const std::string& warning : result.statistics.warnings)
        warnings.push_back({Severity::warning, warning});
    for (std::size_t fold = 0; fold < result.folds.size(); ++fold)
        if (!result.folds[fold].finished)
            warnings.push_back(
                {Severity::warning,
                 fmt::format("the search of fold {} is unfinished, so its loss may be too high; raise "
                             "--evaluations",
                             fold + 1)});
    if (std::ranges::any_of(result.folds, [](const FoldResult& fold) { return !fold.refitted.empty(); }))
        warnings.push_back({Severity::warning, "an experiment that is held out whole has its own parameters "
                                               "fitted to it, so only the shared ones are tested"});
    if (std::isnan(result.statistics.scores.aic_error))
        warnings.push_back({Severity::warning, "the final run has too few people to tell its noise, which "
                                               "inflates the loss, AIC and BIC; raise --final-subjects"});
    const auto is_relabelled = [](const Participant& person) { return person.label != person.name; };
    if ((fit.options().per_participant || fit.options().hold_out.starts_with("people")) &&
        std::ranges::any_of(fit.participants(), is_relabelled))
        warnings.push_back({Severity::warning,
                            "a subject's name that is in several files counts as a different person in "
                            "each; if they are the same people, give --same-people"});
    const auto troubled = std::ranges::count_if(
        result.participants, [](const FitStatistics& own) { return !own.warnings.empty(); });
    if (troubled > 0)
        warnings.push_back(
            {Severity::warning, fmt::format("the fits of {} of the {} participants have warnings, "
                                            "which are in the report and fit.json",
                                            troubled, result.participants.size())});
    return warnings;
}

std::vector<std::string> fit_files(const Fit& fit) {
    std::vector<std::string> names{"fit.json", "parameters.csv", "report.html"};
    for (std::size_t study = 0; study < fit.studies().size(); ++study)
        names.push_back(summary_file(fit, study));
    return names;
}

void write_fit(OutputFolder& folder, const Fit& fit, const FitResult& result, const FitTables& tables) {
    for (const std::string name : {"parameters", "rivals", "participants", "folds", "held_out"}) {
        folder.supersede(name + ".csv");
        if (tables.contains(name)) folder.write(name + ".csv", to_csv(tables.at(name)));
    }
    folder.supersede("summary");
    for (std::size_t study = 0; study < fit.studies().size(); ++study)
        folder.write(summary_file(fit, study), to_csv(result.final.outcomes[study].summary.table()));
    folder.write("fit.json", fit_json(fit, result, fit_report(fit, result, tables).write(folder)));
}

} // namespace cogspan
