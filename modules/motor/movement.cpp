#include "motor/movement.hpp"

#include <bit>

namespace cogspan {
namespace {

/// Styles of one family share their features.
enum class Family { punch, peck, ply };

Family family_of(Style style) {
    if (style == Style::punch) return Family::punch;
    return style == Style::peck || style == Style::peck_recoil ? Family::peck : Family::ply;
}

} // namespace

// The features form a hierarchy: style, hand, finger, then distance and direction. A change at one level
// means preparing all those below it too. A punch has no distance or direction, and a ply no finger.
int Movement::features_after(const Movement* last) const {
    const Family family = family_of(style);
    const int all = family == Family::punch ? 3 : family == Family::peck ? 5 : 4;
    if (!last || family_of(last->style) != family) return all - std::popcount(static_cast<unsigned>(open));
    const int one_open = open ^ last->open, either_open = open | last->open;
    if (side != last->side || (one_open & open_side) != 0) return all - 1;
    if ((family != Family::ply && finger != last->finger) || (one_open & open_finger) != 0) return all - 2;
    if (family == Family::punch) return 0;

    const float turn = std::abs(theta - last->theta);
    const bool new_direction = turn >= std::numbers::pi / 4 && turn <= 7 * std::numbers::pi / 4;
    const bool new_distance = std::abs(static_cast<float>(r - last->r)) >= 2;
    return (new_direction || (either_open & open_theta) != 0 ? 1 : 0) +
           (new_distance || (either_open & open_r) != 0 ? 1 : 0);
}

void Movement::serialize(Archive& archive) {
    archive.choice("style", style, Style::move_cursor);
    archive.choice("side", side, Side::right);
    archive.choice("finger", finger, Finger::thumb);
    archive("r", r);
    archive("theta", theta);
    archive("width", width);
    archive.require(std::abs(r) < 1e39 && width >= 0, "a movement is out of range");
    archive("result", result);
    archive("open", open);
    archive.require(open >= 0 && open < 2 * open_theta, "a movement is out of range");
}

} // namespace cogspan
