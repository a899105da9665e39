#pragma once

#include "support/diagnostics.hpp"

#include <string>

namespace cogspan {

class Simulation;

/// All that has changed since the reset, as JSON (docs/do/running.md). Write it with write_file().
std::string save_state(Simulation& simulation);

/// Throws InputError unless `path` can be written, and holds nothing or a saved state.
void require_place_for_state(const std::string& path);

/// Continues from a saved state. Throws InputError if the file is damaged, newer than this program or from
/// another model; a simulation that had begun to load it is then reset.
void load_state(Simulation& simulation, const SourceFile& file);

} // namespace cogspan
