#include "cli/run_report.hpp"

#include "cli/console.hpp"
#include "kernel/files.hpp"
#include "lab/links/export.hpp"
#include "lab/report/report.hpp"
#include "support/text.hpp"

#include <fmt/core.h>
#include <map>
#include <numeric>
#include <set>

namespace cogspan::cli {
namespace {

/// Puts the chunks along an axis, and returns their positions.
std::vector<double> lay_out(const std::set<std::string>& chunks, Axis& axis) {
    std::ranges::transform(chunks, std::back_inserter(axis.categories), lower_case);
    std::vector<double> positions(chunks.size());
    std::iota(positions.begin(), positions.end(), 0);
    return positions;
}

/// A heat map of the chunks that the strongest links join. `rows` has the strongest first.
Panel link_panel(const std::string& buffer, const Table& links, std::span<const std::size_t> rows) {
    constexpr std::size_t most_chunks = 16;
    const std::vector<std::string>&from = links.column("source").texts, &to = links.column("target").texts;
    std::set<std::string> sources, targets;
    for (const std::size_t row : rows) {
        if (sources.size() == most_chunks || targets.size() == most_chunks) break;
        sources.insert(from[row]);
        targets.insert(to[row]);
    }
    Panel panel{.title = fmt::format("Sources in {} buffer", buffer == "any" ? buffer : "the " + buffer),
                .x = {"Target"},
                .y = {"Source"}};
    HeatMap map{lay_out(targets, panel.x), lay_out(sources, panel.y),
                std::vector(sources.size() * targets.size(), no_value), "Strength"};
    for (const std::size_t row : rows) {
        const auto source = sources.find(from[row]), target = targets.find(to[row]);
        if (source != sources.end() && target != targets.end())
            map.values[std::distance(sources.begin(), source) * targets.size() +
                       std::distance(targets.begin(), target)] = links.column("strength").numbers[row];
    }
    panel.heat_map = std::move(map);
    return panel;
}

void report_links(Report& report, const Table& links) {
    std::vector<std::size_t> rows(links.rows());
    std::iota(rows.begin(), rows.end(), 0);
    std::ranges::stable_sort(rows, std::greater(),
                             [&strengths = links.column("strength").numbers](std::size_t row) {
                                 return std::abs(strengths[row]);
                             });
    Table table = links.without_rows();
    std::map<std::string, std::vector<std::size_t>> by_buffer;
    for (const std::size_t row : rows) {
        const std::string buffer(links.cell(row, 0).text.empty() ? "any" : links.cell(row, 0).text);
        table.add_row({buffer, links.cell(row, 1), links.cell(row, 2), links.cell(row, 3), links.cell(row, 4),
                       links.cell(row, 5)});
        by_buffer[buffer].push_back(row);
    }
    for (const auto& [buffer, own] : by_buffer)
        report.figure({.name = "links-" + buffer,
                       .caption = "Strengths of association at the end of the run, among the chunks with the "
                                  "strongest links. A blank cell has no link.",
                       .panels = {link_panel(buffer, links, own)}});
    report.table(table, fmt::format("All {} links, the strongest first", links.rows()));
}

/// Each panel has a scale of its own, since the size of a region's response is a free parameter.
void report_bold(Report& report, const Table& bold) {
    Figure figure{.name = "bold",
                  .caption = "The predicted BOLD response of each module that was used, in arbitrary units.",
                  .columns = 3};
    const std::vector<double>& times = bold.column("time").numbers;
    for (const Column& column : std::span(bold.columns()).subspan(1)) {
        if (std::ranges::all_of(column.numbers, [](double y) { return y == 0; })) continue;
        Series curve{.style = Series::Style::line};
        for (std::size_t row = 0; row < times.size(); ++row)
            curve.points.push_back({times[row], column.numbers[row]});
        figure.panels.push_back({column.name, {"Time (s)"}, {"Response"}, {curve}});
    }
    report.heading("BOLD response");
    if (!figure.panels.empty()) report.figure(std::move(figure));
    report.table(bold, fmt::format("All {} scans", bold.rows()));
}

} // namespace

void require_place_for_report(const std::string& path) {
    require_replaceable(path, "a report of a run", [](std::string_view text) {
        constexpr std::string_view marks[] = {"<title>A run of ", "<h2>Timeline</h2>", "Made by cogspan"};
        return std::ranges::all_of(marks,
                                   [&](auto mark) { return text.find(mark) != std::string_view::npos; });
    });
}

std::string run_report(const Simulation& simulation, std::string_view description,
                       std::span<const Diagnostic> warnings, const Timeline& timeline, const Table& bold) {
    Report report("A run of " + simulation.model().name);
    report.paragraph(description);
    report.warnings(warnings);
    report.heading("Timeline");
    report.drawing(
        timeline.svg(),
        fmt::format("When each module was busy. A production runs from its selection to its firing, and a "
                    "thin mark is a buffer filled in no time. Point at a bar for its times.{}",
                    timeline.cut_short() ? " Only the start of the run is shown." : ""));
    if (bold.rows() != 0) report_bold(report, bold);
    report.heading(fmt::format("Links (:association {})", simulation.parameters().text(":association")));
    if (const Table links = links_table(simulation); links.rows() == 0)
        report.paragraph("There are none.");
    else
        report_links(report, links);

    std::vector<Diagnostic> notes;
    std::string page = report.page(notes);
    print_diagnostics(notes);
    return page;
}

} // namespace cogspan::cli
