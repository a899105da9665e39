// Turning a request to `manual` into a movement.

#include "motor/keyboard.hpp"
#include "motor/motor.hpp"
#include "support/text.hpp"
#include "vision/vision.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

constexpr double device_width = 4; ///< of the mouse or the home row as a target, in key widths
/// With logistic noise of scale width / 7.8, 96% of movements land on the target.
constexpr float widths_per_noise = 7.8F;

} // namespace

Motor::Words::Words(Names& names)
    : press_key(names.symbol("press-key")), punch(names.symbol("punch")), peck(names.symbol("peck")),
      peck_recoil(names.symbol("peck-recoil")), prepare(names.symbol("prepare")),
      execute(names.symbol("execute")), click_mouse(names.symbol("click-mouse")),
      move_cursor(names.symbol("move-cursor")), hand_to_mouse(names.symbol("hand-to-mouse")),
      hand_to_home(names.symbol("hand-to-home")), hand_to_keypad(names.symbol("hand-to-keypad")),
      point_hand_at_key(names.symbol("point-hand-at-key")), key(names.symbol("key")),
      hand(names.symbol("hand")), finger(names.symbol("finger")), r(names.symbol("r")),
      theta(names.symbol("theta")), style(names.symbol("style")), loc(names.symbol("loc")),
      object(names.symbol("object")), to_key(names.symbol("to-key")), offsets(names.symbol("offsets")),
      standard(names.symbol("standard")), left(names.symbol("left")),
      right(names.symbol("right")), fingers{names.symbol("index"), names.symbol("middle"),
                                            names.symbol("ring"), names.symbol("pinkie"),
                                            names.symbol("thumb")} {}

void Motor::start(const Request& request) {
    const Value command = request[symbols::cmd];
    if (simulation.tracing()) trace_request(request);

    if (command == words_.press_key) return press_key(request);
    if (command == words_.punch || command == words_.peck || command == words_.peck_recoil)
        return move_finger(request, command, false);
    if (command == words_.prepare) return move_finger(request, request[words_.style], true);
    if (command == words_.execute)
        return prepared() && prepared()->open != 0 ? drop(request, "only some features had been prepared")
                                                   : execute();
    if (command == words_.move_cursor) return move_cursor(request);
    if (command == words_.point_hand_at_key) return point_hand_at_key(request);
    if (command == words_.hand_to_mouse) return move_hand(request, Side::right, mouse_hand, device_width);
    if (command == words_.hand_to_keypad) return move_hand(request, Side::right, keypad_hand, device_width);
    if (command == words_.hand_to_home) {
        if (const std::optional<Side> side = read_side(request, Side::right))
            move_hand(request, *side, home_hand(*side), device_width);
    } else if (command != words_.click_mouse) {
        drop(request, "there is no such command");
    } else if (planned(Side::right).device == Device::mouse) {
        begin({Style::punch, Side::right, Finger::index});
    } else {
        drop(request, "the hand was not on the mouse; use hand-to-mouse or start-hand-at-mouse");
    }
}

void Motor::trace_request(const Request& request) const {
    const Names& names = simulation.names();
    std::string detail;
    for (const SlotTest& test : request.tests)
        if (test.slot != symbols::cmd)
            detail += fmt::format("{}{} {}", detail.empty() ? "" : " ", names.text(test.slot),
                                  names.display(test.value));
    trace(lower_case(names.display(request[symbols::cmd])), detail);
}

void Motor::drop(const Request& request, const std::string& reason) {
    simulation.warn(fmt::format("a +manual> request, cmd {}, was dropped because {}",
                                lower_case(simulation.names().print(request[symbols::cmd])), reason));
}

void Motor::begin(const Movement& movement) {
    if (!jammed("manual")) prepare(movement);
}

std::optional<Side> Motor::read_side(const Request& request, std::optional<Side> otherwise) {
    const Value name = request[words_.hand];
    if (name == words_.left) return Side::left;
    if (name == words_.right) return Side::right;
    if (!name && otherwise) return otherwise;
    drop(request, "its hand was neither left nor right");
    return {};
}

std::optional<Movement> Motor::read_finger_movement(const Request& request, Value style) {
    const auto refuse = [&](const std::string& reason) {
        drop(request, reason);
        return std::nullopt;
    };
    Movement movement;
    const auto is_open = [&](Symbol slot, Movement::Open feature) {
        if (request[slot] || request[symbols::cmd] != words_.prepare) return false;
        movement.open |= feature;
        return true;
    };
    const std::optional<Side> side =
        is_open(words_.hand, Movement::open_side) ? movement.side : read_side(request);
    if (!side) return {};
    movement.side = *side;
    if (!is_open(words_.finger, Movement::open_finger)) {
        const auto* finger =
            std::ranges::find_if(words_.fingers, [&](Value name) { return name == request[words_.finger]; });
        if (finger == words_.fingers.end())
            return refuse("its finger was not index, middle, ring, pinkie or thumb");
        movement.finger = static_cast<Finger>(finger - words_.fingers.begin());
    }
    if (style == words_.punch) return movement;

    if (style != words_.peck && style != words_.peck_recoil)
        return refuse("its style was not punch, peck or peck-recoil");
    const Value r = is_open(words_.r, Movement::open_r) ? Value::integer(0) : request[words_.r];
    const Value theta =
        is_open(words_.theta, Movement::open_theta) ? Value::integer(0) : request[words_.theta];
    if (!r.is_number() || r.number() < 0 || !theta.is_number())
        return refuse("r and theta were not a distance and an angle");
    movement.style = style == words_.peck ? Style::peck : Style::peck_recoil;
    movement.r = r.number();
    movement.theta = static_cast<float>(theta.number());
    movement.result = planned(*side);
    Point& offset = movement.result.offset(movement.finger);
    offset = polar_move(offset, static_cast<float>(movement.r), movement.theta);
    return movement;
}

/// As in ACT-R, `prepare` cannot jam.
void Motor::move_finger(const Request& request, Value style, bool held) {
    const std::optional<Movement> movement = read_finger_movement(request, style);
    if (movement && (held || !jammed("manual"))) prepare(*movement, held);
}

void Motor::start_prepared(const Request& description) {
    if (const auto movement = read_finger_movement(description, description[words_.style]))
        assume_prepared(*movement);
}

void Motor::press_key(const Request& request) {
    const std::string name = simulation.names().display(request[words_.key]);
    const std::optional<Point> key = find_key(name);
    if (!key) return drop(request, fmt::format("the keyboard has no key '{}'", name));
    const std::optional<Stroke> stroke = stroke_for(*key);
    if (!stroke)
        return drop(request, fmt::format("'{}' is out of reach; use point-hand-at-key, then punch", name));

    const Hand& ready = planned(stroke->movement.side);
    if (ready.device != Device::keyboard) return drop(request, "the hand was on the mouse; use hand-to-home");
    if (!ready.rests_like(stroke->start))
        simulation.warn(
            fmt::format("the hand was not in place for the key '{}', so it may have struck another", name));
    begin(stroke->movement);
}

void Motor::move_hand(const Request& request, Side side, Hand target, double width, bool keep_fingers) {
    const Hand& from = planned(side);
    const bool on_mouse = target.device == Device::mouse && from.device == Device::mouse;
    if (from.rests_like(target) || (on_mouse && from.place == target.place))
        return drop(request, "the hand was there already");
    target.cursor = from.cursor;
    if (keep_fingers) target.offsets = from.offsets;
    begin({.style = Style::move_hand,
           .side = side,
           .r = distance(from.place, target.place),
           .theta = direction(from.place, target.place),
           .width = width,
           .result = target});
}

void Motor::point_hand_at_key(const Request& request) {
    const std::optional<Side> side = read_side(request);
    if (!side) return;
    const std::string name = simulation.names().display(request[words_.to_key]);
    const std::optional<Point> key = find_key(name);
    if (!key) return drop(request, fmt::format("the keyboard has no key '{}'", name));
    move_hand(request, *side, resting_hand(*side, *key), timing_.target_width,
              request[words_.offsets] != words_.standard);
}

void Motor::move_cursor(const Request& request) {
    const std::optional<Side> side = read_side(request, Side::right);
    if (!side) return;
    if (planned(*side).device != Device::mouse)
        return drop(request, "the hand was not on the mouse; use hand-to-mouse or start-hand-at-mouse");
    if (jammed("manual")) return;

    const VisualTerms& terms = vision_.terms();
    const std::optional<ChunkView> target =
        simulation.find_chunk(request[words_.object] ? request[words_.object] : request[words_.loc]);
    const std::optional<ChunkView> seen_at =
        target ? simulation.find_chunk(slot_value(*target, terms.screen_pos)) : std::nullopt;
    std::optional<Point> to = target ? terms.place(seen_at.value_or(*target), vision_.depth()) : std::nullopt;
    if (!target || !to) return drop(request, "its loc or object had no place on the screen");
    if (!slot_value(seen_at.value_or(*target), terms.distance).is_number())
        return drop(request, "its location had no distance");

    plug_in_mouse(true);
    const Point from = planned(*side).cursor.value_or(cursor_.value_or(Point()));
    if (from == *to) return drop(request, "the cursor was there already");
    const double width = approach_width(*target, direction(from, *to));
    if (const auto pixels = static_cast<float>(angle_pixels(width, vision_.depth()));
        cursor_noise_ && pixels != 0) {
        const float miss = simulation.random().logistic(pixels / widths_per_noise);
        to = polar_move(*to, miss, static_cast<float>(simulation.random().uniform()) * std::numbers::pi);
    }
    Movement movement{.style = Style::move_cursor,
                      .side = *side,
                      .r = visual_angle(flat_distance(from, *to), vision_.depth()),
                      .theta = direction(from, *to),
                      .width = width,
                      .result = planned(*side)};
    movement.result.cursor = to;
    prepare(movement);
}

/// The target's extent, in degrees, along the line on which the cursor comes at it.
double Motor::approach_width(ChunkView target, float theta) const {
    const VisualTerms& terms = vision_.terms();
    const Value width = slot_value(target, terms.width), height = slot_value(target, terms.height);
    if (!width.is_number() || !height.is_number()) return timing_.target_width;
    const Value stated_depth = slot_value(target, terms.distance);
    const double depth = stated_depth.is_number() ? stated_depth.number() : vision_.depth();

    const double slope = std::min<double>(std::abs(theta), std::numbers::pi - std::abs(theta));
    const bool through_side = slope <= direction({}, {width.number(), height.number()});
    const double pixels = through_side ? width.number() / std::cos(slope) : height.number() / std::sin(slope);
    return std::max<double>(visual_angle(pixels, depth), 0);
}

} // namespace cogspan
