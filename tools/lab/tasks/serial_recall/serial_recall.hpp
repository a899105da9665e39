#pragma once

#include "lab/tasks/task.hpp"

namespace cogspan {

class Json;

/// The task "serial-recall", from an experiment file's "design".
std::shared_ptr<const Task> read_serial_recall(const Json& design);

} // namespace cogspan
