// The visual buffer: moving attention, and encoding what is there.

#include "kernel/simulation.hpp"
#include "vision/vision.hpp"

namespace cogspan {

std::optional<Point> Vision::place_of(Value chunk) const {
    const std::optional<ChunkView> location = simulation.find_chunk(chunk);
    return location ? terms_.place(*location, depth()) : std::nullopt;
}

void Vision::start_attention_at(Point place) {
    const Symbol name = simulation.names().generate(terms_.visual_location);
    focus_ = {.name = name,
              .location = {{terms_.screen_x, pixel_value(place.x)},
                           {terms_.screen_y, pixel_value(place.y)},
                           {terms_.distance, pixel_value(place.z)}},
              .place = place};
    has_focus_ = true;
    simulation.define_chunk(focus_.name, focus_.location);
}

void Vision::move_attention(Value location) {
    if (simulation.tracing()) trace("move-attention", simulation.names().print(location));
    if (stages_.execution)
        return simulation.warn("a move-attention request was dropped because attention was already moving; "
                               "query 'state free' of visual first");
    const std::optional<ChunkView> chunk = simulation.find_chunk(location);
    const std::optional<Point> place = chunk ? terms_.place(*chunk, depth()) : std::nullopt;
    if (!place) return simulation.warn("a move-attention request was dropped because its location had gone");

    const Feature* feature = feature_of(location, *chunk);
    focus_.name = location.symbol();
    focus_.location.assign(*chunk);
    focus_.place = *place;
    focus_.feature = feature ? feature->name : symbols::nil;
    focus_.requested = true;
    has_focus_ = moving_ = stages_.processor = stages_.execution = true;
    attended_ = symbols::nil;
    attend_failed_ = false;
    schedule(Kind::encoded, simulation.randomize(attention_latency_), priority::normal, shifts_.add(focus_));
}

/// A change at the attended place is encoded without being asked for.
void Vision::reencode() {
    if (!has_focus_ || moving_ || stages_.execution) return;
    if (attended_ != symbols::nil) {
        if (const Feature* feature = visicon_.find(attended_); feature && !feature->moved) return;
    } else {
        gather_near(focus_.place);
        if (candidates_.empty()) return;
    }
    stages_.execution = true;
    focus_.requested = false;
    schedule(Kind::encoded, simulation.randomize(attention_latency_), priority::normal, shifts_.add(focus_));
}

void Vision::finish_encoding(const Focus& focus) {
    if (simulation.tracing()) trace("encoding-complete", simulation.names().print(focus.name));
    moving_ = stages_.processor = stages_.execution = false;
    has_focus_ = true;
    focus_ = focus;

    Feature* feature = best_near(focus_);
    attended_ = feature ? feature->name : symbols::nil;
    if (!feature) {
        trace("no-visual-object-found");
        attend_failed_ = true;
        return simulation.fail_buffer(visual_, focus_.requested);
    }
    visicon_.mark(*feature, simulation.now());
    feature->write_object(chunk_);
    chunk_.set(terms_.screen_pos, simulation.true_name(focus_.name));
    const Value kind = (*feature)[terms_.kind];
    const Symbol name = simulation.names().generate(kind.is_name() ? kind.symbol() : symbols::chunk);
    simulation.set_buffer(visual_, chunk_, {.requested = focus_.requested, .original = name});
}

/// Fills candidates_ with the features within :visual-movement-tolerance.
void Vision::gather_near(Point place) {
    candidates_.clear();
    for (Feature& feature : visicon_.features())
        if (feature.place == place || (tolerance_ > 0 && eccentricity(place, feature.place) <= tolerance_))
            candidates_.push_back(&feature);
}

/// The feature that was aimed at; failing that, the nearest of those that are most like it.
Feature* Vision::best_near(const Focus& focus) {
    gather_near(focus.place);
    const Feature* aim = visicon_.find(focus.feature);
    if (!aim) aim = feature_of(focus.name, focus.location);
    if (const auto found = std::ranges::find(candidates_, aim); found != candidates_.end()) return *found;

    keep_least(candidates_, [&](const Feature& feature) {
        return -std::ranges::count_if(focus.location.slots(), [&](const Slot& slot) {
            const bool is_place =
                slot.name == terms_.screen_x || slot.name == terms_.screen_y || slot.name == terms_.distance;
            return !is_place && feature[slot.name] == slot.value;
        });
    });
    keep_least(candidates_, [&](const Feature& feature) { return distance(feature.place, focus.place); });
    return pick(candidates_, simulation.random());
}

/// `chunk` may be a location or an object.
void Vision::assign_finst(Value chunk) {
    trace("assign-finst");
    const auto feature_at = [&](Value name) {
        const std::optional<ChunkView> location = simulation.find_chunk(name);
        return location ? feature_of(name, *location) : nullptr;
    };
    Feature* feature = feature_at(chunk);
    if (const std::optional<ChunkView> object = simulation.find_chunk(chunk); object && !feature) {
        const Value location = slot_value(*object, terms_.screen_pos);
        const bool is_attended =
            has_focus_ && simulation.true_name(location) == simulation.true_name(focus_.name);
        feature = is_attended ? visicon_.find(attended_) : feature_at(location);
    }
    if (feature) return visicon_.mark(*feature, simulation.now());
    simulation.warn("an assign-finst request was dropped because it named nothing on the screen");
}

} // namespace cogspan
