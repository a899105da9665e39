#pragma once

#include "language/compiler.hpp"
#include "support/limits.hpp"

namespace cogspan {

constexpr Range count_range{.low = 0, .high = static_cast<double>(limits::references)};
constexpr Range time_range{.low = -limits::seconds, .high = limits::seconds};

/// sdp's :creation-time, :reference-count, :reference-list or :references. As in ACT-R, each works on what
/// the earlier ones left, and what it does depends on :ol.
void set_history(ChunkHistory& history, const Form& name, const Form& value, Compiler& compiler);

} // namespace cogspan
