#pragma once

#include "kernel/declaration.hpp"

namespace cogspan {

/// Blending (Lebiere 1999): a retrieval that gives the consensus of all the chunks that match.
const ModuleDeclaration& blending_module();

} // namespace cogspan
