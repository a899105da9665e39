#pragma once

#include "procedural/evaluator.hpp"

#include <string>

namespace cogspan {

class NearMatches;

/// The first of some of the production's conditions that fails, or null if none does. Fills in `bindings` as
/// it goes. `near` may excuse a failure.
const Condition* first_failure(std::span<const Condition> conditions, const Production& production,
                               Bindings bindings, Simulation& simulation, NearMatches* near = nullptr);

/// The same among the conditions that can be tested with no effect on the run, which leaves out expressions
/// and whatever `partial` matching might excuse. If there is none, conflict resolution tries the production.
const Condition* first_plain_failure(const Production& production, Bindings bindings, Simulation& simulation,
                                     bool partial);

/// What `failed` wanted, in words.
std::string describe_wanted(const Production& production, const Condition& failed, Bindings bindings,
                            const Simulation& simulation);
/// What it found, to follow ", but". That depends only on its kind, its buffer and its slot.
std::string describe_found(const Condition& failed, Bindings bindings, const Simulation& simulation);

} // namespace cogspan
