#pragma once

#include "support/diagnostics.hpp"
#include "support/table.hpp"

namespace cogspan {

/// Several fits of the same figures, side by side.
struct Ranking {
    /// A row for each fit, the best first: by the loss on what was held out if they have one, or else by AIC.
    Table table;
    std::vector<std::string> verdicts; ///< on each of the others, beside the best
    std::vector<Diagnostic> warnings;
};

/// From the fit.json of each, under these names. Throws InputError if their scores cannot be compared.
Ranking rank_fits(std::span<const SourceFile> files, std::span<const std::string> names);

} // namespace cogspan
