// The visual buffer: moving attention, and encoding what is there.

#include "kernel/simulation.hpp"
#include "vision/vision.hpp"
#include <fmt/format.h>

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
    if (tracked_ != symbols::nil) stop_tracking();
    if (stages_.execution)
        return simulation.warn("a move-attention request was dropped because attention was already moving; "
                               "query 'state free' of visual first");
    const std::optional<ChunkView> chunk = simulation.find_chunk(location);
    const std::optional<Point> place = chunk ? terms_.place(*chunk, depth()) : std::nullopt;
    if (!place) return simulation.warn("a move-attention request was dropped because its location had gone");

    const Feature* feature = feature_of(location);
    const Point from = has_focus_ ? focus_.place : Point{0, 0, depth()};
    focus_.name = location.symbol();
    focus_.location.assign(*chunk);
    focus_.place = *place;
    focus_.feature = feature ? feature->name : symbols::nil;
    focus_.requested = true;
    has_focus_ = moving_ = stages_.processor = stages_.execution = true;
    attended_ = symbols::nil;
    attend_failed_ = false;
    start_encoding(from);
}

void Vision::start_encoding(Point from) {
    const Value ticket = shifts_.add(focus_);
    Time latency = attention_latency_;
    if (encoding_hook_) {
        Names& names = simulation.names();
        const auto listed = [&](Point at) {
            return names.list({pixel_value(at.x), pixel_value(at.y), pixel_value(at.z)});
        };
        const Value arguments[] = {listed(from), listed(focus_.place), focus_.name, {}};
        const Value given = simulation.call(encoding_hook_.callees().front(), arguments);
        if (given && !given.is_number())
            throw InputError(
                fmt::format(":visual-encoding-hook returned {}, and cogspan takes only a time or nil",
                            names.print(given)));
        if (given) latency = duration_ms(static_cast<float>(given.number()));
    }
    schedule(Kind::encoded, simulation.randomize(latency), priority::normal, ticket);
}

/// A change at the attended place is encoded without being asked for.
void Vision::reencode() {
    if (!has_focus_ || moving_ || stages_.execution || tracked_ != symbols::nil) return;
    if (attended_ != symbols::nil) {
        if (const Feature* feature = visicon_.find(attended_); feature && !feature->changed) return;
    } else {
        gather_near(focus_.place);
        if (candidates_.empty()) return;
    }
    stages_.execution = true;
    focus_.requested = false;
    start_encoding(focus_.place);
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
    if (!focus_.location.slots().empty())
        return place_object(*feature, simulation.true_name(focus_.name), focus_.requested);
    feature->write_location(chunk_);
    simulation.define_chunk(feature->name, chunk_);
    place_object(*feature, feature->name, focus_.requested);
}

Symbol Vision::name_object(const Feature& feature) {
    const Value kind = feature.object_type != symbols::nil ? feature.object_type : feature[terms_.kind];
    return simulation.names().generate(kind.is_name() ? kind.symbol() : symbols::chunk);
}

void Vision::place_object(const Feature& feature, Value location, bool requested) {
    feature.write_object(chunk_);
    chunk_.set(terms_.screen_pos, location);
    seen_ = feature.name;
    seen_object_ = name_object(feature);
    simulation.set_buffer(visual_, chunk_, {.requested = requested, .original = seen_object_});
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
    const std::optional<Sighting> sighting = sighting_of(focus.name);
    const Feature* aim = visicon_.recall(sighting ? sighting->feature : focus.feature);
    const bool as_found = !sighting || (aim && !sighting->touched && sighting->onset == aim->onset);
    if (const auto found = std::ranges::find(candidates_, aim); found != candidates_.end() && as_found)
        return *found;

    chunk_.assign(focus.location);
    for (const Property& property : aim ? std::span(aim->properties) : std::span<const Property>())
        chunk_.set(property.slot, property.value());
    keep_least(candidates_, [&](const Feature& feature) {
        return -std::ranges::count_if(chunk_.slots(), [&](const Slot& slot) {
            const bool is_place =
                slot.name == terms_.screen_x || slot.name == terms_.screen_y || slot.name == terms_.distance;
            return !is_place && feature[slot.name] == slot.value;
        });
    });
    keep_least(candidates_, [&](const Feature& feature) { return distance(feature.place, focus.place); });
    list_as_act_r();
    return pick(candidates_, simulation.random(), 3);
}

/// `chunk` may be a location or an object.
void Vision::assign_finst(Value chunk) {
    trace("assign-finst");
    Feature* feature = feature_of(chunk);
    if (const std::optional<ChunkView> object = simulation.find_chunk(chunk); object && !feature) {
        const Value location = slot_value(*object, terms_.screen_pos);
        const bool is_attended =
            has_focus_ && simulation.true_name(location) == simulation.true_name(focus_.name);
        feature = is_attended ? visicon_.find(attended_) : feature_of(location);
    }
    if (feature) return visicon_.mark(*feature, simulation.now());
    simulation.warn("an assign-finst request was dropped because it named nothing on the screen");
}

} // namespace cogspan
