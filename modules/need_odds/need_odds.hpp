#pragma once

#include "kernel/declaration.hpp"

namespace cogspan {

/// ACT-R's associative-learning extra (:eal). A strength is the log of how much likelier its source is to be
/// present when its target is needed than when something else is.
const ModuleDeclaration& need_odds_module();

} // namespace cogspan
