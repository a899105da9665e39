#pragma once

#include "kernel/archive.hpp"
#include "kernel/chunk.hpp"
#include "kernel/names.hpp"
#include "kernel/time.hpp"
#include "vision/geometry.hpp"

#include <optional>
#include <vector>

namespace cogspan {

/// The slots and values in which vision describes what it sees.
struct VisualTerms {
    explicit VisualTerms(Names& names);

    Symbol screen_x, screen_y, distance, kind, color, value, height, width, size, screen_pos;
    Symbol text, oval, line, cursor, mouse, black, end1_x, end1_y, end2_x, end2_y, visual_location;

    /// Where a visual-location chunk is, if it says. `depth` stands in for a missing distance.
    std::optional<Point> place(ChunkView location, double depth) const;
};

/// One slot of a feature, as it shows before attention reaches it and after. Either may be nil.
struct Property {
    Symbol slot = symbols::nil;
    Value in_location;
    Value in_object;

    /// What a search tests.
    Value value() const { return in_object ? in_object : in_location; }
    void serialize(Archive& archive);
};

/// One thing that can be found and attended: a word, a button's outline, a line, the cursor.
struct Feature {
    std::vector<Property> properties;
    Point place;
    Symbol name = symbols::nil;        ///< of its location; no other feature ever has it
    Symbol object_type = symbols::nil; ///< what its objects are named after, if not its kind
    std::int64_t item = 0;             ///< the serial number of its ScreenItem, or 0
    std::int64_t number = 0;           ///< ACT-R calls it VISICON-ID and this
    Time onset = 0;
    bool fresh = true;         ///< never attended
    std::optional<Time> finst; ///< when it was last attended, while it is marked
    bool leaving = false;      ///< gone from the screen, but vision has yet to notice
    bool changed = false;      ///< when the screen was last taken in

    Value operator[](Symbol slot) const {
        for (const Property& property : properties)
            if (property.slot == slot) return property.value();
        return {};
    }
    bool has_location(ChunkView location) const;
    bool looks_like(const Feature& other) const;
    void write_location(Chunk& chunk) const;
    void write_object(Chunk& chunk) const;

    /// Fills in the place, and the distance and size unless they are given.
    void complete(const VisualTerms& terms, double depth);
    /// Nil leaves that side of a slot as it is. The size is worked out afresh.
    void change(std::span<const Property> changes, const VisualTerms& terms, double depth);
    std::string id() const { return "VISICON-ID" + std::to_string(number); }
    void serialize(Archive& archive);
};

/// A whole number if it is one.
Value pixel_value(double pixels);

} // namespace cogspan
