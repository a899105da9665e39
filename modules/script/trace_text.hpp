#pragma once

#include "kernel/simulation.hpp"

#include <string>

namespace cogspan {

/// A line in ACT-R's three columns, or nothing for an event that this :trace-detail leaves out.
std::string text_line(const TraceEvent& event, std::string_view detail);

/// A line of JSON Lines, or nothing for what only explains an event.
std::string json_line(const TraceEvent& event);

/// The last event of a run's trace.
TraceEvent stop_event(StopReason reason, Time now);

} // namespace cogspan
