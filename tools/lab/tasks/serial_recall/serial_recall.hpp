#pragma once

#include "lab/tasks/task.hpp"

namespace cogspan {

TaskDeclaration serial_recall_task();

} // namespace cogspan
