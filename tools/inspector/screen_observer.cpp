#include "inspector/observer.hpp"
#include "vision/vision.hpp"

namespace cogspan {
namespace {

/// All places are in pixels from the window's corner.
class ScreenObserver final : public Observer {
public:
    ScreenObserver(Simulation& watched, Recording& kept)
        : Observer(watched, kept), vision_(watched.find_module<Vision>()),
          items_(
              kept.tracks("screen", {text_column("kind"), text_column("text"), real_column("x", 0),
                                     real_column("y", 0), real_column("width", 0), real_column("height", 0),
                                     text_column("color"), real_column("points", 0)})),
          sight_(kept.tracks("sight", {real_column("width", 0), real_column("height", 0), real_column("x", 0),
                                       real_column("y", 0)})),
          sight_track_(sight_.find({})) {}

    void begin_life() override {
        items_.clear();
        shown_.clear();
        added_.clear();
    }

    void settle() override {
        if (vision_ == nullptr) return;
        const Window& window = vision_->window();
        const Point focus = vision_->focus().value_or(Point{no_value, no_value});
        recording.expect("vision", "attention-changed");
        sight_.set(sight_track_, {window.width, window.height, focus.x - window.x, focus.y - window.y});

        std::vector<Added> added;
        for (const Feature& feature : vision_->visicon().features())
            if (feature.item == 0) added.push_back({feature.place, feature[vision_->terms().value]});
        if (simulation.screen() == shown_ && added == added_) return;
        if (simulation.screen() != shown_) add_showing();
        shown_ = simulation.screen();
        added_ = std::move(added);

        std::size_t count = 0;
        const auto draw = [&](Recording::Cells cells) {
            items_.set(items_.find({std::to_string(count++)}), cells);
        };
        constexpr const char* kinds[] = {"text", "button", "line", "image"};
        for (const ScreenItem& item : shown_)
            draw({kinds[static_cast<int>(item.kind)], item.text, item.x, item.y, item.width, item.height,
                  item.color, item.font_size});
        for (const auto& [place, value] : added_)
            draw({"feature", value ? simulation.names().display(value) : "", place.x - window.x,
                  place.y - window.y});
        items_.sweep();
    }

private:
    /// A feature that is no item of the window, such as the cursor.
    struct Added {
        Point place;
        Value value;

        friend bool operator==(const Added&, const Added&) = default;
    };

    void add_showing() {
        std::string words;
        for (const ScreenItem& item : simulation.screen())
            if (!item.text.empty()) words += (words.empty() ? "" : " ") + item.text;
        recording.add_step({"screen", simulation.screen().empty() ? "cleared" : "shown", words, "untraced"});
    }

    const Vision* vision_;
    Recording::Tracks &items_, &sight_;
    const Recording::Tracks::Id sight_track_;
    Screen shown_;
    std::vector<Added> added_;
};

} // namespace

std::unique_ptr<Observer> observe_screen(Simulation& simulation, Recording& recording) {
    return std::make_unique<ScreenObserver>(simulation, recording);
}

} // namespace cogspan
