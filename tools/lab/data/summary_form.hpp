#pragma once

#include "lab/data/data_file.hpp"
#include "lab/data/task_data.hpp"

namespace cogspan {

std::vector<std::string> measure_names(std::span<const TaskData> tasks);

/// For a summary that has columns for the `given` ones among a task's `conditions`.
Summary read_summary(const DataFile& file, std::span<const TaskData> tasks,
                     std::span<const std::string> given, std::span<const std::string> conditions,
                     Diagnostics& notes);

} // namespace cogspan
