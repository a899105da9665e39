#include "vision/vision.hpp"

#include "kernel/simulation.hpp"
#include "module_kit/declaring.hpp"

namespace cogspan {
namespace {

constexpr Priority take_in_priority = -100;
constexpr Priority set_default_priority = 9;
constexpr Time clearing_time = 50;
constexpr Time auto_attend_delay = 50;

std::optional<Time> unstuff_delay(const Parameters& parameters) {
    constexpr auto name = ":unstuff-visual-location";
    if (!parameters.on(name)) return {};
    return read_duration(parameters, parameters.optional_number(name) ? name : ":visual-onset-span");
}

} // namespace

Vision::Words::Words(Names& names)
    : move_attention(names.symbol("move-attention")), start_tracking(names.symbol("start-tracking")),
      assign_finst(names.symbol("assign-finst")), clear_all_finsts(names.symbol("clear-all-finsts")),
      clear_scene_change(names.symbol("clear-scene-change")), find_location(names.symbol("find-location")),
      set_default(names.symbol("set-visloc-default")), object(names.symbol("object")),
      location(names.symbol("location")), attended_parameter(names.symbol(":attended")),
      nearest_parameter(names.symbol(":nearest")), centre_parameter(names.symbol(":center")),
      is_new(names.symbol("new")), lowest(names.symbol("lowest")), current(names.symbol("current")),
      current_x(names.symbol("current-x")), current_y(names.symbol("current-y")),
      current_distance(names.symbol("current-distance")), clockwise(names.symbol("clockwise")),
      counterclockwise(names.symbol("counterclockwise")), scene_change(names.symbol("scene-change")),
      scene_change_value(names.symbol("scene-change-value")) {}

Vision::Vision(Simulation& owner)
    : Module(owner), terms_(owner.names()), words_(owner.names()), location_search_(owner.names()),
      visual_(owner.buffer_id("visual")), visual_location_(owner.buffer_id("visual-location")),
      visicon_(owner.names(), terms_),
      stages_(owner.names()), initial_search_{.tests = {{terms_.screen_x, Relation::equal, words_.lowest}},
                                              .parameters = {{words_.attended_parameter, Relation::equal,
                                                              words_.is_new}}} {}

void Vision::configure() {
    const Parameters& parameters = simulation.parameters();
    attention_latency_ = read_duration(parameters, ":visual-attention-latency");
    tolerance_ = parameters.number(":visual-movement-tolerance");
    scene_threshold_ = static_cast<float>(parameters.number(":scene-change-threshold"));
    auto_attend_ = parameters.on(":auto-attend");
    overstuff_ = parameters.on(":overstuff-visual-location");
    lets_go_ = parameters.on(":tracking-clear");
    unstuff_delay_ = unstuff_delay(parameters);
    encoding_hook_ = simulation.hook(":visual-encoding-hook");
    visicon_.configure(parameters);
}

void Vision::reset() {
    visicon_.reset();
    stages_.reset();
    default_search_.reset();
    centre_.reset();
    searches_.clear();
    shifts_.clear();
    has_focus_ = moving_ = find_failed_ = attend_failed_ = false;
    attended_ = buffered_ = buffered_copy_ = seen_ = seen_object_ = tracked_ = tracked_location_ =
        symbols::nil;
    sightings_.clear();
    scene_change_.reset();
    scene_change_time_ = 0;
    freezes_ = 0;
    expecting_ = change_due_ = change_blocked_ = false;
}

void Vision::Focus::serialize(Archive& archive) {
    archive("name", name);
    archive("location", location);
    archive("place", place);
    archive("feature", feature);
    archive("requested", requested);
}

void Vision::Sighting::serialize(Archive& archive) {
    archive("feature", feature);
    archive("onset", onset);
    archive("touched", touched);
}

void Vision::serialize(Archive& archive) {
    archive("visicon", visicon_);
    archive("stages", stages_);
    archive("default_search", default_search_);
    archive("centre", centre_);
    archive("searches", searches_);
    archive("shifts", shifts_);
    archive("has_focus", has_focus_);
    if (has_focus_) archive("focus", focus_);
    archive("attended", attended_);
    archive("moving", moving_);
    archive("find_failed", find_failed_);
    archive("attend_failed", attend_failed_);
    archive("buffered", buffered_);
    archive("buffered_copy", buffered_copy_);
    archive("sightings", sightings_);
    archive("seen", seen_);
    archive("seen_object", seen_object_);
    archive("tracked", tracked_);
    archive("tracked_location", tracked_location_);
    archive("scene_change", scene_change_);
    archive("scene_change_time", scene_change_time_);
    archive("freezes", freezes_);
    archive.require(freezes_ >= 0 && freezes_ <= limits::events_per_instant, "a count is out of range");
    archive("expecting", expecting_);
    archive("change_due", change_due_);
    archive("change_blocked", change_blocked_);
}

void Vision::expect(BufferId /*buffer*/) {
    if (!expecting_) ++freezes_;
    expecting_ = true;
}

bool Vision::request(const Request& request) {
    if (request.buffer == visual_) return request_attention(request);
    if (request[words_.set_default]) {
        stages_.note(request, words_.set_default);
        schedule(Kind::set_default, 0, set_default_priority, searches_.add(request));
    } else {
        stages_.note(request, words_.find_location);
        schedule(Kind::find, 0, priority::normal, searches_.add(request));
    }
    return true;
}

bool Vision::request_attention(const Request& request) {
    if (std::exchange(expecting_, false)) schedule_maintenance(Kind::thaw, 0, priority::min);
    stages_.note(request);
    const auto start = [&](Kind kind, Value argument = {}) {
        schedule(kind, 0, priority::normal, argument);
        return true;
    };
    const Value command = request[symbols::cmd];
    if (command == words_.move_attention) {
        if (const Value location = request[terms_.screen_pos]; place_of(location))
            return start(Kind::move_attention, location);
        simulation.warn("a move-attention request was dropped because its screen-pos was not a location");
        return false;
    }
    if (is_clear(request)) return start(Kind::clear);
    if (command == words_.start_tracking) return start(Kind::start_tracking);
    if (command == words_.clear_all_finsts) return start(Kind::clear_finsts);
    if (command == words_.clear_scene_change) return start(Kind::clear_scene_change);
    if (command == words_.assign_finst)
        return start(Kind::assign_finst,
                     request[words_.object] ? request[words_.object] : request[words_.location]);
    simulation.warn("a +visual> request was dropped because vision has no command " +
                    simulation.names().print(command));
    return false;
}

void Vision::handle(const Event& event) {
    switch (event.as<Kind>()) {
    case Kind::take_in:
        change_blocked_ = freezes_ > 0;
        if (!change_blocked_) take_in();
        return;
    case Kind::thaw:
        freezes_ = std::max(freezes_ - 1, 0);
        if (freezes_ == 0 && change_blocked_) take_in();
        return;
    case Kind::update: return trace("visicon-update");
    case Kind::find:
        if (const Request* request = searches_.take(event.argument)) find_location(*request);
        return;
    case Kind::set_default:
        trace("set-visloc-default");
        if (const Request* request = searches_.take(event.argument)) set_default_search(*request);
        visicon_.expire_finsts(simulation.now());
        return stuff();
    case Kind::stuff: return stuff();
    case Kind::unstuff: return schedule(Kind::erase, 0);
    case Kind::erase: return simulation.erase_buffer(visual_location_);
    case Kind::auto_attend:
        if (!simulation.buffer(visual_location_).full()) return;
        stages_.processor = stages_.execution = true;
        schedule(Kind::end_auto_delay, auto_attend_delay, priority::normal + 1);
        return schedule(Kind::move_attention, auto_attend_delay, priority::normal,
                        simulation.buffer(visual_location_).name);
    case Kind::end_auto_delay: stages_.processor = stages_.execution = false; return;
    case Kind::move_attention: return move_attention(event.argument);
    case Kind::encoded:
        if (const Focus* focus = shifts_.take(event.argument)) finish_encoding(*focus);
        return;
    case Kind::assign_finst: return assign_finst(event.argument);
    case Kind::clear_finsts:
        trace("clear-all-finsts");
        for (Feature& feature : visicon_.features()) feature.finst.reset();
        return;
    case Kind::clear_scene_change: trace("clear-scene-change"); return scene_change_.reset();
    case Kind::clear: return clear();
    case Kind::cleared: return stages_.finish_clearing();
    case Kind::start_tracking: return start_tracking();
    case Kind::follow: return follow();
    case Kind::lose_object: return simulation.clear_buffer(visual_);
    }
}

bool Vision::is_moot(const Event& event) const {
    return event.as<Kind>() == Kind::unstuff &&
           (!holds_stuffed(event.argument) || simulation.buffer(visual_location_).name == tracked_location_);
}

/// As in ACT-R, an encoding that is under way still completes.
void Vision::clear() {
    trace("clear");
    stages_.preparation = true;
    stop_tracking();
    has_focus_ = find_failed_ = attend_failed_ = false;
    attended_ = symbols::nil;
    scene_change_.reset();
    schedule(Kind::cleared, clearing_time);
}

ModuleState Vision::state(BufferId buffer) const {
    if (buffer == visual_location_) return {.error = find_failed_};
    return {.busy = stages_.busy(), .error = attend_failed_};
}

bool Vision::query(BufferId buffer, Symbol name, Value value) const {
    if (buffer == visual_location_)
        return simulation.buffer(buffer).full() && passes_attended(buffered_feature(), value);
    if (name == words_.scene_change) {
        const bool changed = scene_change_ && *scene_change_ >= scene_threshold_ &&
                             simulation.now() <= scene_change_time_ + visicon_.onset_span;
        return changed == static_cast<bool>(value);
    }
    if (name == words_.scene_change_value)
        return scene_change_ && value.is_number() && *scene_change_ >= value.number();
    return stages_.query(name, value);
}

void Vision::screen_changed() {
    if (!centre_) open_window(window());
    if (visicon_.show(simulation.screen())) note_change();
}

void Vision::note_change() {
    if (!std::exchange(change_due_, true)) schedule_maintenance(Kind::take_in, 0, take_in_priority);
}

void Vision::take_in() {
    change_due_ = change_blocked_ = false;
    scene_change_time_ = simulation.now();
    scene_change_ = visicon_.take_in(simulation.now());
    std::erase_if(sightings_, [&](const auto& entry) { return !visicon_.recall(entry.second.feature); });
    if (tracked_ != symbols::nil) track();
    reencode();
    stuff();
    schedule(Kind::update, 0);
}

void Vision::open_window(const Window& window) {
    visicon_.window = window;
    centre_ =
        Point{window.x + std::nearbyint(window.width / 2.0), window.y + std::nearbyint(window.height / 2.0)};
}

std::string Vision::add_feature(const Feature& feature) {
    note_change();
    return visicon_.add(feature).id();
}

bool Vision::change_feature(const std::string& id, std::optional<std::span<const Property>> changes) {
    note_change();
    return changes ? visicon_.change(id, *changes) : visicon_.remove(id);
}

void Vision::remove_all_features() {
    visicon_.remove_all();
    note_change();
}

void Vision::show_cursor(Point place) {
    visicon_.show_cursor(place);
    note_change();
}

void Vision::remove_finsts(bool make_new, bool restuff) {
    for (Feature& feature : visicon_.features()) {
        feature.finst.reset();
        feature.fresh = true;
        if (make_new) feature.onset = simulation.now();
    }
    if (restuff && !simulation.buffer(visual_location_).full()) schedule(Kind::stuff, 0, priority::clearing);
}

} // namespace cogspan
