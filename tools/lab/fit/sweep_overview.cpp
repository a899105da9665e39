#include "lab/fit/sweep_overview.hpp"

#include "support/text.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace cogspan {
namespace {

constexpr std::size_t most_bins = 64;
constexpr std::size_t most_mapped = 4; ///< dimensions, in heat maps
constexpr std::size_t most_curves = 8; ///< of one measure
constexpr std::size_t best_cells = 10;

} // namespace

std::vector<Column> cell_columns(const Grid& grid) {
    std::vector<Column> columns{integer_column("cell")};
    for (const Grid::Dimension& dimension : grid.dimensions())
        columns.push_back(dimension.numeric ? real_column(dimension.name, 4) : text_column(dimension.name));
    return columns;
}

std::vector<Cell> cell_values(const Grid& grid, std::size_t cell, std::span<const Setting> settings) {
    std::vector<Cell> values{cell + 1};
    for (std::size_t i = 0; i < settings.size(); ++i)
        values.push_back(grid.dimensions()[i].numeric ? Cell(parse_number(settings[i].value).value())
                                                      : Cell(settings[i].value));
    return values;
}

void SweepOverview::Bin::add(double loss, const CellMean& mean) {
    least_loss = std::fmin(least_loss, loss);
    sum += mean.value;
    se_sum += mean.se;
    count += 1;
}

std::size_t SweepOverview::Scale::bin(double place) const {
    const auto index = static_cast<std::size_t>(place * static_cast<double>(centres.size()));
    return bin_of_level.empty() ? index : bin_of_level[index];
}

SweepOverview::SweepOverview(const Grid& grid, std::vector<std::string> labels) : grid_(grid) {
    for (const Grid::Dimension& dimension : grid.dimensions()) {
        Scale& scale = scales_.emplace_back(Scale{{std::move(labels[scales_.size()])}});
        if (!dimension.numeric) {
            scale.axis.categories = dimension.words;
            scale.centres.resize(dimension.levels);
            std::iota(scale.centres.begin(), scale.centres.end(), 0);
        } else if (dimension.kind == Grid::Dimension::Kind::listed) {
            for (const std::string& word : dimension.words)
                scale.centres.push_back(parse_number(word).value());
            const std::vector<double> given = scale.centres;
            std::ranges::sort(scale.centres);
            for (const double value : given)
                scale.bin_of_level.push_back(std::ranges::find(scale.centres, value) - scale.centres.begin());
        } else {
            const bool sampled = dimension.kind == Grid::Dimension::Kind::sampled;
            // Sobol's points fill a power of two of boxes evenly.
            const auto side = std::bit_floor(static_cast<std::size_t>(std::sqrt(grid.samples() + 1)));
            const std::size_t bins = sampled ? std::clamp<std::size_t>(side, 2, most_bins / 2)
                                             : std::min(dimension.levels, most_bins);
            const double start = dimension.low - dimension.step / 2;
            const double width = sampled ? dimension.high - dimension.low : dimension.step * dimension.levels;
            for (std::size_t bin = 0; bin < bins; ++bin)
                scale.centres.push_back(start + width * (bin + 0.5) / bins);
        }
    }
    for (std::size_t y = 1; y < std::min(scales_.size(), most_mapped); ++y)
        for (std::size_t x = 0; x < y; ++x)
            planes_[{x, y}].resize(scales_[x].centres.size() * scales_[y].centres.size());
}

void SweepOverview::add(std::size_t cell, double loss, std::span<const CellMean> means) {
    if (!std::isnan(loss)) best_.emplace(loss, cell);
    if (best_.size() > best_cells) best_.erase(std::prev(best_.end()));

    const std::vector<double> places = grid_.places(cell);
    for (const CellMean& mean : means) {
        auto curve = std::ranges::find_if(curves_, [&](const Curve& known) {
            return known.measure == mean.measure && known.condition == mean.condition;
        });
        if (curve == curves_.end()) {
            if (std::cmp_equal(std::ranges::count(curves_, mean.measure, &Curve::measure), most_curves))
                continue;
            curve = curves_.insert(curve, {mean.measure, mean.label, mean.condition});
            for (const Scale& scale : scales_) curve->bins.emplace_back(scale.centres.size());
        }
        for (std::size_t i = 0; i < places.size(); ++i)
            curve->bins[i][scales_[i].bin(places[i])].add(loss, mean);
        if (curve != curves_.begin()) continue;
        for (auto& [dimensions, bins] : planes_) {
            const auto [x, y] = dimensions;
            bins[scales_[y].bin(places[y]) * scales_[x].centres.size() + scales_[x].bin(places[x])].add(loss,
                                                                                                        mean);
        }
    }
}

Table SweepOverview::best() const {
    std::vector<Column> columns = cell_columns(grid_);
    columns.push_back(real_column("loss"));
    Table table(columns);
    for (const auto& [loss, cell] : best_) {
        const std::vector<Setting> settings = grid_.settings(cell);
        std::vector<Cell> values = cell_values(grid_, cell, settings);
        values.emplace_back(loss);
        table.add_row(values);
    }
    return table;
}

Figure SweepOverview::loss_curves() const {
    Figure figure{.name = "loss", .caption = "The least loss among the cells at or near each value."};
    for (std::size_t i = 0; i < scales_.size(); ++i) {
        Series series{.style = scales_[i].axis.categories.empty() ? Series::Style::line_and_points
                                                                  : Series::Style::points};
        for (std::size_t bin = 0; bin < scales_[i].centres.size(); ++bin)
            series.points.push_back(
                {scales_[i].centres[bin], std::log10(curves_.front().bins[i][bin].least_loss + 1e-12)});
        figure.panels.push_back({.x = scales_[i].axis, .y = {"Loss (log10)"}, .series = {series}});
    }
    return figure;
}

Figure SweepOverview::heat_maps() const {
    const Curve& first = curves_.front();
    const std::string& measure = first.label;
    Figure figure{.name = "heat-map",
                  .caption = scored() ? "The least loss among the cells at or near each pair of values."
                                      : "The mean over the cells at or near each pair of values."};
    if (grid_.samples() > 1) figure.caption += " No sample fell in a blank box.";
    for (const auto& [dimensions, bins] : planes_) {
        const Scale &x = scales_[dimensions.first], &y = scales_[dimensions.second];
        HeatMap map{.x = x.centres, .y = y.centres, .label = scored() ? "Loss (log10)" : measure};
        for (const Bin& bin : bins)
            map.values.push_back(scored() ? std::log10(bin.least_loss + 1e-12) : bin.sum / bin.count);
        figure.panels.push_back(
            {.title = scored() ? "" : first.condition, .x = x.axis, .y = y.axis, .heat_map = std::move(map)});
    }
    return figure;
}

Figure SweepOverview::measure_curves(std::size_t dimension) const {
    const Scale& scale = scales_[dimension];
    Figure figure{.name = "measures-" + std::to_string(dimension + 1),
                  .caption =
                      "The model's measures against " + grid_.dimensions()[dimension].name +
                      ", averaged over numbered conditions and any other parameters. Bars are the mean "
                      "standard error of the values averaged. Measures that are always 0 are left out."};
    for (const Curve& curve : curves_) {
        const auto is_zero = [](const Bin& bin) { return bin.sum == 0; };
        if (&curve != &curves_.front() && std::ranges::all_of(curve.bins[dimension], is_zero)) continue;
        const std::string& label = curve.label;
        auto panel =
            std::ranges::find(figure.panels, label, [](const Panel& known) { return known.y.label; });
        if (panel == figure.panels.end())
            panel = figure.panels.insert(panel, {.x = scale.axis, .y = {label}});
        Series series{.name = curve.condition.empty() ? "model" : curve.condition};
        if (!scale.axis.categories.empty()) series.style = Series::Style::points;
        for (std::size_t i = 0; i < scale.centres.size(); ++i) {
            const Bin& bin = curve.bins[dimension][i];
            series.points.push_back({scale.centres[i], bin.sum / bin.count,
                                     (bin.sum - bin.se_sum) / bin.count, (bin.sum + bin.se_sum) / bin.count});
        }
        panel->series.push_back(std::move(series));
    }
    return figure;
}

void SweepOverview::report(Report& report) const {
    if (curves_.empty()) return report.paragraph("No cell gave a value for any measure.");
    if (scored()) {
        report.heading("Fit to the human figures");
        report.table(best());
        report.figure(loss_curves());
    }
    if (!planes_.empty()) report.figure(heat_maps());
    report.heading("What the model does");
    for (std::size_t dimension = 0; dimension < scales_.size(); ++dimension)
        report.figure(measure_curves(dimension));
}

} // namespace cogspan
