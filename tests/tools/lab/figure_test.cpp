#include "lab/report/gnuplot.hpp"

#include <algorithm>
#include <doctest/doctest.h>

namespace cogspan {
namespace {

std::string svg_of(const Figure& figure) {
    FigureFiles files = figure_files(figure, "f", 180);
    REQUIRE(run_gnuplot(files));
    return files.by_extension.at("svg");
}

bool shows(const std::string& svg, const std::string& text) { return svg.find('>' + text + '<') != svg.npos; }

TEST_CASE("a figure is drawn whatever its data lack") {
    const Series gaps{"gaps", {{0, no_value}, {1, 2, 1, 3}, {2, INFINITY}}, Series::Style::line};
    Figure figure{.panels = {{.title = "empty"},
                             {.series = {gaps, {"constant", {{1, 2}}}}},
                             {.y = {"zero", 0}, .series = {{"", {{1, 0}, {2, 0}}}}},
                             {.heat_map = HeatMap{{1}, {1}, {no_value}}},
                             {.heat_map = HeatMap{{1}, {1, 2}, {no_value, 4}, "scale"}}}};
    for (const bool same_scales : {false, true}) {
        figure.same_scales = same_scales;
        const std::string svg = svg_of(figure);
        for (const char* text : {"empty", "constant", "scale"}) CHECK(shows(svg, text));
    }
}

TEST_CASE("error bars neither blank what is under them nor leave marks of no size") {
    const std::string svg = svg_of({.panels = {{.series = {{"s", {{1, 2, 1, 3}, {2, 2, 1, 3}}}}}}});
    REQUIRE(svg.find("<use") != std::string::npos);
    CHECK(svg.find("scale(0.00)") == std::string::npos);
    if (const std::size_t disc = svg.find(")' color='#FFFFFF'/>"); disc != std::string::npos)
        CHECK(std::stod(svg.substr(svg.rfind('(', disc) + 1)) < 0.1);
}

TEST_CASE("a line is broken where a value is missing") {
    const auto strokes = [](double middle) {
        const Series line{"", {{1, 1}, {2, 3}, {3, middle}, {4, 3}, {5, 1}}, Series::Style::line};
        const std::string svg = svg_of({.panels = {{.series = {line}}}});
        const std::size_t start = svg.find("<path stroke='rgb(  0, 114, 178)'");
        return std::ranges::count(svg.substr(start, svg.find('>', start) - start), 'M');
    };
    CHECK(strokes(2) == 1);
    CHECK(strokes(no_value) == 2);
}

TEST_CASE("a panel's scale takes in another's points only if they share it") {
    Figure figure{.panels = {{.series = {{"", {{1, 0, 0, 0.5}, {2, 1, 0.5, 1}}}}},
                             {.series = {{"", {{1, 100, 0, 200}, {2, 900, 800, 1000}}}}}}};
    CHECK(shows(svg_of(figure), "0.2"));
    figure.same_scales = true;
    CHECK_FALSE(shows(svg_of(figure), "0.2"));
}

TEST_CASE("bytes that are not UTF-8, as in a file's name, are left out of a label") {
    CHECK(shows(svg_of({.panels = {{.title = "caf\xE9"}}}), "caf"));
}

} // namespace
} // namespace cogspan
