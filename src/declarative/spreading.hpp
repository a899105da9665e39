#pragma once

#include "kernel/buffer.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace cogspan {

/// A chunk's place in declarative memory. Chunks are numbered from 0 as they arrive, and never leave.
using ChunkId = std::uint32_t;

/// One source's part of a chunk's spreading activation, which is the sum of weight times strength.
struct SpreadShare {
    BufferId buffer = 0;
    Symbol source = symbols::nil;
    float weight = 0;
    float strength = 0;
};

/// A rule for spreading activation, as chosen by :association.
class Spreading {
public:
    virtual ~Spreading() = default;

    /// Fixes the sources for the retrieval that starts now.
    virtual void gather_sources() = 0;
    /// Its cost should not depend on the size of memory.
    virtual float spread_to(ChunkId chunk) const = 0;
    /// Adds spread_to() to every chunk's element, give or take rounding. Used when much of a large memory
    /// competes, so its cost should follow the links of the sources.
    virtual void spread_to_all(std::span<float> activations) const = 0;
    /// If it can say so quickly, an amount that no chunk's spread_to() is above.
    virtual std::optional<float> greatest_spread() const { return {}; }
    /// The terms of spread_to(), for `cogspan explain`.
    virtual std::vector<SpreadShare> shares(ChunkId chunk) const = 0;

    /// A link, for export. One that all buffers share has no buffer.
    struct Link {
        static constexpr BufferId any_buffer = 0xFFFF;

        BufferId buffer = any_buffer;
        Symbol source = symbols::nil;
        Symbol target = symbols::nil;
        double strength = 0;
    };
    virtual std::vector<Link> links() const = 0;
};

} // namespace cogspan
