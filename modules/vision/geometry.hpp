#pragma once

#include <cmath>
#include <numbers>

namespace cogspan {

// ACT-R measures the screen in single precision and turns to double only for degrees. These functions do the
// same, because a movement's time can depend on the last digit.

/// A place on the screen, in pixels. z is the distance from the eyes.
struct Point {
    double x = 0;
    double y = 0;
    double z = 0;

    friend bool operator==(const Point&, const Point&) = default;

    template <class Archive>
    void serialize(Archive& archive) {
        archive("x", x);
        archive("y", y);
        archive("z", z);
        archive.require(std::abs(x) + std::abs(y) + std::abs(z) < 1e39, "a place is out of range");
    }
};

inline float distance(Point a, Point b) {
    const double x = a.x - b.x, y = a.y - b.y, z = a.z - b.z;
    return static_cast<float>(std::sqrt(x * x + y * y + z * z));
}

/// Across the screen, whatever the depth.
inline float flat_distance(Point a, Point b) { return distance({a.x, a.y}, {b.x, b.y}); }

/// In radians, clockwise from the right, since y grows downwards.
inline float direction(Point from, Point to) {
    return static_cast<float>(std::atan2(to.y - from.y, to.x - from.x));
}

/// The nearest whole point to the one that lies `length` away in the direction `angle`.
template <class Length, class Angle>
Point polar_move(Point from, Length length, Angle angle) {
    using Real = decltype(length * angle);
    const auto cosine = static_cast<Angle>(std::cos(static_cast<double>(angle)));
    const auto sine = static_cast<Angle>(std::sin(static_cast<double>(angle)));
    return {std::nearbyint(static_cast<Real>(from.x) + length * cosine),
            std::nearbyint(static_cast<Real>(from.y) + length * sine), from.z};
}

constexpr double degrees_per_radian = 180 / std::numbers::pi;

/// The degrees that `pixels` subtend from `depth` pixels away.
template <class Real>
double visual_angle(Real pixels, double depth) {
    return 2 * static_cast<Real>(std::atan2(static_cast<double>(pixels) / 2, depth)) * degrees_per_radian;
}

/// The inverse of visual_angle(), in whole pixels.
inline double angle_pixels(double degrees, double depth) {
    return std::nearbyint(2 * depth * std::tan(degrees / 2 / degrees_per_radian));
}

/// The degrees between a gaze straight at `gaze` and the `target`.
inline double eccentricity(Point gaze, Point target) {
    const float range = distance({gaze.x, gaze.y, 0}, target);
    if (range == 0) return 0;
    const float cosine = static_cast<float>(target.z) / range;
    return static_cast<float>(std::acos(static_cast<double>(cosine))) * degrees_per_radian;
}

} // namespace cogspan
