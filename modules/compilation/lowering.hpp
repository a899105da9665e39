#pragma once

#include "compilation/rule.hpp"

namespace cogspan {

class Simulation;

/// The rule as a planned production with no name; empty if ACT-R would refuse to define it.
std::optional<Production> make_production(const Rule& rule, Simulation& simulation);

} // namespace cogspan
