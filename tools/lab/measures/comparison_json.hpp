#pragma once

#include "lab/measures/comparison.hpp"
#include "support/json_record.hpp"

namespace cogspan {

/// As run.json and fit.json have them.
JsonRecord comparisons_json(std::span<const Comparison> comparisons);
/// Each one's source, cautions and options, by its name.
JsonRecord data_sets_json(std::span<const HumanData> human);

} // namespace cogspan
