#pragma once

#include "support/limits.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace cogspan {

/// Simulated time, in whole milliseconds.
using Time = std::int64_t;

/// Rounds a duration as ACT-R does: in single precision, halves to even.
inline Time duration_ms(float seconds) {
    constexpr auto longest = static_cast<float>(limits::seconds * 1000);
    const float ms = seconds * 1000;
    return std::llrint(ms < longest ? std::max(ms, -longest) : longest);
}

/// Rounds a user's clock time, which may be too long for single precision.
inline Time clock_ms(double seconds) {
    return std::llrint(std::clamp(seconds, -limits::seconds, limits::seconds) * 1000);
}

constexpr double to_seconds(Time time) { return static_cast<double>(time) / 1000; }

} // namespace cogspan
