#include "lab/report/report.hpp"

#include "lab/conditioning/curves.hpp"
#include "support/paths.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <functional>

namespace cogspan {
namespace {

// A figure with more than these cannot be read. The tables hold everything.
constexpr std::size_t most_panels = 12;
constexpr std::size_t most_probes = 24;
constexpr std::size_t most_curve_points = 200;
constexpr std::size_t most_error_bars = 60;

bool is_probe(const LearningCurve& curve) { return curve.type->outcome == Reinforcement::probe; }

Series::Point with_error(double x, const LearningCurve::Point& point) {
    return {x, point.response, point.response - point.se, point.response + point.se};
}

/// A long curve is drawn through evenly spaced presentations, the first and the last among them.
Series curve_series(const LearningCurve& curve, bool detailed) {
    const std::size_t count = curve.points.size();
    Series series{.name = curve.type->text(),
                  .style = detailed || count == 1 ? Series::Style::line_and_points : Series::Style::line};
    const std::size_t drawn = std::min(count, most_curve_points);
    for (std::size_t i = 0; i < drawn; ++i) {
        const LearningCurve::Point& point = curve.points[i == 0 ? 0 : i * (count - 1) / (drawn - 1)];
        series.points.push_back(with_error(point.trial, point));
    }
    return series;
}

Figure curves_figure(const ConditioningDesign& design, const std::string& learner,
                     std::span<const LearningCurve> curves) {
    Figure figure{.name = "curves-" + learner,
                  .caption =
                      fmt::format("Learning curves of {}: the mean response at each presentation of each "
                                  "trial type. Bars and bands show one standard error over runs, and dotted "
                                  "lines divide the phases.",
                                  learner),
                  .same_scales = true};
    if (design.groups.size() > most_panels)
        figure.caption += fmt::format(" Only the first {} groups are drawn.", most_panels);
    for (std::size_t group = 0; group < std::min(design.groups.size(), most_panels); ++group) {
        std::size_t trials = 0;
        Panel panel{design.groups[group].name, {"Trial"}, {"Response"}};
        for (const Phase& phase : design.groups[group].phases) {
            if (trials > 0) panel.dividers.push_back(trials + 0.5);
            trials += phase.trials();
        }
        for (const LearningCurve& curve : curves) {
            if (curve.group != group || (is_probe(curve) && curve.points.size() == 1)) continue;
            panel.series.push_back(curve_series(curve, trials <= most_error_bars));
        }
        if (!panel.series.empty()) figure.panels.push_back(std::move(panel));
    }
    return figure;
}

/// The groups lie along the axis, and each probe has a place of its own around its group's.
std::optional<Panel> probes_panel(const ConditioningDesign& design, const std::string& learner,
                                  std::vector<LearningCurve> curves) {
    std::erase_if(curves, std::not_fn(is_probe));
    if (curves.empty() || curves.size() > most_probes) return {};
    Panel panel{learner, {"Group"}, {"Response"}};
    const auto reaches_zero = [](const LearningCurve& curve) {
        return curve.points.back().response <= std::fmax(curve.points.back().se, 0);
    };
    if (std::ranges::none_of(curves, reaches_zero)) panel.y.low = 0;
    for (auto first = curves.begin(); first != curves.end();) {
        const auto last = std::find_if(first, curves.end(), [&](auto& c) { return c.group != first->group; });
        const bool one_phase = first->phase == (last - 1)->phase;
        for (auto curve = first; curve != last; ++curve) {
            const double x = panel.x.categories.size() + 0.6 * ((curve - first + 0.5) / (last - first) - 0.5);
            const std::string when = one_phase ? "" : fmt::format(" in phase {}", curve->phase + 1);
            panel.series.push_back(
                {curve->type->text() + when, {with_error(x, curve->points.back())}, Series::Style::points});
        }
        panel.x.categories.push_back(design.groups[first->group].name);
        first = last;
    }
    return panel;
}

Figure units_figure(const ConditioningResults& results) {
    constexpr std::pair<const char*, std::vector<double> UnitCourse::*> kinds[] = {
        {"Excitation, E", &UnitCourse::excitation},
        {"Inhibition, I", &UnitCourse::inhibition},
        {"Attention, A", &UnitCourse::attention}};
    Figure figure{.name = "units",
                  .caption =
                      "The network's units through single trials of the first run, as means over each "
                      "stimulus's elements. A title gives the group, phase and trial, and the trial type.",
                  .columns = 3};
    for (const auto& [place, type, courses] : results.recordings) {
        const std::string title = fmt::format("{}:{}:{}, {}", results.plan.design.groups[place.group].name,
                                              place.phase + 1, place.trial + 1, type.text());
        for (const auto& [label, values] : kinds) {
            Panel panel{title, {"Moment"}, {label, 0, 1}};
            for (const UnitCourse& course : courses) {
                Series series{.name = course.stimulus, .style = Series::Style::line};
                for (const double value : course.*values)
                    series.points.push_back({static_cast<double>(series.points.size()), value});
                panel.series.push_back(std::move(series));
            }
            figure.panels.push_back(std::move(panel));
        }
    }
    return figure;
}

void describe_plan(Report& report, const ConditioningPlan& plan) {
    report.heading("Design");
    report.code(plan.design.source.text);
    std::string text = fmt::format("Runs of each group: {}. Seed: {}.", plan.runs, plan.seed);
    for (const Setting& setting : plan.settings)
        text += fmt::format(" {} is set to {}.", setting.name, setting.value);
    report.paragraph(text);
    text.clear();
    for (const LearnerDeclaration* learner : plan.learners)
        text += fmt::format("The response of {} is {}. ", learner->name, learner->response);
    report.paragraph(
        text +
        "Learners have scales of their own, so compare the patterns of their responses, not the sizes.");
}

} // namespace

Report conditioning_report(const ConditioningResults& results) {
    const ConditioningPlan& plan = results.plan;
    Report report("Conditioning: " + file_name(plan.design.source.name));
    report.warnings(results.warnings);
    describe_plan(report, plan);

    report.heading("Learning curves");
    Figure probes{.name = "probes",
                  .caption =
                      "The mean response to each probe, at its last presentation in the phase, with one "
                      "standard error over runs."};
    for (std::size_t learner = 0; learner < plan.learners.size(); ++learner) {
        const std::vector<LearningCurve> curves = learning_curves(results, learner);
        report.figure(curves_figure(plan.design, plan.learners[learner]->name, curves));
        if (auto panel = probes_panel(plan.design, plan.learners[learner]->name, curves))
            probes.panels.push_back(std::move(*panel));
    }

    report.heading("Probes and final responses");
    report.figure(std::move(probes));
    report.paragraph("The mean response at the last presentation of each trial type:");
    report.table(final_responses(results));

    if (!results.recordings.empty()) {
        report.heading("Within a trial");
        report.figure(units_figure(results));
    }
    return report;
}

} // namespace cogspan
