#pragma once

#include "lab/report/figure.hpp"
#include "support/diagnostics.hpp"

#include <set>

namespace cogspan {

/// What a user chooses about figures.
struct FigureStyle {
    double width = 180;              ///< in millimetres; by default a journal's full page
    std::vector<std::string> labels; ///< each OLD=NEW, where either may have an = of its own

    /// Adds the texts that the figure had to `seen`.
    Figure relabelled(Figure figure, std::set<std::string>& seen) const;
    /// A warning for each label that replaces none of those.
    std::vector<Diagnostic> unused_labels(const std::set<std::string>& seen) const;
};

} // namespace cogspan
