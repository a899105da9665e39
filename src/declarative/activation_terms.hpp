#pragma once

#include "declarative/base_levels.hpp"

/// How a module changes the activation equation. Each term also bounds itself, so that a retrieval among many
/// chunks need not work it out for all of them.
namespace cogspan {

/// Replaces B.
class BaseLevelRule {
public:
    virtual ~BaseLevelRule() = default;
    virtual float base_level(ChunkId chunk) = 0;
    /// Empty if there are none.
    virtual std::optional<BaseLevels::Bounds> bounds() = 0;
    /// These chunks take part in a retrieval now, though base_level() may not be called for them.
    virtual void note_candidates(std::span<const ChunkId> chunks) = 0;
};

/// Is added to the activation.
class ActivationOffset {
public:
    virtual ~ActivationOffset() = default;
    virtual float offset(ChunkId chunk) const = 0;
    /// No chunk's offset is above this now.
    virtual float greatest_offset() const = 0;
};

} // namespace cogspan
