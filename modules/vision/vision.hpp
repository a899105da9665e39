#pragma once

#include "kernel/simulation.hpp"
#include "module_kit/pending.hpp"
#include "module_kit/search.hpp"
#include "module_kit/stages.hpp"
#include "vision/visicon.hpp"
#include <map>

namespace cogspan {

const ModuleDeclaration& vision_module();

/// Sight: `visual-location` finds where something is, and `visual` attends to it to learn what it is.
class Vision final : public Module {
public:
    explicit Vision(Simulation& owner);

    void configure() override;
    void reset() override;
    void serialize(Archive& archive) override;
    void expect(BufferId buffer) override;
    bool request(const Request& request) override;
    void handle(const Event& event) override;
    bool is_moot(const Event& event) const override;
    ModuleState state(BufferId buffer) const override;
    bool query(BufferId buffer, Symbol name, Value value) const override;
    void screen_changed() override;

    const VisualTerms& terms() const { return terms_; }
    const Window& window() const { return visicon_.window; }
    double depth() const { return visicon_.depth; }
    /// Where attention is, or is on its way to.
    std::optional<Point> focus() const { return has_focus_ ? std::optional(focus_.place) : std::nullopt; }

    // What a model's commands do

    void open_window(const Window& window);
    /// Returns its id.
    std::string add_feature(const Feature& feature);
    /// Without `changes`, the feature with that id is removed. False if there is none.
    bool change_feature(const std::string& id, std::optional<std::span<const Property>> changes);
    void remove_all_features();
    void show_cursor(Point place);
    /// Sets the search that fills an empty visual-location buffer when the screen changes.
    void set_default_search(const Request& search) { default_search_ = search; }
    void set_centre(Point centre) { centre_ = centre; }
    void add_word_characters(std::string_view characters) { visicon_.word_characters += characters; }
    void start_attention_at(Point place);
    void remove_finsts(bool make_new, bool restuff);
    const Visicon& visicon() const { return visicon_; }

private:
    enum class Kind : std::uint8_t {
        take_in,
        update,
        thaw,
        find,
        set_default,
        stuff,
        unstuff,
        erase,
        auto_attend,
        end_auto_delay,
        move_attention,
        encoded,
        assign_finst,
        clear_finsts,
        clear_scene_change,
        clear,
        cleared,
        start_tracking,
        follow,
        lose_object
    };

    /// The words of requests and queries.
    struct Words {
        explicit Words(Names& names);

        Symbol move_attention, start_tracking, assign_finst, clear_all_finsts, clear_scene_change,
            find_location, set_default;
        Symbol object, location, attended_parameter, nearest_parameter, centre_parameter, is_new, lowest;
        Symbol current, current_x, current_y, current_distance, clockwise, counterclockwise;
        Symbol scene_change, scene_change_value;
    };

    /// A location that attention is at, or on its way to.
    struct Focus {
        Symbol name = symbols::nil; ///< of the chunk that the request gave
        Chunk location;
        Point place;
        Symbol feature = symbols::nil; ///< that the location was found from
        bool requested = true;

        void serialize(Archive& archive);
    };

    /// What a location chunk was found from.
    struct Sighting {
        Symbol feature = symbols::nil;
        Time onset = 0;       ///< the feature's, at that time
        bool touched = false; ///< a production has modified the chunk

        void serialize(Archive& archive);
    };

    // vision.cpp
    bool request_attention(const Request& request);
    void note_change();
    void take_in();
    void clear();

    // locations.cpp
    Feature* search(const Request& request, bool stuffing);
    void list_as_act_r();
    void resolve_current(const Request& request);
    bool keep_nearest(Value nearest, Value centre);
    Point centre_for(Value chunk) const;
    bool passes_attended(const Feature* feature, Value wanted) const;
    void find_location(const Request& request);
    void place_location(Feature& feature, bool requested);
    void stuff();
    bool holds_stuffed(Value feature) const;
    void settle_sighting(bool touched);
    std::optional<Sighting> sighting_of(Value location) const;
    Feature* feature_of(Value location);
    const Feature* buffered_feature() const;

    // attention.cpp
    std::optional<Point> place_of(Value chunk) const;
    void move_attention(Value location);
    void reencode();
    void start_encoding(Point from);
    void finish_encoding(const Focus& focus);
    void gather_near(Point place);
    Feature* best_near(const Focus& focus);
    void assign_finst(Value chunk);
    Symbol name_object(const Feature& feature);
    void place_object(const Feature& feature, Value location, bool requested);

    // tracking.cpp
    void start_tracking();
    void track();
    void follow();
    void stop_tracking();

    const VisualTerms terms_;
    const Words words_;
    const LocationSearch location_search_;
    const BufferId visual_, visual_location_;
    Time attention_latency_ = 0;
    double tolerance_ = 0; ///< degrees
    float scene_threshold_ = 0;
    bool auto_attend_ = false, overstuff_ = false, lets_go_ = false;
    std::optional<Time> unstuff_delay_;
    Hook encoding_hook_;

    Visicon visicon_;
    Stages stages_;
    std::optional<Request> default_search_; ///< empty for initial_search_
    Request initial_search_;
    std::optional<Point> centre_;
    Pending<Request> searches_;
    Pending<Focus> shifts_;

    bool has_focus_ = false;
    Focus focus_;
    Symbol attended_ = symbols::nil; ///< a feature
    bool moving_ = false;
    bool find_failed_ = false, attend_failed_ = false;
    Symbol buffered_ = symbols::nil,
           buffered_copy_ = symbols::nil;  ///< the last feature put in visual-location
    std::map<Symbol, Sighting> sightings_; ///< by location, of features that are still there
    Symbol seen_ = symbols::nil, seen_object_ = symbols::nil; ///< the last feature put in visual, and as what
    Symbol tracked_ = symbols::nil,
           tracked_location_ = symbols::nil; ///< a feature, and the chunk that follows it
    std::optional<float> scene_change_;
    Time scene_change_time_ = 0;

    // From when a production with a +visual> request is selected until it has fired, the screen is frozen.
    int freezes_ = 0;
    bool expecting_ = false, change_due_ = false, change_blocked_ = false;

    // Scratch
    std::vector<Feature*> candidates_;
    std::vector<SlotTest> tests_;
    Chunk chunk_;
};

} // namespace cogspan
