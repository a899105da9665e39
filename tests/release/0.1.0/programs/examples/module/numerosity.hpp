#pragma once

#include "kernel/declaration.hpp"

/// A sense of number: `+numerosity> cmd estimate` judges how many things are on the screen, with an error
/// that grows with their number, as Weber's law has it.
const cogspan::ModuleDeclaration& numerosity_module();
