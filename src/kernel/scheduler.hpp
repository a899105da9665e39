#pragma once

#include "kernel/time.hpp"
#include "kernel/value.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

namespace cogspan {

/// An index into the Catalogue.
using ModuleId = std::uint16_t;

/// Within one instant, the higher goes first.
using Priority = std::int32_t;

namespace priority {
constexpr Priority max = std::numeric_limits<Priority>::max();
constexpr Priority modification = 100;
constexpr Priority indirect_request = 99;
constexpr Priority overwrite = 90;
constexpr Priority modification_request = 60;
constexpr Priority request = 50;
constexpr Priority requested_modification = 20;
constexpr Priority clearing = 10;
constexpr Priority normal = 0;
constexpr Priority new_chunk = -1000;
constexpr Priority retrieval_start = -2000;
constexpr Priority min = std::numeric_limits<Priority>::min();
} // namespace priority

/// The production whose actions led to something, as an index into Model::productions. A learned one stands
/// for its last ancestor there. It is empty for what the world or the host did.
using Cause = std::optional<std::uint32_t>;

/// Plain data rather than a callback, so that a run can be saved with its events pending.
struct Event {
    Time time = 0;
    Priority priority = priority::normal;
    ModuleId module = 0;
    std::uint8_t kind = 0;    ///< the module's own enumerator
    bool maintenance = false; ///< bookkeeping, which does not wake conflict resolution
    Value argument;
    Cause cause; ///< only for messages, so it is not saved

    template <class Kind>
    Kind as() const {
        return static_cast<Kind>(kind);
    }
};

/// Pending events: by time, then by descending priority, then in the order in which they were added.
class Scheduler {
public:
    void add(const Event& event) { make_room(event.time, event.priority) = event; }
    /// The place for such an event. Filling it in directly is quicker than building an event and copying it.
    Event& make_room(Time time, Priority priority) {
        if (size_ == events_.size()) grow();
        Event* const first = events_.data();
        Event* at = first + size_++;
        for (; at != first && !precedes(time, priority, at[-1]); --at) *at = at[-1];
        return *at;
    }

    bool empty() const { return size_ == 0; }
    const Event& next() const { return events_[size_ - 1]; }
    Event pop() {
        // By field, since reading two at once stalls the processor if they have just been written.
        const Event& last = events_[--size_];
        Event event;
        event.time = last.time;
        event.priority = last.priority;
        event.module = last.module;
        event.kind = last.kind;
        event.maintenance = last.maintenance;
        event.argument = last.argument;
        event.cause = last.cause;
        return event;
    }

    template <class Predicate>
    void remove_if(Predicate predicate) {
        size_ = std::remove_if(events_.data(), events_.data() + size_, predicate) - events_.data();
    }
    void clear() { size_ = 0; }

    /// The last to run comes first.
    std::span<const Event> pending() const { return {events_.data(), size_}; }

private:
    [[gnu::noinline]] void grow() { events_.resize(2 * size_ + 4); }
    static bool precedes(Time time, Priority priority, const Event& other) {
        return time != other.time ? time < other.time : priority > other.priority;
    }

    // Sorted, with the next event at the back: few are pending at once, and most new ones are due soon.
    std::vector<Event> events_;
    std::size_t size_ = 0; ///< the others are room for more
};

} // namespace cogspan
