#pragma once

#include "kernel/declaration.hpp"

namespace cogspan {

/// The spacing effect (Pavlik & Anderson 2005): a use decays faster the more active its chunk already was.
const ModuleDeclaration& spacing_module();

} // namespace cogspan
