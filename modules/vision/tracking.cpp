// Visual tracking: attention stays on a feature as it moves, and both buffers are kept up to date.
#include "kernel/simulation.hpp"
#include "vision/vision.hpp"

namespace cogspan {
namespace {

constexpr Priority follow_priority = 15, lose_priority = 13;

/// What makes the buffer's chunk into `wanted`.
std::vector<Slot> changes_to(const Chunk& wanted, const Buffer& buffer) {
    std::vector<Slot> changes(wanted.slots().begin(), wanted.slots().end());
    for (const Slot& slot : buffer.chunk.slots())
        if (!wanted[slot.name]) changes.push_back({slot.name, {}});
    return changes;
}

} // namespace

void Vision::start_tracking() {
    trace("start-tracking");
    if (!visicon_.find(attended_))
        return simulation.warn(
            "a start-tracking request was dropped because nothing on the screen was being attended");
    stages_.execution = true;
    tracked_ = attended_;
    tracked_location_ = symbols::nil;
    track();
}

void Vision::stop_tracking() {
    tracked_ = tracked_location_ = symbols::nil;
    stages_.execution = false;
}

/// At the start, and whenever the screen changes.
void Vision::track() {
    if (Feature* feature = visicon_.find(tracked_)) {
        visicon_.mark(*feature, simulation.now());
        has_focus_ = true;
        focus_ = {.name = feature->name, .place = feature->place, .feature = feature->name};
        feature->write_location(focus_.location);
        simulation.define_chunk(feature->name, focus_.location);
        return schedule(Kind::follow, 0, follow_priority);
    }
    trace("tracking-lost");
    if (!visicon_.recall(tracked_)) { // ACT-R deletes the feature's own location
        simulation.define_chunk(tracked_, {});
        if (focus_.name == tracked_) focus_.location.clear();
    }
    stages_.processor = stages_.execution = false;
    tracked_ = attended_ = symbols::nil;
    attend_failed_ = true;
    has_focus_ &= !lets_go_;
    // As in ACT-R, the clearing then takes away the failure.
    simulation.fail_buffer(visual_);
    schedule(Kind::lose_object, 0, lose_priority);
}

/// A buffer that holds some other chunk is left alone.
void Vision::follow() {
    Feature* feature = visicon_.find(tracked_);
    if (!feature) return;
    const Buffer &location = simulation.buffer(visual_location_), &object = simulation.buffer(visual_);
    const bool has_object = object.full() && object.ancestor == seen_object_ && seen_ == tracked_;
    const bool had_location =
        location.full() && (tracked_location_ == symbols::nil ? buffered_feature() == feature
                                                              : location.name == tracked_location_);
    const bool keeps_location = had_location || !location.full();
    if (had_location) {
        feature->write_location(chunk_);
        simulation.modify_buffer(visual_location_, changes_to(chunk_, location));
    } else if (keeps_location) {
        place_location(*feature, false);
    }
    if (keeps_location && (!had_location || has_object || !object.full()))
        tracked_location_ = focus_.name = location.name;

    const Symbol where = keeps_location ? location.name : feature->name;
    if (!object.full()) return place_object(*feature, where, false);
    name_object(*feature); // ACT-R uses up a name at every update
    if (has_object) {
        feature->write_object(chunk_);
        chunk_.set(terms_.screen_pos, where);
        simulation.modify_buffer(visual_, changes_to(chunk_, object));
    }
}

} // namespace cogspan
