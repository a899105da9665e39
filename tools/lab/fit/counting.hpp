#pragma once

#include "lab/measures/comparison.hpp"

/// Which of a data set's figures tell of the same observations, so that a likelihood can count each once.
namespace cogspan {

/// Whether a row is pooled over a condition that another row of its measure gives a level of.
bool pools_other_rows(const SummaryRow& row, const Summary& summary);

/// The rows that share this key divide the same cases between them, as the responses to one stimulus do.
/// Empty for a row that has its cases to itself.
std::string division_key(const SummaryRow& row, const Summary& summary);

} // namespace cogspan
