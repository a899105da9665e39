#pragma once

#include "kernel/declaration.hpp"

namespace cogspan {

/// Base-level inhibition (Lebiere & Best 2009): a chunk is less active just after it has been used.
const ModuleDeclaration& inhibition_module();

} // namespace cogspan
