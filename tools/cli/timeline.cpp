#include "cli/timeline.hpp"

#include "lab/report/report.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan::cli {
namespace {

constexpr std::size_t most_spans = 3000;
constexpr double left_margin = 100;
constexpr double bar_height = 18;
constexpr double character_width = 6.2;
constexpr double slant = 0.71; // sin 45 degrees

double label_room(std::size_t characters) {
    return static_cast<double>(characters) * character_width * slant + 10;
}

std::string shortened(std::string_view text) {
    constexpr std::size_t longest = 32;
    const std::vector<std::string_view> all = characters(text);
    return all.size() <= longest ? std::string(text) : std::string(text.data(), all[longest].data()) + "…";
}

std::string time_axis(Time start, Time end, double pixels_per_ms, double bottom) {
    Time step = 1;
    for (int i = 0; static_cast<double>(step) * pixels_per_ms < 60; ++i)
        step = i % 3 == 1 ? step * 5 / 2 : step * 2;
    std::string svg = fmt::format("<text x=\"4\" y=\"{}\" font-size=\"13\">Time (s)</text>\n", bottom + 16);
    for (Time time = (start + step - 1) / step * step; time <= end; time += step)
        svg +=
            fmt::format("<path d=\"M{0:.1f} 0V{1:.1f}\" stroke=\"#ddd\"/><text x=\"{0:.1f}\" y=\"{2:.1f}\" "
                        "text-anchor=\"middle\" font-size=\"12\">{3}</text>\n",
                        left_margin + static_cast<double>(time - start) * pixels_per_ms, bottom, bottom + 16,
                        to_seconds(time));
    return svg;
}

} // namespace

Timeline::Timeline(Simulation& simulation) : simulation_(simulation), start_(simulation.now()), end_(start_) {
    listening_[0] = simulation.signals().traced.connect([this](const TraceEvent& event) { note(event); });
    listening_[1] = simulation.signals().event_done.connect([this] { poll(); });
    const Model& model = simulation.model();
    for (const ModuleDeclaration* module : model.catalogue) lanes_.push_back({module->name});
    for (std::size_t id = 0; id < model.buffers.size(); ++id)
        lanes_[model.buffers[id].module].buffers.push_back(id);
}

void Timeline::close(Lane& lane) {
    lane.open->end = simulation_.now();
    lane.spans.push_back(std::move(*lane.open));
    lane.open.reset();
    cut_short_ = ++span_count_ >= most_spans;
}

void Timeline::note(const TraceEvent& event) {
    const auto lane = std::ranges::find(lanes_, event.module, &Lane::module);
    if (cut_short_ || lane == lanes_.end()) return;
    end_ = event.time;
    const std::string detail = lower_case(event.detail);
    if (event.as<traced::ProductionSelected>()) lane->open = {event.time, event.time, detail};
    if (event.as<traced::ProductionFired>() && lane->open) close(*lane);

    if (lane->open && event.as<traced::Result>()) lane->open->label = detail;
    if (lane->open && event.as<traced::Failure>()) lane->open->label = "failure";
    // What fills a buffer without keeping its module busy is a span of no length.
    const auto* filled = event.as<traced::BufferSet>();
    if (!lane->open && filled != nullptr && (lane->spans.empty() || lane->spans.back().end != event.time)) {
        lane->open = {event.time, event.time, simulation_.model().buffers[filled->buffer].name()};
        close(*lane);
    }
}

void Timeline::poll() {
    for (Lane& lane : lanes_) {
        if (cut_short_ || lane.buffers.empty()) continue;
        const bool busy = std::ranges::any_of(
            lane.buffers, [&](BufferId id) { return simulation_.query(id, symbols::state, symbols::busy); });
        if (busy == lane.open.has_value()) continue;
        end_ = simulation_.now();
        if (busy)
            lane.open = {end_, end_, {}};
        else
            close(lane);
    }
}

std::string Timeline::lane_svg(const Lane& lane, Time start, Time end, double top, double pixels_per_ms,
                               const char* colour) {
    std::string svg =
        fmt::format("<text x=\"4\" y=\"{:.1f}\" font-size=\"13\" font-weight=\"bold\">{}</text>\n", top + 14,
                    escape_html(lane.module));
    double last_label = 0;
    const auto draw = [&](const Span& span, Time until) {
        const double x = left_margin + static_cast<double>(span.start - start) * pixels_per_ms;
        const double width = std::max(static_cast<double>(until - span.start) * pixels_per_ms, 3.0);
        svg += fmt::format(
            "<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{}\" fill=\"{}\" stroke=\"#fff\" "
            "stroke-width=\"0.6\"><title>{:.3f} to {:.3f} s {}</title></rect>\n",
            x, top, width, bar_height, colour, to_seconds(span.start), to_seconds(until),
            escape_html(span.label));
        const double middle = x + width / 2;
        if (span.label.empty() || middle - last_label < 13) return;
        last_label = middle;
        svg += fmt::format(
            "<text transform=\"translate({:.1f} {:.1f}) rotate(-45)\" font-size=\"11\">{}</text>\n", middle,
            top - 3, escape_html(shortened(span.label)));
    };
    for (const Span& span : lane.spans) draw(span, span.end);
    if (lane.open) draw(*lane.open, end);
    return svg;
}

std::string Timeline::svg() const {
    // Okabe and Ito's colours.
    constexpr const char* colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};
    const auto length = static_cast<double>(std::max<Time>(end_ - start_, 1));
    // Wide enough to label each 50 ms production, if that fits in 30,000 pixels.
    const double pixels_per_ms = std::clamp(0.3, 700 / length, 30'000 / length);

    std::string lanes;
    double bottom = 0;
    std::size_t drawn = 0;
    for (const Lane& lane : lanes_) {
        if (lane.spans.empty() && !lane.open) continue;
        std::size_t longest = lane.open ? shortened(lane.open->label).size() : 0;
        for (const Span& span : lane.spans) longest = std::max(longest, shortened(span.label).size());
        bottom += label_room(longest);
        lanes += lane_svg(lane, start_, end_, bottom, pixels_per_ms, colours[drawn++ % std::size(colours)]);
        bottom += bar_height + 4;
    }
    return fmt::format("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:.0f}\" height=\"{1:.0f}\" "
                       "viewBox=\"0 0 {0:.0f} {1:.0f}\" "
                       "font-family=\"sans-serif\">\n{2}{3}</svg>\n",
                       left_margin + length * pixels_per_ms + label_room(33), bottom + 24,
                       time_axis(start_, end_, pixels_per_ms, bottom), lanes);
}

} // namespace cogspan::cli
