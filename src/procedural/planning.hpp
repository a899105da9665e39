#pragma once

#include "kernel/model.hpp"

namespace cogspan {

/// What planning found of a production's variables, each by its index.
struct Plan {
    std::vector<bool> bound_on_left;
    std::vector<bool> bound;
    std::vector<std::uint32_t> bound_twice;
    /// Those whose own variables are used, so that their chunks need names.
    std::vector<BufferId> named_buffers;
    /// False if a variable is bound twice or never.
    bool sound = true;
};

/// Adds to the left side the `state free` that a request implies where its buffer is not queried.
void add_implicit_queries(Production& production, const Definitions& definitions);

/// Makes a production's conditions and actions from its two sides: in an order that binds each variable
/// before its use, and with strict harvesting.
Plan plan_production(Production& production, const Definitions& definitions, const Names& names);

} // namespace cogspan
