#pragma once

#include "support/table.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cogspan {

struct Series {
    enum class Style { line, points, line_and_points };
    struct Point {
        double x = 0;
        double y = 0;          ///< no_value breaks the line
        double low = no_value; ///< the ends of an error bar
        double high = no_value;
    };

    /// Within a figure, series of one name share a colour, a symbol, dashes and an entry in the legend. One
    /// with no name has no entry.
    std::string name;
    std::vector<Point> points;
    Style style = Style::line_and_points;
    bool black = false; ///< kept for people's data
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
    std::size_t columns = 4;  ///< the most panels in a row
    bool same_scales = false; ///< gives all panels the same scales
};

struct FigureFiles {
    std::string stem; ///< of letters, digits, '-' and '_'
    std::map<std::string, std::string> by_extension;
};

/// The "csv" of the figure's points, and the "gp" script that draws them `width` millimetres wide.
FigureFiles figure_files(const Figure& figure, const std::string& stem, double width);

} // namespace cogspan
