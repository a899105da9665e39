#pragma once

#include "lab/tasks/task.hpp"

namespace cogspan {

/// Of two that both know a file of trials by the same sign, the first reads it.
std::vector<TaskDeclaration> all_tasks();
std::vector<TaskData> data_of_all_tasks();

} // namespace cogspan
