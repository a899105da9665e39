#pragma once

#include "language/compiler.hpp"
#include "support/limits.hpp"

namespace cogspan {

constexpr Range activation_range{.low = -1e6, .high = 1e6};
constexpr Range count_range{.low = 0, .high = static_cast<double>(limits::references)};
constexpr Range time_range{.low = -limits::seconds, .high = limits::seconds};

/// sdp's :creation-time, :reference-count, :reference-list or :references. As in ACT-R, each works on what
/// the earlier ones left, and what it does depends on :ol.
void set_history(ChunkHistory& history, const Form& name, const Form& value, Time now, Compiler& compiler);

/// What set-base-levels gives a chunk. With :bll the level is a number of references, and not an activation.
struct LevelSetting {
    double level = 0;
    std::optional<Time> creation;
};
std::optional<LevelSetting> read_level(Forms level_and_time, Compiler& compiler);
void set_level(ChunkHistory& history, const LevelSetting& setting, const Parameters& parameters, Time now);

} // namespace cogspan
