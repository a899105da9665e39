#pragma once

#include "lab/measures/comparison.hpp"

#include <nlohmann/json.hpp>

namespace cogspan {

/// As run.json and fit.json have them.
nlohmann::ordered_json comparisons_json(std::span<const Comparison> comparisons);
/// Each one's source, cautions and options, by its name.
nlohmann::ordered_json data_sets_json(std::span<const HumanData> human);

} // namespace cogspan
