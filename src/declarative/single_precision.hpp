#pragma once

#include <cmath>

/// ACT-R's arithmetic is in single precision, but its Lisp computes these functions in double and rounds.
/// Doing the same keeps a latency that falls near half a millisecond on the same side of it.
namespace cogspan::single {

inline float log(float x) { return static_cast<float>(std::log(static_cast<double>(x))); }
inline float exp(float x) { return static_cast<float>(std::exp(static_cast<double>(x))); }
/// A whole number or a ratio goes in as it is, without being rounded first.
inline float pow(double base, float y) {
    return static_cast<float>(y == -0.5F ? 1 / std::sqrt(base) : std::pow(base, static_cast<double>(y)));
}

} // namespace cogspan::single
