#include "motor/keyboard.hpp"

#include "support/text.hpp"

#include <algorithm>

namespace cogspan {
namespace {

constexpr std::size_t key_columns = 23;

/// An extended Macintosh keyboard, a key to a cell.
// clang-format off
constexpr std::array<std::array<std::string_view, key_columns>, 7> key_grid{{
    {"esc", "", "f1", "f2", "f3", "f4", "", "f5", "f6", "f7", "f8", "", "f9", "f10", "f11", "f12", "",
     "f13", "f14", "f15"},
    {},
    {"`", "1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "-", "=", "delete", "",
     "help", "home", "pageup", "", "clear", "keypad-=", "keypad-/", "keypad-*"},
    {"tab", "q", "w", "e", "r", "t", "y", "u", "i", "o", "p", "[", "]", "\\", "",
     "forward-delete", "end", "pagedown", "", "keypad-7", "keypad-8", "keypad-9", "keypad--"},
    {"caps-lock", "a", "s", "d", "f", "g", "h", "j", "k", "l", ";", "'", "return", "return", "",
     "", "", "", "", "keypad-4", "keypad-5", "keypad-6", "keypad-+"},
    {"shift", "z", "x", "c", "v", "b", "n", "m", ",", ".", "/", "right-shift", "right-shift", "right-shift", "",
     "", "up-arrow", "", "", "keypad-1", "keypad-2", "keypad-3", "enter"},
    {"control", "option", "command", "space", "space", "space", "space", "space", "space", "space", "space",
     "right-command", "right-option", "right-control", "",
     "left-arrow", "down-arrow", "right-arrow", "", "keypad-0", "keypad-0", "keypad-.", "enter"},
}};

/// Another name, and the key's own.
constexpr std::pair<std::string_view, std::string_view> key_aliases[] = {
    {"escape", "esc"}, {"print-screen", "f13"}, {"scroll-lock", "f14"}, {"pause", "f15"},
    {"backquote", "`"}, {"hyphen", "-"}, {"equal", "="}, {"left-bracket", "["}, {"right-bracket", "]"},
    {"backslash", "\\"}, {"semicolon", ";"}, {"quote", "'"}, {"newline", "return"}, {"comma", ","},
    {"period", "."}, {"dot", "."}, {"slash", "/"}, {"del", "forward-delete"}, {"left-shift", "shift"},
    {"left-control", "control"}, {"left-option", "option"}, {"left-command", "command"},
    {"keypad-equal", "keypad-="}, {"keypad-slash", "keypad-/"}, {"keypad-divide", "keypad-/"},
    {"keypad-asterisk", "keypad-*"}, {"keypad-times", "keypad-*"}, {"keypad-minus", "keypad--"},
    {"keypad-hyphen", "keypad--"}, {"keypad-plus", "keypad-+"}, {"keypad-enter", "enter"},
    {"keypad-dot", "keypad-."}, {"keypad-period", "keypad-."},
};
// clang-format on

std::optional<Point> find_in_grid(std::string_view name) {
    if (name == "space") return home_hand(Side::left).tip(Finger::thumb);
    for (std::size_t row = 0; row < key_grid.size() && !name.empty(); ++row)
        for (std::size_t column = 0; column < key_columns; ++column)
            if (const std::string_view key = key_grid[row][column];
                key.starts_with(name.front()) && key == name)
                return Point{static_cast<double>(column), static_cast<double>(row)};
    return {};
}

float hundredths(double x) { return static_cast<float>(std::round(x * 100) / 100); }

} // namespace

std::optional<Point> find_key(std::string_view name) {
    const std::string lower = lower_case(name);
    if (const std::optional<Point> place = find_in_grid(lower)) return place;
    for (const auto& [alias, key] : key_aliases)
        if (alias == lower) return find_in_grid(key);
    return {};
}

std::string_view key_at(Point place) {
    const bool inside = place.x >= 0 && place.x < key_columns && place.y >= 0 && place.y < key_grid.size();
    return inside ? key_grid[static_cast<std::size_t>(place.y)][static_cast<std::size_t>(place.x)] : "";
}

std::vector<std::string> key_names() {
    std::vector<std::string> names;
    for (const auto& row : key_grid)
        for (const std::string_view key : row)
            if (!key.empty()) names.emplace_back(key);
    for (const auto& [alias, key] : key_aliases) names.emplace_back(alias);
    return names;
}

std::optional<Stroke> stroke_for(Point key) {
    const bool on_keypad = key.x >= keypad_hand.place.x;
    if (key.y == 0 || (key.x > 13 && !on_keypad)) return {};

    const Side side = key.x <= 5 ? Side::left : Side::right;
    const Hand start = on_keypad ? keypad_hand : home_hand(side);
    // Each finger has its own column; the index finger and the pinkie also take those beyond.
    const double outwards = side == Side::left ? start.place.x - key.x : key.x - start.place.x;
    const Finger finger =
        key == start.tip(Finger::thumb) ? Finger::thumb : static_cast<Finger>(std::clamp(outwards, 0.0, 3.0));
    const Point tip = start.tip(finger);
    if (key == tip) return Stroke{{Style::punch, side, finger}, start};

    // ACT-R has each reach to two decimals, and the right pinkie's diagonals and longest reaches a little
    // short.
    float r = hundredths(distance(tip, key)), theta = hundredths(direction(tip, key));
    if (r == 3.61F) r = 3.6F;
    if (finger == Finger::pinkie && std::abs(theta) == 0.79F) theta = std::copysign(0.78F, theta);
    return Stroke{{Style::peck_recoil, side, finger, r, theta}, start};
}

} // namespace cogspan
