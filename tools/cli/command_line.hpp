#pragma once

#include "kernel/declaration.hpp"

namespace cogspan {

/// Is the whole `cogspan` program, for models of these modules. Returns the exit status: 1 for bad input, 2
/// for bad usage, and 70 for a fault of our own.
int run_command_line(int argc, char** argv, const Catalogue& catalogue);

} // namespace cogspan
