#pragma once

#include "kernel/value.hpp"

#include <algorithm>
#include <initializer_list>
#include <span>
#include <vector>

namespace cogspan {

struct Slot {
    Symbol name;
    Value value;

    friend bool operator==(const Slot&, const Slot&) = default;

    template <class Archive>
    void serialize(Archive& archive) {
        archive("slot", name);
        archive("value", value);
    }
};

/// A chunk's filled slots, in the order of their symbols. A chunk has no type.
using ChunkView = std::span<const Slot>;

/// Nil if the slot is absent.
inline Value slot_value(ChunkView chunk, Symbol slot) {
    for (const Slot& filled : chunk)
        if (filled.name == slot) return filled.value;
    return {};
}

/// A chunk that owns its slots.
class Chunk {
public:
    Chunk() = default;
    Chunk(std::initializer_list<Slot> slots) {
        for (const Slot& slot : slots) set(slot.name, slot.value);
    }
    explicit Chunk(ChunkView slots) : slots_(slots.begin(), slots.end()) {}

    operator ChunkView() const { return slots_; }
    ChunkView slots() const { return slots_; }
    Value operator[](Symbol slot) const { return slot_value(slots_, slot); }

    /// Setting nil removes the slot.
    void set(Symbol slot, Value value) {
        if (value && (slots_.empty() || slots_.back().name < slot))
            return void(slots_.push_back({slot, value}));
        auto at = slots_.begin();
        while (at != slots_.end() && at->name < slot) ++at;
        const bool present = at != slots_.end() && at->name == slot;
        if (present && value)
            at->value = value;
        else if (present)
            slots_.erase(at);
        else if (value)
            insert(at - slots_.begin(), slot, value);
    }
    /// Null if the slot is absent. The value must not be made nil.
    Value* find(Symbol slot) {
        for (Slot& filled : slots_)
            if (filled.name == slot) return &filled.value;
        return nullptr;
    }
    void assign(ChunkView slots) {
        if (slots.data() != slots_.data()) slots_.assign(slots.begin(), slots.end());
    }
    void clear() { slots_.clear(); }
    /// Changes each value to `change(value)`, which must not be nil.
    template <class Change>
    void transform(Change change) {
        for (Slot& slot : slots_) slot.value = change(slot.value);
    }

    friend bool operator==(const Chunk&, const Chunk&) = default;

    template <class Archive>
    void serialize(Archive& archive) {
        std::vector<Slot> slots = slots_;
        archive("slots", slots);
        clear();
        for (const Slot& slot : slots) set(slot.name, slot.value);
    }

private:
    /// Quicker than std::vector's, for so few.
    void insert(std::ptrdiff_t index, Symbol slot, Value value) {
        slots_.emplace_back();
        auto at = slots_.end() - 1;
        for (; at != slots_.begin() + index; --at) *at = at[-1];
        at->name = slot;
        at->value = value;
    }

    std::vector<Slot> slots_;
};

/// The modifier before a slot name: none, -, <, >, <= or >=.
enum class Relation : std::uint8_t { equal, unequal, less, greater, less_equal, greater_equal };

/// The four orderings are false unless both sides are numbers.
inline bool holds(Value actual, Relation relation, Value wanted) {
    if (relation == Relation::equal) return actual == wanted;
    if (relation == Relation::unequal) return actual != wanted;
    if (!actual.is_number() || !wanted.is_number()) return false;
    switch (relation) {
    case Relation::less: return actual.number() < wanted.number();
    case Relation::greater: return actual.number() > wanted.number();
    case Relation::less_equal: return actual.number() <= wanted.number();
    default: return actual.number() >= wanted.number();
    }
}

/// As it is written before a slot name, with its space: "", "- ", "< " and so on.
inline const char* modifier_text(Relation relation) {
    constexpr const char* texts[] = {"", "- ", "< ", "> ", "<= ", ">= "};
    return texts[static_cast<int>(relation)];
}

struct SlotTest {
    Symbol slot;
    Relation relation = Relation::equal;
    Value value;

    bool passes(ChunkView chunk) const { return holds(slot_value(chunk, slot), relation, value); }

    template <class Archive>
    void serialize(Archive& archive) {
        archive("slot", slot);
        archive.choice("relation", relation, Relation::greater_equal);
        archive("value", value);
    }
};

} // namespace cogspan
