#pragma once

#include "kernel/signals.hpp"
#include "module_kit/effector.hpp"
#include "module_kit/pending.hpp"
#include "motor/movement.hpp"

namespace cogspan {

class Vision;

/// Comes after vision in a catalogue.
const ModuleDeclaration& motor_module();

/// Two hands, a keyboard and a mouse, driven by requests to `manual`.
class Motor final : public Effector<Movement> {
public:
    explicit Motor(Simulation& owner);

    void configure() override;
    void reset() override;
    void serialize(Archive& archive) override;
    bool request(const Request& request) override;
    void handle(const Event& event) override;
    /// A task shows a screen without opening a window first.
    void screen_changed() override { window_opened(); }
    bool has_key(std::string_view name) const override;

    // What a model's commands do

    void place_hand(Side side, const Hand& hand);
    /// The cursor starts at the window's corner under :needs-mouse, otherwise at the screen's.
    void plug_in_mouse(bool with_window);
    void place_cursor(Point place);
    void show_cursor();
    void window_opened();
    /// Has a movement ready to execute. It is described as for `cmd prepare`.
    void start_prepared(const Request& description);
    std::optional<Point> cursor() const { return cursor_; }
    /// Of the latest click.
    Symbol clicking_finger() const { return words_.fingers[clicking_finger_]; }

    Signal<Point> cursor_moved;

private:
    enum class Kind : std::uint8_t {
        start,
        arrive,
        strike_key,
        strike_mouse,
        steer,
        output_key,
        output_click,
        output_cursor
    };

    struct Words {
        explicit Words(Names& names);

        Symbol press_key, punch, peck, peck_recoil, prepare, execute, click_mouse, move_cursor;
        Symbol hand_to_mouse, hand_to_home, hand_to_keypad, point_hand_at_key;
        Symbol key, hand, finger, r, theta, style, loc, object, to_key, offsets, standard, left, right;
        std::array<Symbol, 5> fingers;
    };

    /// In seconds.
    struct Timing {
        explicit Timing(const Parameters& parameters);

        float burst, key_closure, least_aimed, peck_slope, cursor_slope;
        float target_width; ///< of a target that has none
        Time cursor_step;   ///< between the cursor's moves on its way; 0 for none
    };

    // requests.cpp
    void start(const Request& request);
    void trace_request(const Request& request) const;
    void drop(const Request& request, const std::string& reason);
    std::optional<Side> read_side(const Request& request, std::optional<Side> otherwise = {});
    std::optional<Movement> read_finger_movement(const Request& request, Value style);
    void move_finger(const Request& request, Value style, bool held);
    void press_key(const Request& request);
    void move_hand(const Request& request, Side side, Hand target, double width, bool keep_fingers = false);
    void point_hand_at_key(const Request& request);
    void move_cursor(const Request& request);
    double approach_width(ChunkView target, float theta) const;
    void begin(const Movement& movement);

    // motor.cpp
    void commit(const Movement& movement) override;
    Time perform(const Movement& movement) override;
    Time perform_cursor(const Movement& movement);
    template <class Real>
    Real fitts(float slope, Real distance, Real width) const;
    void strike_at(float seconds, const Hand& hand, Point place);
    void strike_mouse(Point tip);
    void output_click(Point place);
    Hand& hand(Side side) { return hands_[static_cast<std::size_t>(side)]; }
    Hand& planned(Side side) { return planned_[static_cast<std::size_t>(side)]; }

    Vision& vision_;
    const Words words_;
    Timing timing_;
    bool needs_mouse_ = false, process_cursor_ = false, cursor_noise_ = false;

    std::array<Hand, 2> hands_;
    std::array<Hand, 2> planned_; ///< where the hands will be once every committed movement is made
    std::optional<Point> cursor_; ///< empty until the mouse is first used
    bool cursor_shown_ = false;
    std::size_t clicking_finger_ = 0;
    Pending<Request> requests_;
    Pending<Movement> arrivals_;
    Pending<Point> places_;
};

} // namespace cogspan
