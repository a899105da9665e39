#pragma once

#include "kernel/command.hpp"

namespace cogspan {

/// run and its like. Each gives the seconds that passed, how many events ran, and whether a break ended it.
std::vector<CommandDeclaration> run_commands();

} // namespace cogspan
