#pragma once

#include "kernel/declaration.hpp"

#include <vector>

namespace cogspan {

/// The commands that set vision up, and give it features of the user's own making.
std::vector<CommandDeclaration> vision_commands();

} // namespace cogspan
