#pragma once

#include "lab/fit/grid.hpp"
#include "lab/report/report.hpp"

#include <map>

namespace cogspan {

/// A measure's mean in one cell, over the rows that share their conditions in words, such as "forward".
struct CellMean {
    std::string measure;
    std::string label; ///< for an axis
    std::string condition;
    double value = 0;
    double se = 0; ///< the mean of the rows', which the mean's own cannot exceed
};

/// What a sweep's report shows, gathered in bins so that its size does not depend on the number of cells.
class SweepOverview {
public:
    SweepOverview(const Grid& grid, std::vector<std::string> labels);

    void add(std::size_t cell, double loss, std::span<const CellMean> means);

    Table best() const;
    void report(Report& report) const;

private:
    struct Bin {
        double least_loss = no_value;
        double sum = 0;
        double se_sum = 0;
        double count = 0;

        void add(double loss, const CellMean& mean);
    };
    struct Scale {
        Axis axis;
        std::vector<double> centres;
        std::vector<std::size_t> bin_of_level; ///< of a list, which need not be in order

        std::size_t bin(double place) const;
    };
    struct Curve {
        std::string measure;
        std::string label;
        std::string condition;
        std::vector<std::vector<Bin>> bins; ///< by dimension
    };

    bool scored() const { return !best_.empty(); }
    Figure loss_curves() const;
    Figure heat_maps() const;
    Figure measure_curves(std::size_t dimension) const;

    const Grid& grid_;
    std::vector<Scale> scales_;
    std::vector<Curve> curves_;
    std::map<std::pair<std::size_t, std::size_t>, std::vector<Bin>> planes_; ///< of the first curve
    std::multimap<double, std::size_t> best_;
};

/// The cell's number and its parameters, which start each of a sweep's tables.
std::vector<Column> cell_columns(const Grid& grid);
/// They refer to `settings`.
std::vector<Cell> cell_values(const Grid& grid, std::size_t cell, std::span<const Setting> settings);

} // namespace cogspan
