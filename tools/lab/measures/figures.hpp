#pragma once

#include "lab/measures/summary.hpp"
#include "lab/report/figure.hpp"

namespace cogspan {

/// A summary as one of the voices in a figure.
struct PlottedSummary {
    std::string name;
    Summary summary;
    bool is_human = false;
};

/// One measure of summaries that have the same conditions. The last condition that varies goes across. With
/// one summary, the last with few levels tells the curves apart; the others make panels, and further figures
/// where those are too many. `about` begins each caption.
std::vector<Figure> measure_figures(std::span<const PlottedSummary> summaries, const Measure& measure,
                                    const std::string& name, const std::string& about);

} // namespace cogspan
