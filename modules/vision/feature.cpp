#include "vision/feature.hpp"

namespace cogspan {

VisualTerms::VisualTerms(Names& names)
    : screen_x(names.symbol("screen-x")), screen_y(names.symbol("screen-y")),
      distance(names.symbol("distance")), kind(names.symbol("kind")), color(names.symbol("color")),
      value(names.symbol("value")), height(names.symbol("height")), width(names.symbol("width")),
      size(names.symbol("size")), screen_pos(names.symbol("screen-pos")), text(names.symbol("text")),
      oval(names.symbol("oval")), line(names.symbol("line")), cursor(names.symbol("cursor")),
      mouse(names.symbol("mouse")), black(names.symbol("black")), end1_x(names.symbol("end1-x")),
      end1_y(names.symbol("end1-y")), end2_x(names.symbol("end2-x")), end2_y(names.symbol("end2-y")),
      visual_location(names.symbol("visual-location")) {}

std::optional<Point> VisualTerms::place(ChunkView location, double depth) const {
    const Value x = slot_value(location, screen_x), y = slot_value(location, screen_y);
    const Value z = slot_value(location, distance);
    if (!x.is_number() || !y.is_number()) return {};
    return Point{x.number(), y.number(), z.is_number() ? z.number() : depth};
}

Value pixel_value(double pixels) {
    if (pixels == std::trunc(pixels) && std::abs(pixels) <= Value::largest_integer)
        return Value::integer(static_cast<std::int64_t>(pixels));
    return Value::real(static_cast<float>(std::clamp(pixels, -3e38, 3e38)));
}

void Property::serialize(Archive& archive) {
    archive("slot", slot);
    archive("in_location", in_location);
    archive("in_object", in_object);
}

bool Feature::has_location(ChunkView location) const {
    std::size_t filled = 0;
    for (const Property& property : properties) {
        if (slot_value(location, property.slot) != property.in_location) return false;
        filled += property.in_location ? 1 : 0;
    }
    return filled == location.size();
}

bool Feature::looks_like(const Feature& other) const {
    const auto within = [](const Feature& a, const Feature& b) {
        return std::ranges::all_of(a.properties, [&](const Property& p) { return b[p.slot] == p.value(); });
    };
    return place == other.place && within(*this, other) && within(other, *this);
}

void Feature::write_location(Chunk& chunk) const {
    chunk.clear();
    for (const Property& property : properties) chunk.set(property.slot, property.in_location);
}

void Feature::write_object(Chunk& chunk) const {
    chunk.clear();
    for (const Property& property : properties) chunk.set(property.slot, property.in_object);
}

void Feature::complete(const VisualTerms& terms, double depth) {
    const auto supply = [&](Symbol slot, Value value) {
        std::erase_if(properties, [&](const Property& property) { return property.slot == slot; });
        properties.push_back({slot, value});
    };
    const Feature& self = *this;
    if (!self[terms.distance].is_number()) supply(terms.distance, pixel_value(depth));
    place = {self[terms.screen_x].number(), self[terms.screen_y].number(), self[terms.distance].number()};
    if (self[terms.size].is_number()) return;

    // In square degrees, to two places.
    float size = 1;
    if (const Value width = self[terms.width], height = self[terms.height];
        width.is_number() && height.is_number()) {
        const double area = visual_angle(static_cast<float>(width.number()), place.z) *
                            visual_angle(static_cast<float>(height.number()), place.z);
        size = 0.01F * static_cast<float>(std::nearbyint(area / 0.01F));
    }
    supply(terms.size, Value::real(size));
}

void Feature::change(std::span<const Property> changes, const VisualTerms& terms, double depth) {
    for (const Property& change : changes) {
        auto known = std::ranges::find(properties, change.slot, &Property::slot);
        if (known == properties.end()) known = properties.insert(known, {change.slot});
        if (change.in_location) known->in_location = change.in_location;
        if (change.in_object) known->in_object = change.in_object;
    }
    std::erase_if(properties, [&](const Property& property) { return property.slot == terms.size; });
    complete(terms, depth);
}

void Feature::serialize(Archive& archive) {
    archive("properties", properties);
    archive("place", place);
    archive("name", name);
    archive("object_type", object_type);
    archive("item", item);
    archive("onset", onset);
    archive("fresh", fresh);
    archive("finst", finst);
    archive("number", number);
    archive("leaving", leaving);
}

} // namespace cogspan
