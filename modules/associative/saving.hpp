#pragma once

#include "associative/link_graph.hpp"

namespace cogspan {

class Simulation;

void serialize_links(Archive& archive, const Simulation& simulation, LinkGraph& links);

/// Refuses a state that another rule saved.
void serialize_rule(Archive& archive, const Simulation& simulation);

} // namespace cogspan
