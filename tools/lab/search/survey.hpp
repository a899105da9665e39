#pragma once

#include "lab/search/sampler.hpp"

namespace cogspan {

constexpr std::size_t most_starts = 4;

/// Runs the problem's start and `count` of Sobol's points. Returns those that fit better than all their
/// neighbours, the best first: the topographical minima of Törn & Viitanen (1994).
std::vector<Sample> survey(Sampler& sampler, std::size_t count);

} // namespace cogspan
