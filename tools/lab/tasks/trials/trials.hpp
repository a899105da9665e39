#pragma once

#include "lab/tasks/task.hpp"

namespace cogspan {

/// Trials that have one response each, from a table.
TaskDeclaration trials_task();

} // namespace cogspan
