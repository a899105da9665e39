#pragma once

#include "kernel/buffer.hpp"
#include "kernel/time.hpp"

#include <string_view>
#include <variant>

namespace cogspan {

enum class StopReason { time_limit, no_events, stopped };

/// What a listener can tell events apart by. Their names and details are for people.
namespace traced {

struct ProductionSelected {
    std::size_t production; ///< as in Signals::production_fired
};
struct ProductionFired {
    std::size_t production;
};
/// A `+buffer>` action.
struct RequestMade {
    BufferId buffer;
};
struct BufferSet {
    BufferId buffer;
    Symbol original; ///< the named chunk that it gets a copy of, or nil
};
/// A module has found or done what it was asked to, which the detail names.
struct Result {};
struct Failure {};
/// A line that the model prints.
struct Output {};
struct Warning {};
/// A command that was scheduled, with the least :trace-detail that shows it: 0 for low, and 3 for none.
struct Cued {
    int detail;
};
/// The host's own last line.
struct Stopped {};

using Type = std::variant<std::monostate, ProductionSelected, ProductionFired, RequestMade, BufferSet, Result,
                          Failure, Output, Warning, Cued, Stopped>;

} // namespace traced

struct TraceEvent {
    Time time = 0;
    std::string_view module;
    std::string_view event;
    std::string_view detail;
    traced::Type type;

    /// Null if it is of another type.
    template <class T>
    const T* as() const {
        return std::get_if<T>(&type);
    }
};

} // namespace cogspan
