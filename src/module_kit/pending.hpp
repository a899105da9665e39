#pragma once

#include "kernel/value.hpp"

#include <cstddef>
#include <vector>

namespace cogspan {

/// What a module's pending events are about. An event carries only a Value, so it carries a ticket to one
/// of these. Places are reused, along with the memory that they hold.
template <class T>
class Pending {
public:
    Value add(const T& item) {
        std::size_t index = 0;
        while (index < places_.size() && places_[index].taken) ++index;
        if (index == places_.size()) places_.emplace_back();
        places_[index].taken = true;
        places_[index].item = item;
        return Value::integer(static_cast<std::int64_t>(index));
    }

    /// The ticket's item, valid until the next add(). Null for a ticket that a damaged file made up.
    const T* take(Value ticket) {
        if (!ticket.is_integer() || ticket.number() < 0 || ticket.number() >= places_.size()) return nullptr;
        Place& place = places_[static_cast<std::size_t>(ticket.number())];
        if (!place.taken) return nullptr;
        place.taken = false;
        return &place.item;
    }

    void clear() {
        for (Place& place : places_) place.taken = false;
    }

    template <class Archive>
    void serialize(Archive& archive) {
        while (!places_.empty() && !places_.back().taken) places_.pop_back();
        archive("places", places_);
    }

private:
    struct Place {
        bool taken = false;
        T item;

        template <class Archive>
        void serialize(Archive& archive) {
            archive("taken", taken);
            if (taken) archive("item", item);
        }
    };

    std::vector<Place> places_;
};

} // namespace cogspan
