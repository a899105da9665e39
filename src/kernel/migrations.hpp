#pragma once

#include <cstddef>

namespace cogspan {

class Json;
struct Model;

/// The format of the states that we save.
std::size_t state_format();
/// Brings the "state" of a file of an earlier `format` up to date. Throws InputError.
void migrate_state(Json& state, std::size_t format, const Model& model);

} // namespace cogspan
