#include "lab/report/figure.hpp"

#include "support/csv.hpp"
#include "support/ranges.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>

namespace cogspan {
namespace {

constexpr std::string_view preamble =
    R"(# Run "gnuplot {0}.gp" in this folder to draw the SVG and the PDF again.
name = "{0}"; width = {1:.1f}; height = {2:.1f}  # in millimetres
font = "Arial"; points = 8
table = name.".csv"  # "every ::0::5" takes the first six rows under its header
gaps(field) = strcol(field) eq "" ? NaN : column(field)  # an empty cell breaks the line

do for [format in "svg pdf"] {{
reset; set encoding utf8; set datafile separator comma; set datafile columnheaders
if (format eq "svg") {{  # in pixels, 96 to the inch
  set terminal svg size width*96/25.4, height*96/25.4 font sprintf("%s,%f", font, points*96/72.) \
    noenhanced background "white"; set pointsize 0.75; set ylabel offset 1,0
}} else {{
  set terminal pdfcairo size width/10 cm, height/10 cm font sprintf("%s,%f", font, points) \
    noenhanced fontscale 0.75 linewidth 1.5 dashlength 2; set pointsize 0.6; set ylabel offset 0.3,0
}}
set output name.".".format
set border 3 linewidth 0.8; set tics out nomirror scale 0.5; set format "%g"; unset key
set title offset 0,-0.55; set xtics offset 0,0.3; set xlabel offset 0,0.8
set errorbars 0.5 linewidth 0.7 dashtype solid; set pointintervalbox 0.01)";

/// A user's text as a gnuplot string that shows just that text.
std::string literal(const std::string& text) {
    std::string valid = printable(boost::locale::conv::utf_to_utf<char>(text));
    // gnuplot would pass these two to an SVG as markup, so an invisible character parts them.
    boost::replace_all(valid, "&#", "&\u2060#");
    boost::replace_all(valid, "]]>", "]]\u2060>");
    std::string out = "\"";
    for (const char c : valid)
        out +=
            c == '"' || c == '\\' || c == '`' || c == '@' ? fmt::format("\\{:04o}", +c) : std::string(1, c);
    return out + '"';
}

/// Of the longest text at 8 points, in millimetres. In an SVG, gnuplot allows it a fifth more.
double length(const std::vector<std::string>& texts) {
    std::size_t longest = 0;
    for (const std::string& text : texts) longest = std::max(longest, character_count(text));
    return 1.7 * std::min<std::size_t>(longest, 80);
}

/// How many panels go in a row, and how large they are. Lengths are in millimetres.
struct Page {
    Page(const Figure& figure, double width) {
        double least_width = 25;
        double categories = 0;
        double longest = 0;
        for (const Panel& panel : figure.panels) {
            longest = std::max(longest, length(panel.x.categories));
            categories = std::max(categories, (longest + 2) * panel.x.categories.size());
            least_width = std::max({least_width, length({panel.title, panel.x.label}) - 8, categories});
            plot_height =
                std::max({plot_height, length({panel.y.label}) - 8, 4.0 * panel.y.categories.size()});
            left = std::max(left, std::min(10 + 1.2 * length(panel.y.categories), width / 2));
            if (panel.heat_map) right = 24;
        }
        gap = figure.same_scales ? 12 : left + right;
        const double room = width - left - right + gap;
        const std::size_t count = figure.panels.size();
        const std::size_t fitting = std::clamp<double>(room / (least_width + gap), 1, figure.columns);
        rows = (count + fitting - 1) / fitting;
        columns = (count + rows - 1) / rows;
        plot_width = room / columns - gap;
        plot_height = std::max(plot_height, std::min({0.7 * plot_width, 70.0, 120.0 / rows}));
        if (categories > plot_width) turned = 1.2 * longest;
    }

    std::size_t rows = 1;
    std::size_t columns = 1;
    double plot_width = 0;
    double plot_height = 32;
    double left = 19;
    double right = 3;
    double gap = 0;    ///< between the plots of a row
    double turned = 0; ///< the length of categories that have no room side by side
};

/// The border below a cell, or with `cell` one past the last, above them all.
double edge(const std::vector<double>& centres, std::size_t cell) {
    if (centres.size() == 1) return centres[0] + cell - 0.5;
    const std::size_t inner = std::clamp<std::size_t>(cell, 1, centres.size() - 1);
    return std::lerp(centres[inner - 1], centres[inner], 0.5 + cell - inner);
}

struct Extent {
    double low = no_value;
    double high = no_value;
    bool whole = true; ///< all were integers

    void include(double value) {
        if (!std::isfinite(value)) return;
        *this = {std::fmin(low, value), std::fmax(high, value), whole && value == std::trunc(value)};
    }
};

/// gnuplot puts up to eleven numbers on an axis however short it is, and halves between whole ones.
double tic_step(const Extent& x, double millimetres) {
    const double most = x.whole && x.high < 100 ? millimetres / 5.5 : std::min(millimetres / 10, 6.0);
    const double least = std::max((x.high - x.low) / std::max(most, 2.0), x.whole ? 1.0 : 0);
    const double power = std::pow(10, std::floor(std::log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

/// Writes the script and the table together, since the script finds a curve by the numbers of its rows.
class Writer {
public:
    Writer(const Figure& figure, const std::string& stem, double width)
        : figure_(figure), page_(figure, width) {
        for (const char* name : {"x", "y", "low", "high"}) table_.add_column(real_column(name));
        if (std::ranges::any_of(figure.panels, [](const Panel& panel) { return panel.heat_map.has_value(); }))
            for (const char* name : {"left", "right", "value"}) table_.add_column(real_column(name));
        for (const char* name : {"panel", "series", "x_category", "y_category"})
            table_.add_column(text_column(name));

        std::vector<std::string> names;
        for (const Panel& panel : figure.panels) {
            for (const Series& series : panel.series) {
                if (style(series) <= styles_.size()) continue;
                styles_.push_back(&series);
                if (!series.name.empty()) names.push_back(series.name);
            }
        }
        const double key_rows =
            std::ceil(names.size() / std::max(1.0, std::floor(width / (1.2 * length(names) + 15))));
        const double top = 7.5 + 4.5 * key_rows;
        const double below = 11 + page_.turned;
        line(preamble, stem, width, top + page_.rows * (page_.plot_height + below + 7) - 7);
        define_styles();
        line("set multiplot layout {},{} margins {:g}/width, 1-{:g}/width, {:g}/height, 1-{:g}/height "
             "spacing {:g}/width, {:g}/height",
             page_.rows, page_.columns, page_.left, page_.right, below, top, page_.gap, below + 7);
        for (std::size_t i = 0; i < figure.panels.size(); ++i)
            draw_panel(figure.panels[i], i % page_.columns == 0);
        if (key_rows > 0) draw_key(key_rows);
        line("unset multiplot; unset output\n}}");
    }

    FigureFiles files(const std::string& stem) const {
        const std::string table = to_csv(table_);
        return {stem, {{"gp", script_}, {"csv", table}}};
    }

private:
    template <class... Arguments>
    void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        script_ += fmt::format(format, std::forward<Arguments>(arguments)...) + '\n';
    }
    /// Says nothing if the panel before had the same.
    void set(const std::string& option, const std::string& value) {
        if (std::exchange(settings_[option], value) != value) line("set {} {}", option, value);
    }

    /// Symbols and dashes differ as well as colours, for the sake of print in grey.
    void define_styles() {
        // Okabe and Ito's, less the yellow, which is faint on white. Open symbols leave people's in view.
        constexpr const char* colours[] = {"#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"};
        constexpr int symbols[] = {6, 4, 8, 12, 10, 2, 14};
        constexpr const char* dashes[] = {"solid", "(6,4)", "(2,3)", "(9,3,2,3)", "(12,5)"};
        std::size_t coloured = 0;
        for (std::size_t i = 0; i < styles_.size(); ++i) {
            const bool black = styles_[i]->black;
            line("set style line {} linecolor rgb \"{}\" pointtype {} dashtype {} linewidth 1.2", i + 1,
                 black ? "black" : colours[coloured % std::size(colours)],
                 black ? 7 : symbols[coloured % std::size(symbols)], dashes[i % std::size(dashes)]);
            coloured += black ? 0 : 1;
        }
    }

    std::size_t style(const Series& series) const {
        return index_of(styles_, series.name, &Series::name) + 1;
    }

    std::string with(const Series& series) const {
        const bool plain = series.style == Series::Style::line && series.points.size() > 1;
        const char* kind = series.style == Series::Style::points ? "points" : plain ? "lines" : "linespoints";
        return fmt::format("with {} ls {}", kind, style(series));
    }

    /// The `count` rows that were added last.
    std::string last_rows(std::size_t count) const {
        return fmt::format("table every ::{}::{} using ", table_.rows() - count, table_.rows() - 1);
    }

    /// `numbers` start with x and y.
    void add_row(const Panel& panel, const std::string& name, std::vector<double> numbers) {
        const auto category = [](const Axis& axis, double place) {
            return axis.categories.empty() ? "" : axis.categories.at(std::lround(place));
        };
        std::string texts[] = {panel.title.empty() ? panel.y.label : panel.title, name,
                               category(panel.x, numbers[0]), category(panel.y, numbers[1])};
        std::vector<Cell> row =
            collect(numbers, [](double x) { return Cell(std::isfinite(x) ? x : no_value); });
        row.resize(table_.columns().size() - std::size(texts));
        // gnuplot reads a line at a time.
        for (std::string& text : texts) row.emplace_back(text = printable(text));
        table_.add_row(row);
    }

    /// Of what shares its scales with the panel.
    std::pair<Extent, Extent> extents(const Panel& panel) const {
        Extent x;
        Extent y;
        for (const Panel& other : figure_.same_scales ? std::span(figure_.panels) : std::span(&panel, 1)) {
            for (const Series& series : other.series) {
                for (const Series::Point& point : series.points) {
                    x.include(point.x);
                    for (const double value : {point.y, point.low, point.high}) y.include(value);
                }
            }
            if (other.heat_map)
                for (const double centre : other.heat_map->x) x.include(centre);
        }
        return {x, y};
    }

    void set_categories(const std::string& name, const Axis& axis, std::string_view rotation) {
        std::vector<std::string> tics;
        for (const std::string& category : axis.categories)
            tics.push_back(
                fmt::format("{} {}", literal(boost::replace_all_copy(category, "%", "%%")), tics.size()));
        set(name + "range", fmt::format("[-0.5:{}]", tics.size() - 0.5));
        set(name + "tics", fmt::format("{}({})", rotation, fmt::join(tics, ", ")));
    }

    void set_axes(const Panel& panel) {
        const auto [x, y] = extents(panel);
        if (!panel.x.categories.empty()) {
            // A long label on a slant would leave the page.
            set_categories("x", panel.x,
                           page_.turned == 0   ? ""
                           : page_.turned < 32 ? "rotate by 45 right "
                                               : "rotate by 90 right ");
        } else {
            const double room = x.high > x.low ? (x.high - x.low) / 20 : 1;
            set("xrange", panel.heat_map || std::isnan(x.low)
                              ? "[*:*] noextend"
                              : fmt::format("[{:.15g}:{:.15g}]", x.low - room, x.high + room));
            set("xtics",
                fmt::format("norotate center {:g}", x.high > x.low ? tic_step(x, page_.plot_width) : 1));
        }
        if (!panel.y.categories.empty()) return set_categories("y", panel.y, "");
        // "*<2" leaves the end to gnuplot, but takes in 2, as every panel that shares the scale must.
        std::string low = std::isnan(y.low) ? "*" : fmt::format("*<{:g}", y.low);
        std::string high = std::isnan(y.high) ? "*" : fmt::format("{:g}<*", y.high);
        if (!std::isnan(panel.y.low)) low = fmt::to_string(panel.y.low);
        if (!std::isnan(panel.y.high)) high = fmt::to_string(panel.y.high);
        set("yrange", fmt::format("[{}:{}]{}", low, high, panel.heat_map ? " noextend" : ""));
        set("ytics", "autofreq");
    }

    void draw_heat_map(const Panel& panel, const HeatMap& map, std::vector<std::string>& plots) {
        if (std::ranges::none_of(map.values, [](double value) { return std::isfinite(value); })) return;
        for (std::size_t j = 0; j < map.y.size(); ++j)
            for (std::size_t i = 0; i < map.x.size(); ++i)
                add_row(panel, map.label,
                        {map.x[i], map.y[j], edge(map.y, j), edge(map.y, j + 1), edge(map.x, i),
                         edge(map.x, i + 1), map.values.at(j * map.x.size() + i)});
        set("palette",
            R"(defined (0 "#440154", 1 "#3b528b", 2 "#21918c", 3 "#5ec962", 4 "#fde725") maxcolors 128)");
        set("colorbox", "user origin graph 1.03, 0 size character 1.5, graph 1");
        set("cblabel", literal(map.label));
        plots.push_back(
            last_rows(map.values.size()) +
            R"("x":"y":"left":"right":"low":"high":"value" with boxxyerror linecolor palette fill solid)");
    }

    void draw_series(const Panel& panel, const Series& series, std::vector<std::string>& plots) {
        const auto drawn = [](const Series::Point& p) { return std::isfinite(p.x + p.y); };
        const auto barred = [](const Series::Point& p) { return std::isfinite(p.x + p.y + p.high - p.low); };
        if (std::ranges::none_of(series.points, drawn)) return;
        for (const Series::Point& p : series.points) add_row(panel, series.name, {p.x, p.y, p.low, p.high});
        const std::string rows = last_rows(series.points.size());
        // Bars on a curve of many points would run together, so a plain line gets a band.
        constexpr auto band = R"({}"x":"low":"high" with filledcurves ls {} fill transparent solid 0.2)";
        constexpr auto bars = R"({}"x":"y":"low":"high" with yerrorbars ls {} pointtype -1)";
        if (std::ranges::any_of(series.points, barred))
            plots.push_back(fmt::format(fmt::runtime(series.style == Series::Style::line ? band : bars), rows,
                                        style(series)));
        plots.push_back(rows + R"("x":(gaps("y")) )" + with(series));
    }

    void draw_panel(const Panel& panel, bool starts_row) {
        line("");
        set("title", literal(panel.title));
        set("xlabel", literal(panel.x.label));
        set("ylabel", literal(starts_row || !figure_.same_scales ? panel.y.label : ""));
        set_axes(panel);
        for (const double x : panel.dividers)
            line(R"(set arrow from {0}, graph 0 to {0}, graph 1 nohead linecolor rgb "gray" dashtype (1,3))",
                 x);
        std::vector<std::string> plots;
        if (panel.heat_map) draw_heat_map(panel, *panel.heat_map, plots);
        for (const Series& series : panel.series) draw_series(panel, series, plots);
        if (plots.empty()) plots.emplace_back("0 linetype nodraw");
        line("plot {}{}", fmt::join(plots, ", \\\n     "), panel.dividers.empty() ? "" : "\nunset arrow");
    }

    void draw_key(std::size_t rows) {
        line("\nunset border; unset tics; unset title; unset xlabel; unset ylabel");
        line("set key at screen 0.5, 1-0.5/height center top Left reverse samplen 3 width 1 maxrows {}",
             rows);
        std::string plot = "plot [0:1] [0:1] NaN notitle";
        for (const Series* series : styles_)
            if (!series->name.empty())
                plot += fmt::format(", \\\n     keyentry {} title {}", with(*series), literal(series->name));
        line("{}", plot);
    }

    const Figure& figure_;
    Page page_;
    std::string script_;
    Table table_;
    std::map<std::string, std::string> settings_;
    std::vector<const Series*> styles_; ///< the first of each name
};

} // namespace

FigureFiles figure_files(const Figure& figure, const std::string& stem, double width) {
    if (figure.panels.empty()) throw std::logic_error("a figure has no panels");
    return Writer(figure, stem, width).files(stem);
}

} // namespace cogspan
