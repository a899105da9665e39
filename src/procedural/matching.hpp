#pragma once

#include "procedural/evaluator.hpp"

#include <string>

namespace cogspan {

class NearMatches;

/// The first of some of the production's conditions that fails, or null if none does. Fills in `bindings` as
/// it goes. `near` may excuse a failure.
const Condition* first_failure(std::span<const Condition> conditions, const Production& production,
                               Bindings bindings, Simulation& simulation, NearMatches* near = nullptr);

/// What `failed` wanted and what it found, in words.
std::string describe_failure(const Production& production, const Condition& failed, Bindings bindings,
                             const Simulation& simulation);

} // namespace cogspan
