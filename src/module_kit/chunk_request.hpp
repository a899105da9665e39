#pragma once

#include "kernel/declaration.hpp"

namespace cogspan {

/// For buffers whose requests describe a chunk to make, rather than one to find: each slot once, no
/// modifiers.
void check_chunk_request(const RequestOutline& outline, CompileContext& context);

/// A command's `slot value ...`, as a modification. As in ACT-R, each slot must exist, and be named once.
Request read_modification(const Call& call, Forms items);

/// The slots that such a request sets. Those set to nil are kept, since a modification removes them.
void read_changes(const Request& request, std::vector<Slot>& changes);

/// Replaces `chunk` by the one that `changes` make from nothing. If a variable slot has turned out to repeat
/// another, it warns and returns false, as ACT-R makes no chunk then.
bool make_chunk(std::span<const Slot> changes, Chunk& chunk, Simulation& simulation);

} // namespace cogspan
