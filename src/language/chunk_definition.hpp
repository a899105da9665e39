#pragma once

#include "language/compiler.hpp"

namespace cogspan {

/// Reads a name alone, or ([name] ["documentation"] [isa type] slot value ...), into `chunk`. Returns its
/// name, which it generates if there is none; or reports why that cannot be one.
std::optional<Form> read_chunk_definition(const Form& definition, Chunk& chunk, Compiler& compiler);

} // namespace cogspan
