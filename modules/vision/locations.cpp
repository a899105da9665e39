// The visual-location buffer: searching the visicon, and stuffing.

#include "kernel/simulation.hpp"
#include "vision/vision.hpp"

namespace cogspan {

/// Of the features that pass, the one that appeared last; among those, any.
Feature* Vision::search(const Request& request, bool stuffing) {
    const SlotTest* attended = request.parameter(words_.attended_parameter);
    if (attended) visicon_.expire_finsts(simulation.now());
    candidates_.clear();
    for (Feature& feature : visicon_.features())
        if (!attended || passes_attended(&feature, attended->value)) candidates_.push_back(&feature);

    resolve_current(request);
    int passes = location_search_.narrow(candidates_, tests_, false);
    if (const SlotTest* nearest = request.parameter(words_.nearest_parameter); nearest && nearest->value) {
        const SlotTest* centre = request.parameter(words_.centre_parameter);
        passes += keep_nearest(nearest->value, centre ? centre->value : Value()) ? 1 : 0;
    }
    keep_least(candidates_, [](const Feature& feature) { return -feature.onset; });
    list_as_act_r();
    if (stuffing && simulation.random().follows_act_r())
        std::ranges::sort(candidates_, {}, [](const Feature* feature) { return feature->id(); });
    return pick(candidates_, simulation.random(), stuffing ? 0 : passes + 1);
}

/// For a draw from ACT-R's generator, puts the candidates in the order of its visicon.
void Vision::list_as_act_r() {
    if (!simulation.random().follows_act_r()) return;
    std::ranges::sort(candidates_, {}, [](const Feature* feature) {
        return std::tuple(feature->place.x, feature->place.y, feature->place.z, feature->id());
    });
}

/// A feature that has gone counts as neither attended nor new.
bool Vision::passes_attended(const Feature* feature, Value wanted) const {
    const bool attended = feature && visicon_.is_attended(*feature, simulation.now());
    if (wanted == words_.is_new) return feature && !attended && visicon_.is_new(*feature, simulation.now());
    return attended == static_cast<bool>(wanted);
}

/// Copies the request's tests to tests_, with the attended feature's values in place of `current`.
void Vision::resolve_current(const Request& request) {
    tests_.clear();
    for (SlotTest test : request.tests) {
        if (test.slot == words_.set_default) continue;
        if (test.value == words_.current) {
            const Feature* current = nullptr;
            if (has_focus_) current = visicon_.recall(sighting_of(focus_.name).value_or(Sighting()).feature);
            if (has_focus_ && !current) current = visicon_.recall(focus_.feature);
            test.value = current ? (*current)[test.slot] : Value();
            if (!test.value) {
                simulation.warn("the test '" + simulation.names().print(test.slot) +
                                " current' was left out of a search, since nothing attended has that slot");
                continue;
            }
        }
        tests_.push_back(test);
    }
}

/// False if `nearest` is not a place.
bool Vision::keep_nearest(Value nearest, Value centre_chunk) {
    const Point here = has_focus_ ? focus_.place : Point{0, 0, depth()};
    const auto by = [&](auto cost) {
        keep_least(candidates_, cost);
        return true;
    };
    const auto along = [&](double Point::*axis) {
        return by([&](const Feature& each) { return std::abs(each.place.*axis - here.*axis); });
    };
    if (nearest == words_.current_x) return along(&Point::x);
    if (nearest == words_.current_y) return along(&Point::y);
    if (nearest == words_.current_distance) return along(&Point::z);
    if (nearest == words_.clockwise || nearest == words_.counterclockwise) {
        const Point centre = centre_for(centre_chunk);
        return by([&](const Feature& each) {
            const double turn = direction(centre, here) - direction(centre, each.place);
            const double counterclockwise = turn < 0 ? turn + 2 * std::numbers::pi : turn;
            return nearest == words_.clockwise ? -counterclockwise : counterclockwise;
        });
    }
    if (const std::optional<Point> target = nearest == words_.current ? here : place_of(nearest))
        return by([&](const Feature& each) { return distance(each.place, *target); });
    simulation.warn(":nearest was left out of a search, since its value was not a location");
    return false;
}

/// `chunk` may be a location or an object.
Point Vision::centre_for(Value chunk) const {
    std::optional<Point> centre = place_of(chunk);
    if (const auto object = simulation.find_chunk(chunk); object && !centre)
        centre = place_of(slot_value(*object, terms_.screen_pos));
    return centre.value_or(centre_.value_or(Point()));
}

void Vision::find_location(const Request& request) {
    trace("find-location");
    Feature* found = search(request, false);
    find_failed_ = !found;
    if (!found) {
        trace("find-loc-failure", {}, traced::Failure());
        return simulation.fail_buffer(visual_location_);
    }
    place_location(*found, true);
    if (auto_attend_) schedule(Kind::auto_attend, 0);
}

void Vision::place_location(Feature& feature, bool requested) {
    const Placement placement{.requested = requested, .original = feature.name};
    feature.write_location(chunk_);
    const Buffer& buffer = simulation.buffer(visual_location_);
    const bool touched = buffer.touched;
    if (!requested && buffer.full())
        simulation.overwrite_buffer(visual_location_, chunk_, placement);
    else
        simulation.set_buffer(visual_location_, chunk_, placement);
    settle_sighting(touched);
    sightings_[buffer.name] = {feature.name, feature.onset};
    buffered_ = feature.name;
    buffered_copy_ = simulation.buffer(visual_location_).name;
}

void Vision::stuff() {
    const Buffer& buffer = simulation.buffer(visual_location_);
    if (freezes_ > 0 || tracked_ != symbols::nil ||
        (buffer.full() && !(overstuff_ && holds_stuffed(buffered_))))
        return;
    simulation.set_cause({}); // no production asked for this search
    Feature* found = search(default_search_ ? *default_search_ : initial_search_, true);
    if (!found || (buffer.full() && found->has_location(buffer.chunk))) return;
    place_location(*found, false);
    if (!unstuff_delay_) return;
    cancel(Kind::unstuff);
    schedule_maintenance(Kind::unstuff, *unstuff_delay_, priority::normal, found->name);
}

/// Whether the feature's location is in the buffer, unasked for and unchanged.
bool Vision::holds_stuffed(Value feature) const {
    const Buffer& buffer = simulation.buffer(visual_location_);
    return buffer.full() && !buffer.requested && feature == buffer.copied_from();
}

/// The last location has left the buffer. If it merged with one in memory, that now stands for its feature,
/// but stays as touched as it was.
void Vision::settle_sighting(bool touched) {
    const auto last = sightings_.find(buffered_copy_);
    const Symbol name = simulation.true_name(buffered_copy_).symbol();
    if (last == sightings_.end()) return void(sightings_.erase(name));
    const auto kept = name != buffered_copy_ ? sightings_.find(name) : sightings_.end();
    last->second.touched = kept != sightings_.end() ? kept->second.touched : touched;
    if (name != buffered_copy_) sightings_[name] = sightings_.extract(last).mapped();
}

/// Also for a copy of a location, such as one that has been retrieved.
std::optional<Vision::Sighting> Vision::sighting_of(Value location) const {
    if (!location.is_name()) return {};
    Symbol name = simulation.true_name(location).symbol();
    bool touched = false;
    for (const Buffer& buffer : simulation.buffers()) {
        if (buffer.name != name) continue;
        touched = buffer.touched;
        if (name != buffered_copy_) name = buffer.ancestor;
        break;
    }
    if (name == simulation.true_name(buffered_copy_)) {
        const auto kept = name != buffered_copy_ ? sightings_.find(name) : sightings_.end();
        // A buffer remembers this until it is filled again.
        touched |=
            kept != sightings_.end() ? kept->second.touched : simulation.buffer(visual_location_).touched;
        name = buffered_copy_;
    }
    const auto found = sightings_.find(name);
    if (found == sightings_.end()) return {};
    return Sighting{found->second.feature, found->second.onset, found->second.touched || touched};
}

/// The feature that a location chunk stands for, if it is still there.
Feature* Vision::feature_of(Value location) {
    return visicon_.find(sighting_of(location).value_or(Sighting()).feature);
}

const Feature* Vision::buffered_feature() const {
    return visicon_.find(sighting_of(simulation.buffer(visual_location_).name).value_or(Sighting()).feature);
}

} // namespace cogspan
