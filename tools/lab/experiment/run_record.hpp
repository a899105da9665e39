#pragma once

#include "lab/experiment/results.hpp"

namespace cogspan {

/// The text of run.json: all that is needed to get the same results again, how they compare, and the
/// report's `warnings`.
std::string run_record(std::span<const ModelRun> runs, const std::vector<std::string>& warnings);

} // namespace cogspan
