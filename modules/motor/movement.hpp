#pragma once

#include "motor/hands.hpp"

namespace cogspan {

enum class Style : std::uint8_t {
    punch,       ///< straight down
    peck,        ///< a finger goes to a key, strikes it and stays
    peck_recoil, ///< the same, and comes back
    move_hand,
    move_cursor
};

struct Movement {
    Style style = Style::punch;
    Side side = Side::right;
    Finger finger = Finger::index;
    double r = 0;     ///< the distance, in key widths; for the cursor, in degrees
    float theta = 0;  ///< the direction, in radians
    double width = 1; ///< of the target, in the same unit as r
    Hand result;      ///< where it leaves the hand, if it moves it
    /// The features that a `prepare` request left out, as a sum of these.
    enum Open : int { open_side = 1, open_finger = 2, open_r = 4, open_theta = 8 };
    int open = 0;

    bool moves_hand() const { return style != Style::punch && style != Style::peck_recoil; }
    /// How many features must be prepared, given that those of the last movement are kept.
    int features_after(const Movement* last) const;
    void serialize(Archive& archive);
};

} // namespace cogspan
