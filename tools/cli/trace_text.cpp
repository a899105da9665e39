#include "cli/trace_text.hpp"

#include "support/json_record.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan::cli {

std::string text_line(const TraceEvent& event) {
    if (event.as<traced::ProductionSelected>() || event.as<traced::RequestMade>()) return {};
    if (event.as<traced::Output>()) return fmt::format("{}\n", event.detail);
    if (event.as<traced::Warning>()) return fmt::format("#|Warning: {} |#\n", event.detail);
    const std::string name = event.as<traced::Stopped>() ? "Stopped" : upper_case(event.event);
    return fmt::format("{:10.3f}   {:<22} {}{}{}\n", to_seconds(event.time), upper_case(event.module), name,
                       event.detail.empty() ? "" : " ", event.detail);
}

std::string json_line(const TraceEvent& event) {
    return fmt::format("{{\"time\":{:.3f},\"module\":{},\"event\":{},\"detail\":{}}}\n",
                       to_seconds(event.time), json_text(event.module), json_text(event.event),
                       json_text(event.detail));
}

TraceEvent stop_event(StopReason reason, Time now) {
    constexpr std::string_view reasons[] = {"because time limit reached", "because no events left to process",
                                            "by !stop!"};
    return {now, "------", "stopped", reasons[static_cast<int>(reason)], traced::Stopped()};
}

} // namespace cogspan::cli
