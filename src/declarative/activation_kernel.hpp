#pragma once

#include "declarative/base_levels.hpp"
#include "declarative/noise.hpp"

#include <span>

namespace cogspan {

/// `sums` has an element for each chunk from `first` on. Adds to each an upper bound on its base level and
/// its noises, and returns the greatest sum. A bound exceeds the logarithm that it stands for by at most
/// 0.06, so few chunks pass for the winner.
float add_activation_bounds(std::span<float> sums, ChunkId first, const BaseLevels::Bounds& base, Time now,
                            std::span<const ChunkNoise> noises);
/// The same with the noises themselves, and the base levels if `base` has exact anchors. These and the
/// exponentials are good to single precision, and are the same at every vector width.
void add_activations(std::span<float> sums, ChunkId first, const BaseLevels::Bounds& base, Time now,
                     std::span<const ChunkNoise> noises);
/// Sets each share to e^(A / t) over the sum of those, and returns the logarithm of that sum.
float share_out(std::span<const float> activations, float temperature, std::span<float> shares);

/// The first index from `start` on whose element is at least `threshold`, or the size.
std::size_t find_at_least(std::span<const float> sums, std::size_t start, float threshold);

} // namespace cogspan
