#include "lab/report/figure.hpp"

#include "lab/report/gnuplot.hpp"
#include "lab/report/scale.hpp"
#include "support/diagnostics.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

namespace cogspan {
namespace {

/// How a series is drawn. The symbols are gnuplot's numbers.
struct Pen {
    std::string_view colour;
    int symbol = 7;
};

/// In pixels, from the bottom left.
struct Frame {
    double left = 0;
    double bottom = 0;
    double width = 0;
    double height = 0;
};

constexpr std::array<std::string_view, 13> viridis{"#440154", "#481f70", "#443983", "#3b528b", "#31688e",
                                                   "#287c8e", "#21918c", "#20a486", "#35b779", "#5ec962",
                                                   "#90d743", "#c8e020", "#fde725"};

bool has_line(const Series& series) { return series.style != Series::Style::points; }
bool has_symbols(const Series& series) { return series.style != Series::Style::line; }

/// The borders of cells with these centres.
std::vector<double> cell_edges(const std::vector<double>& centres) {
    if (centres.empty()) return {};
    if (centres.size() == 1) return {centres[0] - 0.5, centres[0] + 0.5};
    std::vector<double> edges{centres[0] - (centres[1] - centres[0]) / 2};
    for (std::size_t i = 1; i < centres.size(); ++i) edges.push_back((centres[i - 1] + centres[i]) / 2);
    edges.push_back(2 * centres.back() - edges.back());
    return edges;
}

void include_panel(Extent& x, Extent& y, const Panel& panel) {
    for (const Series& series : panel.series) {
        for (const Series::Point& point : series.points) {
            x.include(point.x);
            for (const double value : {point.y, point.low, point.high}) y.include(value);
        }
    }
    if (!panel.heat_map) return;
    for (const double edge : cell_edges(panel.heat_map->x)) x.include(edge);
    for (const double edge : cell_edges(panel.heat_map->y)) y.include(edge);
}

std::size_t longest_label(const Axis& axis) {
    std::size_t longest = 0;
    for (const std::string& label : axis.categories) longest = std::max(longest, character_count(label));
    return std::min<std::size_t>(longest, 40);
}

class Drawing {
public:
    explicit Drawing(const Figure& figure) : figure_(figure) {
        lay_out_panels();
        lay_out_legend();
        script_.line("set terminal svg size {},{} dynamic noenhanced font 'Arial,13' background '#ffffff'",
                     width_, height_);
        script_.line("set encoding utf8; unset key;  set errorbars 0.6 lw 1");
        script_.line("set border 3 back; set cbtics scale 0;  set multiplot");
        // Each error bar blanks a disc of this size, and gnuplot 5.4 takes 0 for the default.
        script_.line("set pointintervalbox 0.01");
        draw_legend();
        for (std::size_t i = 0; i < figure.panels.size(); ++i) draw_panel(figure.panels[i], frame(i));
        script_.line("unset multiplot");
    }

    const GnuplotScript& script() const { return script_; }

private:
    static constexpr double character_width = 7.2;
    static constexpr double legend_row = 22;

    struct LegendEntry {
        const Series* series = nullptr;
        double x = 0;
        double depth = 0; ///< below the top
    };

    bool slanted(const Axis& x) const {
        return character_width * (longest_label(x) + 1) * x.categories.size() > plot_width_;
    }

    void lay_out_panels() {
        const std::size_t count = figure_.panels.size();
        const std::size_t fitting = count <= 3 ? count : count == 4 ? 2 : count <= 9 ? 3 : 4;
        columns_ = figure_.columns != 0 ? std::min(figure_.columns, count) : fitting;
        plot_width_ = columns_ == 1 ? 440 : columns_ == 2 ? 320 : 220;
        plot_height_ = count == 1 ? 280 : columns_ <= 2 ? 220 : 170;
        for (const Panel& panel : figure_.panels) {
            const std::size_t digits = scales(panel).second.label_width() + (panel.heat_map ? 1 : 0);
            // Words can be much wider than as many digits.
            left_ = std::max(left_,
                             44 + character_width * std::max<double>(digits, 1.25 * longest_label(panel.y)));
            if (panel.heat_map) right_ = 115;
            if (slanted(panel.x)) below_ = std::max(below_, 55 + 5.2 * longest_label(panel.x));
        }
        width_ = std::ceil(columns_ * (left_ + plot_width_ + right_));
        const std::size_t rows = (count + columns_ - 1) / columns_;
        height_ = std::ceil(rows * (below_ + plot_height_ + above_));
    }

    void lay_out_legend() {
        double x = left_;
        for (const Panel& panel : figure_.panels) {
            for (const Series& series : panel.series) {
                if (series.name.empty() || entry_of(series) != legend_.end()) continue;
                const double width = 54 + character_width * character_count(series.name);
                if (legend_.empty() || x + width > width_) {
                    x = left_;
                    legend_height_ += legend_row;
                }
                legend_.push_back({&series, x, legend_height_ - 6});
                x += width;
            }
        }
        height_ += legend_height_;
    }

    Frame frame(std::size_t panel) const {
        const std::size_t row = panel / columns_;
        return {left_ + panel % columns_ * (left_ + plot_width_ + right_),
                height_ - legend_height_ - (row + 1) * (below_ + plot_height_ + above_) + below_, plot_width_,
                plot_height_};
    }

    std::string screen(double x, double y) const {
        return fmt::format("screen {}, screen {}", x / width_, y / height_);
    }

    std::vector<LegendEntry>::const_iterator entry_of(const Series& series) const {
        return std::ranges::find(legend_, series.name, [](const LegendEntry& e) { return e.series->name; });
    }

    Pen pen(const Series& series) const {
        // Okabe and Ito's, less the yellow, which is faint on white. Open symbols leave people's in view.
        constexpr std::array colours{"#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"};
        static_assert(colours.size() == colour_count);
        constexpr std::array open{4, 8, 12, 10, 6, 14, 2};
        constexpr std::array filled{7, 5, 9, 13, 11};
        if (series.name.empty()) return {series.black ? "#000000" : "#888888"};
        const std::size_t rank = std::count_if(legend_.begin(), entry_of(series), [&](const LegendEntry& e) {
            return e.series->black == series.black;
        });
        if (series.black) return {"#000000", filled[rank % filled.size()]};
        // The last shade is too faint for a line.
        if (!std::isnan(series.shade))
            return {viridis[std::lround(series.shade * (viridis.size() - 2))], open[rank % open.size()]};
        return {colours[rank % colours.size()], open[rank % open.size()]};
    }

    std::string stroke(const Series& series) const {
        return fmt::format("lc rgb '{}' lw 1.6 dt {}", pen(series).colour, series.dashed ? "(5,4)" : "solid");
    }
    std::string symbol(const Series& series) const {
        return fmt::format("lc rgb '{}' pt {} ps {}", pen(series).colour, pen(series).symbol,
                           series.points.size() > 60 ? 0.4 : 0.68);
    }

    void draw_legend() {
        for (const auto& [series, x, depth] : legend_) {
            const double y = height_ - depth;
            if (has_line(*series))
                script_.line("set arrow from {} to {} nohead {}", screen(x, y), screen(x + 28, y),
                             stroke(*series));
            if (has_symbols(*series))
                script_.line("set label '' at {} point {}", screen(x + 14, y), symbol(*series));
            script_.line("set label {} at {} left", script_.quoted(series->name), screen(x + 35, y));
        }
    }

    /// With `cells`, the ticks are at those places.
    void draw_axis(std::string_view name, const Axis& axis, const Scale& scale,
                   std::span<const double> cells) {
        script_.line("set {}range [{}:{}]", name, scale.low, scale.high);
        script_.line(
            "unset {0}tics; set {0}tics out nomirror scale 0.4 norotate offset 0,{1} {2} format '{3}'", name,
            name == "x" ? 0.35 : 0, scale.step, scale.format());
        if (axis.categories.empty()) {
            const auto is_round = [](double cell) {
                return fmt::format("{:.3g}", cell) == fmt::format("{:.6g}", cell);
            };
            if (!cells.empty() && cells.size() <= 6 && std::ranges::all_of(cells, is_round))
                script_.line("set {}tics format '%.4g' ({})", name, fmt::join(cells, ", "));
            return;
        }
        std::string labels;
        for (std::size_t i = 0; i < axis.categories.size(); ++i)
            labels += fmt::format("{}{} {}", i == 0 ? "" : ", ", script_.quoted(axis.categories[i]), i);
        script_.line("set {}tics {} ({})", name, name == "x" && slanted(axis) ? "rotate by 45 right" : "",
                     labels);
    }

    std::pair<Scale, Scale> scales(const Panel& panel) const {
        Extent x;
        Extent y;
        include_panel(x, y, panel);
        if (figure_.same_y) {
            Extent unused;
            for (const Panel& other : figure_.panels) include_panel(unused, y, other);
        }
        if (panel.heat_map) return {tight_scale(panel.x, x), tight_scale(panel.y, y)};
        return {thinned(padded_scale(panel.x, x), plot_width_ / character_width), rounded_scale(panel.y, y)};
    }

    void draw_frame(const Panel& panel, const Frame& frame) {
        const auto [x_scale, y_scale] = scales(panel);
        const auto [left, bottom, width, height] = frame;
        script_.line("set margins at screen {}, at screen {}, at screen {}, at screen {}", left / width_,
                     (left + width) / width_, bottom / height_, (bottom + height) / height_);
        const HeatMap none;
        const HeatMap& map = panel.heat_map ? *panel.heat_map : none;
        draw_axis("x", panel.x, x_scale, map.x);
        draw_axis("y", panel.y, y_scale, map.y);
        for (const double x : panel.dividers)
            if (x > x_scale.low && x < x_scale.high)
                script_.line("set arrow from {0}, graph 0 to {0}, graph 1 nohead lc rgb '#888888' dt (1,3)",
                             x);
        script_.line("set label {} at {} center font 'Arial bold,13'", script_.quoted(panel.title),
                     screen(left + width / 2, bottom + height + 15));
        script_.line("set label {} at {} center", script_.quoted(panel.x.label),
                     screen(left + width / 2, bottom - below_ + 17));
        script_.line("set label {} at {} center rotate by 90", script_.quoted(panel.y.label),
                     screen(left - left_ + 14, bottom + height / 2));
    }

    /// Starts a block of data, and returns its name.
    std::string open_data() {
        script_.line("$d{} << END", ++blocks_);
        return fmt::format("$d{}", blocks_);
    }

    void draw_heat_map(const HeatMap& map, const Frame& frame, std::vector<std::string>& plots) {
        Extent values;
        for (const double value : map.values) values.include(value);
        if (std::isnan(values.low)) return;
        const Scale scale = tight_scale({}, values);
        std::vector<std::string> stops;
        stops.reserve(std::size(viridis));
        for (const std::string_view colour : viridis)
            stops.push_back(fmt::format("{} '{}'", stops.size(), colour));
        script_.line("set palette defined ({}) maxcolors 128", fmt::join(stops, ", "));
        script_.line("set cbrange [{}:{}]; set cbtics {} format '{}'", scale.low, scale.high, scale.step,
                     scale.format());
        script_.line("set colorbox vertical user origin {} size {}",
                     screen(frame.left + frame.width + 10, frame.bottom), screen(12, frame.height));
        script_.line("set label {} at {} center rotate by 90", script_.quoted(map.label),
                     screen(frame.left + frame.width + 96, frame.bottom + frame.height / 2));
        const std::vector<double> x = cell_edges(map.x);
        const std::vector<double> y = cell_edges(map.y);
        const std::string data = open_data();
        for (std::size_t j = 0; j < map.y.size(); ++j)
            for (std::size_t i = 0; i < map.x.size(); ++i)
                if (const double value = map.values.at(j * map.x.size() + i); std::isfinite(value))
                    script_.line("{} {} {} {} {} {} {}", map.x[i], map.y[j], x[i], x[i + 1], y[j], y[j + 1],
                                 value);
        script_.line("END");
        plots.push_back(data + " using 1:2:3:4:5:6:7 with boxxyerror lw 0.6 lc palette fs solid border");
    }

    void draw_series(const Series& series, std::vector<std::string>& plots) {
        const auto drawn = [](const Series::Point& p) { return std::isfinite(p.x) && std::isfinite(p.y); };
        const auto barred = [&](const Series::Point& p) { return drawn(p) && std::isfinite(p.high - p.low); };
        if (std::ranges::none_of(series.points, drawn)) return;
        const std::string data = open_data();
        for (const Series::Point& p : series.points) {
            if (barred(p))
                script_.line("{} {} {} {}", p.x, p.y, p.low, p.high);
            else if (drawn(p))
                script_.line("{} {} NaN NaN", p.x, p.y);
            else
                script_.line("");
        }
        script_.line("END");
        // Bars on a curve of many points would run together, so a plain line gets a band.
        if (std::ranges::any_of(series.points, barred))
            plots.push_back(fmt::format("{} using {} lc rgb '{}'", data,
                                        has_symbols(series)
                                            ? "1:2:3:4 with yerrorbars pt -1 lw 1"
                                            : "1:3:4 with filledcurves fs transparent solid 0.2 noborder",
                                        pen(series).colour));
        if (has_line(series)) plots.push_back(data + " using 1:2 with lines " + stroke(series));
        if (has_symbols(series) || series.points.size() == 1)
            plots.push_back(data + " using 1:2 with points " + symbol(series));
    }

    void draw_panel(const Panel& panel, const Frame& frame) {
        draw_frame(panel, frame);
        std::vector<std::string> plots;
        if (panel.heat_map) draw_heat_map(*panel.heat_map, frame, plots);
        for (const Series& series : panel.series) draw_series(series, plots);
        std::string command = "plot NaN";
        for (const std::string& plot : plots) command += ", " + plot;
        script_.line("{}", command);
        script_.line("unset label; unset arrow");
    }

    const Figure& figure_;
    GnuplotScript script_;
    std::vector<LegendEntry> legend_;
    std::size_t columns_ = 1;
    std::size_t blocks_ = 0;
    double width_ = 0;
    double height_ = 0;
    double legend_height_ = 0;
    double plot_width_ = 0;
    double plot_height_ = 0;
    double left_ = 68; ///< the margins of each plot
    double right_ = 14;
    double below_ = 54;
    double above_ = 34;
};

/// gnuplot gives each curve a title such as "gnuplot_plot_3", which a browser would show as a tooltip.
void remove_titles(std::string& svg) {
    std::string kept;
    std::size_t from = 0;
    for (std::size_t at = 0; (at = svg.find("<title>", from)) != std::string::npos;) {
        kept.append(svg, from, at - from);
        from = svg.find('>', svg.find("</title", at)) + 1;
        if (from == 0) throw InputError("gnuplot's drawing is not as expected");
    }
    svg = kept.append(svg, from);
}

} // namespace

std::optional<std::string> to_svg(const Figure& figure) {
    if (figure.panels.empty()) throw std::logic_error("a figure has no panels");
    std::optional<std::string> svg = Drawing(figure).script().run();
    if (!svg) return {};
    remove_titles(*svg);
    // gnuplot gives open symbols a hairline, whatever their line width.
    boost::replace_all(*svg, "stroke-width='0.205'", "stroke-width='0.34'");
    boost::replace_all(*svg, "font-family=\"Arial\"", "font-family=\"Arial, Helvetica, sans-serif\"");
    return svg;
}

} // namespace cogspan
