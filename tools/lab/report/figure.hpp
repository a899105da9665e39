#pragma once

#include "support/table.hpp"

#include <optional>
#include <string>
#include <vector>

namespace cogspan {

/// Named series take this many colours in turn.
constexpr std::size_t colour_count = 6;

struct Series {
    enum class Style { line, points, line_and_points };
    struct Point {
        double x = 0;
        double y = 0;          ///< no_value breaks the line
        double low = no_value; ///< the ends of an error bar
        double high = no_value;
    };

    /// Within a figure, series of one name share a colour, a symbol and an entry in the legend. One with no
    /// name is grey and has no entry.
    std::string name;
    std::vector<Point> points;
    Style style = Style::line_and_points;
    bool dashed = false;
    bool black = false;      ///< kept for people's data
    double shade = no_value; ///< from 0 to 1, for one of many ordered curves: its place on a scale of colours
};

struct HeatMap {
    std::vector<double> x; ///< the cells' centres, ascending
    std::vector<double> y;
    std::vector<double> values; ///< values[row * x.size() + column], the row being an index into y
    std::string label;          ///< of the colour scale
};

struct Axis {
    std::string label;     ///< with the unit, such as "Latency (s)"
    double low = no_value; ///< where not given, the data decide
    double high = no_value;
    std::vector<std::string> categories; ///< if any, the labels of 0, 1, 2 and so on
};

struct Panel {
    std::string title;
    Axis x;
    Axis y;
    std::vector<Series> series;
    std::optional<HeatMap> heat_map; ///< drawn under the series
    std::vector<double> dividers;    ///< places along x that get a dotted line
};

/// Every text in a figure may be a user's: it is shown as it is. The colours are Okabe and Ito's, and viridis
/// for heat maps, which colour-blind readers can tell apart.
struct Figure {
    std::string name; ///< what its file is named after
    std::string caption;
    std::vector<Panel> panels;
    std::size_t columns = 0; ///< of panels; 0 chooses
    bool same_y = false;     ///< gives all panels one vertical scale
};

/// Empty if gnuplot is not installed. Throws InputError if it fails.
std::optional<std::string> to_svg(const Figure& figure);

} // namespace cogspan
