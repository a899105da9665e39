#include "cli/run_report.hpp"

#include "cli/console.hpp"
#include "kernel/files.hpp"
#include "lab/report/report.hpp"
#include "support/text.hpp"

#include <fmt/core.h>
#include <map>

namespace cogspan::cli {
namespace {

std::string link_owner(const Spreading::Link& link, const Model& model) {
    return link.buffer == Spreading::Link::any_buffer ? "any" : model.buffers[link.buffer].name();
}

/// Numbers the chunks along an axis, and returns their positions.
std::vector<double> lay_out(std::map<Symbol, std::size_t>& places, Axis& axis, const Names& names) {
    std::vector<double> positions;
    for (auto& [chunk, place] : places) {
        place = positions.size();
        positions.push_back(static_cast<double>(place));
        axis.categories.push_back(lower_case(names.text(chunk)));
    }
    return positions;
}

/// A heat map of the chunks that the strongest links join. `links` has the strongest first.
Panel link_panel(const std::string& buffer, std::span<const Spreading::Link> links, const Names& names) {
    constexpr std::size_t most_chunks = 16;
    std::map<Symbol, std::size_t> sources;
    std::map<Symbol, std::size_t> targets;
    for (const Spreading::Link& link : links) {
        if (sources.size() == most_chunks || targets.size() == most_chunks) break;
        sources.try_emplace(link.source);
        targets.try_emplace(link.target);
    }

    Panel panel{.title = fmt::format("Sources in {} buffer", buffer == "any" ? buffer : "the " + buffer),
                .x = {"Target"},
                .y = {"Source"}};
    HeatMap map{lay_out(targets, panel.x, names), lay_out(sources, panel.y, names),
                std::vector(sources.size() * targets.size(), no_value), "Strength"};
    for (const Spreading::Link& link : links)
        if (sources.contains(link.source) && targets.contains(link.target))
            map.values[sources[link.source] * targets.size() + targets[link.target]] = link.strength;
    panel.heat_map = std::move(map);
    return panel;
}

void report_links(Report& report, const Simulation& simulation, std::vector<Spreading::Link> links) {
    std::ranges::stable_sort(links, std::greater(),
                             [](const Spreading::Link& link) { return std::abs(link.strength); });
    Table table(
        {text_column("buffer"), text_column("source"), text_column("target"), real_column("strength")});
    std::map<std::string, std::vector<Spreading::Link>> by_buffer;
    for (const Spreading::Link& link : links) {
        const std::string buffer = link_owner(link, simulation.model());
        table.add_row({buffer, simulation.names().text(link.source), simulation.names().text(link.target),
                       link.strength});
        by_buffer[buffer].push_back(link);
    }
    for (const auto& [buffer, own] : by_buffer)
        report.figure({.name = "links-" + buffer,
                       .caption = "Strengths of association at the end of the run, among the chunks with the "
                                  "strongest links. A blank cell has no link.",
                       .panels = {link_panel(buffer, own, simulation.names())}});
    report.table(table, fmt::format("All {} links, the strongest first", links.size()));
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
                       std::span<const Diagnostic> warnings, const Timeline& timeline,
                       std::vector<Spreading::Link> links) {
    Report report("A run of " + simulation.model().name);
    report.paragraph(description);
    report.warnings(warnings);
    report.heading("Timeline");
    report.drawing(
        timeline.svg(),
        fmt::format("When each module was busy. A production runs from its selection to its firing, and a "
                    "thin mark is a buffer filled in no time. Point at a bar for its times.{}",
                    timeline.cut_short() ? " Only the start of the run is shown." : ""));
    report.heading(fmt::format("Links (:association {})", simulation.parameters().text(":association")));
    if (links.empty())
        report.paragraph("There are none.");
    else
        report_links(report, simulation, std::move(links));

    std::vector<Diagnostic> notes;
    std::string page = report.page(notes);
    print_diagnostics(notes);
    return page;
}

} // namespace cogspan::cli
