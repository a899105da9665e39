#pragma once

#include "declarative/spreading.hpp"
#include "kernel/random.hpp"

namespace cogspan {

/// Logistic noise for every chunk at once. A chunk's draw is a hash of the key and its number, so the
/// result does not depend on which candidates are looked at, or in what order.
struct ChunkNoise {
    float scale = 0; ///< s
    std::uint64_t key = 0;

    static constexpr std::uint32_t multipliers[] = {0x9E3779B1, 0x21F0AAAD, 0x735A2D97};

    /// The vector kernel repeats this, lane by lane.
    float uniform(ChunkId id) const {
        std::uint32_t x = (id + static_cast<std::uint32_t>(key)) * multipliers[0];
        x = ((x ^ (x >> 16)) + static_cast<std::uint32_t>(key >> 32)) * multipliers[1];
        x = (x ^ (x >> 15)) * multipliers[2];
        return static_cast<float>(x >> 8) * 0x1p-24F;
    }
    float greatest() const { return Random::logistic(scale, 0); }
    float operator()(ChunkId id) const { return scale == 0 ? 0 : Random::logistic(scale, uniform(id)); }
};

} // namespace cogspan
