#include "motor/motor.hpp"

#include "module_kit/declaring.hpp"
#include "motor/keyboard.hpp"
#include "support/ranges.hpp"
#include "vision/vision.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

constexpr Time most_cursor_steps = 10'000; ///< of one movement

float read_float(const Parameters& parameters, std::string_view name) {
    return static_cast<float>(parameters.number(name));
}

Time read_cursor_step(const Parameters& parameters) {
    constexpr auto name = ":incremental-mouse-moves";
    if (!parameters.on(name)) return 0;
    return parameters.optional_number(name) ? std::max<Time>(1, read_duration(parameters, name)) : 50;
}

/// The share of a smooth movement's distance that is covered in the share `t` of its time.
double minimum_jerk(double t) { return t * t * t * (10 - 15 * t + 6 * t * t); }

/// Adding 0 turns -0 into 0.
std::string place_text(Point place) { return fmt::format("{} {}", place.x + 0.0, place.y + 0.0); }

} // namespace

Motor::Timing::Timing(const Parameters& parameters)
    : burst(read_float(parameters, ":motor-burst-time")),
      key_closure(read_float(parameters, ":key-closure-time")),
      least_aimed(read_float(parameters, ":min-fitts-time")),
      peck_slope(read_float(parameters, ":peck-fitts-coeff")),
      cursor_slope(read_float(parameters, ":cursor-fitts-coeff")),
      target_width(read_float(parameters, ":default-target-width")),
      cursor_step(read_cursor_step(parameters)) {}

Motor::Motor(Simulation& owner)
    : Effector(owner, 0, 0), vision_(owner.module<Vision>()), words_(owner.names()),
      timing_(owner.parameters()) {}

void Motor::configure() {
    const Parameters& parameters = simulation.parameters();
    feature_time = read_float(parameters, ":motor-feature-prep-time");
    initiation_time = read_float(parameters, ":motor-initiation-time");
    timing_ = Timing(parameters);
    needs_mouse_ = parameters.on(":needs-mouse");
    process_cursor_ = parameters.on(":process-cursor");
    cursor_noise_ = parameters.on(":cursor-noise");
}

bool Motor::has_key(std::string_view name) const {
    const std::optional<Point> place = find_key(name);
    return place && key_at(*place) == name;
}

void Motor::reset() {
    Effector::reset();
    hands_ = planned_ = {home_hand(Side::left), home_hand(Side::right)};
    cursor_.reset();
    cursor_shown_ = false;
    requests_.clear();
    arrivals_.clear();
    places_.clear();
}

void Motor::serialize(Archive& archive) {
    Effector::serialize(archive);
    archive("left", hand(Side::left));
    archive("right", hand(Side::right));
    archive("planned_left", planned(Side::left));
    archive("planned_right", planned(Side::right));
    archive("cursor", cursor_);
    archive("cursor_shown", cursor_shown_);
    archive("requests", requests_);
    archive("arrivals", arrivals_);
    archive("places", places_);
}

bool Motor::request(const Request& request) {
    stages.note(request);
    if (is_clear(request))
        request_clear();
    else
        schedule(Kind::start, 0, priority::normal, requests_.add(request));
    return true;
}

void Motor::handle(const Event& event) {
    switch (event.as<Kind>()) {
    case Kind::start:
        if (const Request* request = requests_.take(event.argument)) start(*request);
        return;
    case Kind::arrive:
        if (const Movement* movement = arrivals_.take(event.argument))
            hand(movement->side) = movement->result;
        return;
    // A device answers after whatever else is due at this instant.
    case Kind::strike_key: return schedule_maintenance(Kind::output_key, 0, priority::normal, event.argument);
    case Kind::strike_mouse:
        if (const Point* tip = places_.take(event.argument)) strike_mouse(*tip);
        return;
    case Kind::steer:
        if (const Point* place = places_.take(event.argument)) {
            place_cursor(*place);
            schedule_maintenance(Kind::output_cursor, 0, priority::normal, places_.add(Point(*place)));
        }
        return;
    case Kind::output_cursor:
        if (const Point* place = places_.take(event.argument); place) {
            if (simulation.tracing()) trace("output-cursor", place_text(*place), traced::Result());
        }
        return;
    case Kind::output_key:
        if (const Point* place = places_.take(event.argument)) {
            const std::string_view key = key_at(*place);
            if (key.empty()) return simulation.warn("a finger struck where the keyboard has no key");
            trace("output-key", key, traced::Result());
            simulation.respond({.kind = Response::Kind::key, .text = std::string(key)});
        }
        return;
    case Kind::output_click:
        if (const Point* place = places_.take(event.argument)) output_click(*place);
        return;
    }
    Effector::handle(event);
}

void Motor::output_click(Point place) {
    if (simulation.tracing()) trace("output-click", place_text(place), traced::Result());
    const double x = place.x - vision_.window().x, y = place.y - vision_.window().y;
    const ScreenItem* item = item_at(simulation.screen(), x, y);
    const auto whole = [](double pixels) {
        return static_cast<int>(std::clamp(std::round(pixels), -1e9, 1e9));
    };
    simulation.respond(
        {.kind = Response::Kind::click, .text = item ? item->text : "", .x = whole(x), .y = whole(y)});
}

void Motor::commit(const Movement& movement) {
    if (movement.moves_hand()) planned(movement.side) = movement.result;
}

/// Fitts's law, in Welford's form.
template <class Real>
Real Motor::fitts(float slope, Real distance, Real width) const {
    if (width <= 0) width = timing_.target_width;
    const double bits = std::log2(static_cast<double>(distance / width + Real{0.5}));
    return std::max<Real>(timing_.least_aimed, slope * static_cast<Real>(std::min(bits, 1e3)));
}

void Motor::strike_at(float seconds, const Hand& hand, Point place) {
    const Kind kind = hand.device == Device::mouse ? Kind::strike_mouse : Kind::strike_key;
    schedule(kind, duration_ms(seconds), priority::normal, places_.add(place));
}

void Motor::strike_mouse(Point tip) {
    const Point offset{tip.x - mouse_hand.place.x, tip.y - mouse_hand.place.y};
    if (!contains(mouse_hand.offsets, offset))
        return simulation.warn("a finger struck where the mouse has no button");
    clicking_finger_ = index_of(mouse_hand.offsets, offset);
    plug_in_mouse(true);
    schedule_maintenance(Kind::output_click, 0, priority::normal, places_.add(cursor_.value_or(Point())));
}

Time Motor::perform(const Movement& movement) {
    const Hand& now = hand(movement.side);
    const auto r = static_cast<float>(movement.r);
    const float burst = timing_.burst;
    switch (movement.style) {
    case Style::punch:
        strike_at(initiation_time + timing_.key_closure, now, now.tip(movement.finger));
        return duration_ms(initiation_time + burst + burst);
    case Style::peck: {
        const float there = initiation_time +
                            std::max(burst, simulation.randomize_seconds(fitts(timing_.peck_slope, r, 1.0F)));
        schedule(Kind::arrive, duration_ms(there), priority::normal, arrivals_.add(movement));
        strike_at(there, now, movement.result.tip(movement.finger));
        return duration_ms(burst + there);
    }
    case Style::peck_recoil: {
        const float reach = std::max(burst, fitts(timing_.peck_slope, r, 1.0F));
        const float there = initiation_time + std::max(burst, simulation.randomize_seconds(reach));
        strike_at(there, now, polar_move(now.tip(movement.finger), r, movement.theta));
        return duration_ms(there + burst + std::max(burst, simulation.randomize_seconds(reach)));
    }
    case Style::move_hand: {
        const float there =
            initiation_time +
            simulation.randomize_seconds(fitts(timing_.cursor_slope, r, static_cast<float>(movement.width)));
        schedule(Kind::arrive, duration_ms(there), priority::normal, arrivals_.add(movement));
        return duration_ms(burst + there);
    }
    case Style::move_cursor: break;
    }
    return perform_cursor(movement);
}

Time Motor::perform_cursor(const Movement& movement) {
    const double there = initiation_time + simulation.randomize_seconds(
                                               fitts(timing_.cursor_slope, movement.r, movement.width));
    const Time duration = clock_ms(there);
    const Point from = cursor_.value_or(Point());
    if (const Time step = timing_.cursor_step) {
        const Time steps = std::min<Time>(
            std::llrint(static_cast<double>(duration) / static_cast<double>(step)), most_cursor_steps);
        for (Time time = step; time < steps * step; time += step) {
            const double share = minimum_jerk(static_cast<double>(time) / static_cast<double>(duration));
            const Point place = polar_move(
                from, static_cast<float>(angle_pixels(movement.r * share, vision_.depth())), movement.theta);
            schedule(Kind::steer, time, priority::normal, places_.add(place));
        }
    }
    schedule(Kind::steer, duration, priority::normal, places_.add(movement.result.cursor.value_or(from)));
    schedule(Kind::arrive, duration, priority::normal, arrivals_.add(movement));
    return clock_ms(timing_.burst + there);
}

void Motor::place_hand(Side side, const Hand& new_hand) { hand(side) = planned(side) = new_hand; }

void Motor::plug_in_mouse(bool with_window) {
    if (cursor_) return;
    const Window& window = vision_.window();
    cursor_ = with_window && needs_mouse_ ? Point{1.0 * window.x, 1.0 * window.y, vision_.depth()}
                                          : Point{0, 0, vision_.depth()};
    cursor_moved(*cursor_);
}

void Motor::place_cursor(Point place) {
    cursor_ = place;
    if (cursor_shown_) vision_.show_cursor(place);
    cursor_moved(place);
}

void Motor::show_cursor() {
    if (std::exchange(cursor_shown_, true)) return;
    place_cursor({0, 0, vision_.depth()});
}

void Motor::window_opened() {
    if (!needs_mouse_) return;
    plug_in_mouse(true);
    if (process_cursor_) show_cursor();
}

} // namespace cogspan
