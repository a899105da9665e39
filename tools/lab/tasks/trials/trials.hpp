#pragma once

#include "lab/tasks/task.hpp"

namespace cogspan {

class Diagnostics;
class InputFiles;
class Json;

/// The task "trials", from the "design" of the experiment file at `path`.
std::shared_ptr<const Task> read_trials(const Json& design, InputFiles& files, const std::string& path,
                                        Diagnostics& notes);

} // namespace cogspan
