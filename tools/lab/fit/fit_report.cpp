#include "lab/fit/fit_results.hpp"
#include "lab/measures/comparison_report.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace cogspan {
namespace {

std::string axis_label(const FreeParameters::Parameter& parameter) {
    return parameter.label + (parameter.unit.empty() ? "" : " (" + parameter.unit + ")");
}

/// A panel for each parameter: the participants in the order of their estimates, against everybody's.
Figure participant_figure(const Fit& fit, const FitResult& result) {
    Figure figure{.name = "participants",
                  .caption =
                      "Each participant's estimate with its 95% interval. The dashed line is the fit to "
                      "all the data."};
    for (std::size_t i = 0; i < fit.parameters().list().size(); ++i) {
        Series people{.name = "participant", .style = Series::Style::points};
        for (const FitStatistics& statistics : result.participants)
            if (!statistics.parameters.empty()) {
                const ParameterEstimate& estimate = statistics.parameters[i];
                people.points.push_back({0, estimate.estimate, estimate.low, estimate.high});
            }
        std::ranges::stable_sort(people.points, {}, &Series::Point::y);
        double rank = 0;
        for (Series::Point& point : people.points) point.x = ++rank;
        const double pooled = result.statistics.parameters[i].estimate;
        const Series all{"all", {{0, pooled}, {rank + 1, pooled}}, Series::Style::line, true};
        figure.panels.push_back({.x = {"Participant (rank)"},
                                 .y = {axis_label(fit.parameters().list()[i])},
                                 .series = {people, all}});
    }
    return figure;
}

/// The height is the profile's statistic z: the root of the rise, scaled so that the interval ends at 1.96.
Figure profile_figure(const Fit& fit, const FitResult& result) {
    constexpr double interval_z = 1.96, highest_z = 8;
    Figure figure{.name = "profiles",
                  .caption =
                      "The loss along each parameter, with the others refitted. Its rise above the least "
                      "is shown as a distance in standard errors, up to 8. The 95% interval takes in "
                      "all that lies under the dashed line, and the dotted lines are its ends."};
    for (std::size_t i = 0; i < result.profiles.size(); ++i) {
        const FreeParameters::Parameter& parameter = fit.parameters().list()[i];
        const UnitEstimate& own = result.profiles[i];
        Series loss{.name = "loss", .style = Series::Style::line};
        Series::Point last{0, no_value};
        for (const auto& [place, rise] : own.profile) {
            const Series::Point next{parameter.value(place),
                                     interval_z * std::sqrt(std::max(rise, 0.0) / own.threshold)};
            if ((last.y - highest_z) * (next.y - highest_z) < 0)
                loss.points.push_back(
                    {std::lerp(last.x, next.x, (highest_z - last.y) / (next.y - last.y)), highest_z});
            loss.points.push_back({next.x, next.y > highest_z ? no_value : next.y});
            last = next;
        }
        const Series limit{"95% limit",
                           {{parameter.low, interval_z}, {parameter.high, interval_z}},
                           Series::Style::line,
                           true};
        figure.panels.push_back({.x = {axis_label(parameter)},
                                 .y = {"Rise of the loss (z)", 0, highest_z},
                                 .series = {loss, limit},
                                 .dividers = {parameter.value(own.low), parameter.value(own.high)}});
    }
    return figure;
}

Table profile_table(const Fit& fit, const FitResult& result) {
    Table table({text_column("parameter"), real_column("value", 4), real_column("loss_rise"),
                 real_column("threshold")});
    for (std::size_t i = 0; i < result.profiles.size(); ++i) {
        const FreeParameters::Parameter& parameter = fit.parameters().list()[i];
        for (const auto& [place, rise] : result.profiles[i].profile)
            table.add_row({parameter.label, parameter.value(place), rise, result.profiles[i].threshold});
    }
    return table;
}

void report_participants(Report& report, const Fit& fit, const FitResult& result, const Table& table) {
    report.heading("Participants");
    report.figure(participant_figure(fit, result));
    report.table(table, "Every participant's estimates");
    std::vector<std::string> warnings;
    for (std::size_t i = 0; i < result.participants.size(); ++i)
        for (const std::string& warning : result.participants[i].warnings)
            warnings.push_back(fit.participants()[i].label + ": " + warning);
    report.list(warnings);
}

} // namespace

Report fit_report(const Fit& fit, const FitResult& result, const FitTables& tables) {
    std::string names;
    for (const auto& study : fit.studies()) names += (names.empty() ? "" : ", ") + study->name;
    Report report("Fit of " + names, fit.options().jobs);
    report.warnings(fit_warnings(fit, result));
    report.heading("Estimates");
    report.paragraph(
        fmt::format("Low and high are the ends of a 95% interval, which takes in the Monte Carlo error. "
                    "The objective was {}, with {} evaluations from seed {}.",
                    criterion_names()[static_cast<int>(fit.options().loss.criterion)],
                    result.statistics.evaluations, fit.seed()));
    report.table(tables.at("parameters"));
    if (tables.contains("rivals")) {
        report.paragraph("These values fit about as well. Each has the interval of its own neighbourhood.");
        report.table(tables.at("rivals"));
    }
    report.figure(profile_figure(fit, result));
    report.table(profile_table(fit, result), "The loss along each parameter, in its own unit");
    report.paragraph(
        "The scores and figures below come from a seed that the search did not use. Each error is "
        "the simulation's.");
    report.table(tables.at("scores"));
    if (tables.contains("folds")) {
        report.heading("What was held out");
        report.paragraph("Each fold was fitted to the rest of the data, and scored on what it held out. An "
                         "experiment that was held out whole had its own parameters fitted to it.");
        report.table(tables.at("folds"));
        report.table(tables.at("held_out"));
    }
    if (tables.contains("participants")) report_participants(report, fit, result, tables.at("participants"));
    for (std::size_t study = 0; study < fit.studies().size(); ++study) {
        const std::vector<HumanData>& human = fit.studies()[study]->human;
        if (fit.studies().size() > 1) report.heading("Experiment " + fit.studies()[study]->name);
        const Contender model("model", result.final.outcomes[study].summary, human);
        report_comparison(report, {&model, 1}, human);
    }
    return report;
}

} // namespace cogspan
