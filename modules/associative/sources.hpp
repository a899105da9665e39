#pragma once

#include "declarative/memory.hpp"
#include "kernel/buffer.hpp"

#include <vector>

namespace cogspan {

class Archive;

/// A chunk in memory that a buffer holds, or lately held: as its whole chunk, or as the value of a slot.
struct Source {
    BufferId buffer = 0;
    Symbol chunk = symbols::nil;
    bool whole = false;
    double share = 1; ///< 1 for a whole chunk and 1/n for each of n slot values, times any fading

    void serialize(Archive& archive);
};
using Sources = std::vector<Source>;

/// The chunk in memory that a buffer's chunk equals; nil if there is none.
Symbol stands_for(const Buffer& buffer, const Memory& memory);

/// Appends the sources in a buffer: `whole`, unless it is nil, and the slot values that are in memory.
void add_sources(BufferId id, const Buffer& buffer, Symbol whole, const Memory& memory, Sources& sources);

} // namespace cogspan
