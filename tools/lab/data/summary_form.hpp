#pragma once

#include "lab/data/data_file.hpp"
#include "lab/measures/summary.hpp"

namespace cogspan {

/// For a summary that has columns for the `given` ones among a task's `conditions`.
Summary read_summary(const DataFile& file, std::span<const std::string> given,
                     std::span<const std::string> conditions, Diagnostics& notes);

} // namespace cogspan
