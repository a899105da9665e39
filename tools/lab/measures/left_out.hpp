#pragma once

#include "lab/measures/comparison.hpp"
#include "support/diagnostics.hpp"

namespace cogspan {

/// Refuses data that have a level which the model lacks while they lack one that it has: the two are then
/// likely to be named or numbered differently.
void require_matching_levels(const Summary& model, std::span<const HumanData> human);

/// Says how many of the data's rows were not `compared` with the model, and why. It is only a note where an
/// experiment has fewer directions or lengths than the data; a level that it lacks may be a misspelling.
std::optional<Diagnostic> rows_left_out(const Summary& model, const HumanData& data,
                                        const std::vector<bool>& compared);

} // namespace cogspan
