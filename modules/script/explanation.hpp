#pragma once

#include "kernel/simulation.hpp"

namespace cogspan {

/// The buffers, why each production matches or not, and the last retrieval that Script::retrievals has seen.
/// It runs the productions' !eval! conditions.
std::string explain_state(Simulation& simulation, std::size_t most_candidates);

} // namespace cogspan
