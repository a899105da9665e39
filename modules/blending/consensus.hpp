#pragma once

#include "declarative/partial_matching.hpp"

namespace cogspan {

/// What one chunk holds in a slot, and the probability that it is the one recalled.
struct Opinion {
    Value value;
    float probability = 0;
};

/// The sum of probability times number. The other opinions are nil.
float weighted_mean(std::span<const Opinion> opinions);

/// The distinct values other than nil, each in the place where it last occurs.
std::vector<Value> distinct_values(std::span<const Opinion> opinions);

/// The first of the options with the least sum of probability times squared similarity; nil if there are
/// none.
Value least_dissimilar(std::span<const Value> options, std::span<const Opinion> opinions,
                       const PartialMatching& similarities);

} // namespace cogspan
