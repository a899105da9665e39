#include "script/trace_text.hpp"

#include "support/json_record.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

/// As in traced::Cued.
int least_detail(const TraceEvent& event) {
    if (const auto* cued = event.as<traced::Cued>()) return cued->detail;
    if (event.as<traced::ProductionSelected>() || event.as<traced::RequestMade>()) return 2;
    if (event.as<traced::Result>()) return 1;
    if (!event.as<std::monostate>() || event.module == "task") return 0;
    const bool is_stage = event.event.ends_with("-complete") || event.event == "finish-movement";
    return (event.module == "motor" || event.module == "speech") && !is_stage ? 0 : 1;
}

} // namespace

std::string text_line(const TraceEvent& event, std::string_view detail) {
    if (least_detail(event) > (detail == "low" ? 0 : detail == "medium" ? 1 : 2)) return {};
    if (event.as<traced::Output>()) return fmt::format("{}\n", event.detail);
    if (event.as<traced::Warning>()) return fmt::format("#|Warning: {} |#\n", event.detail);
    const std::string name = event.as<traced::Stopped>() ? "Stopped" : upper_case(event.event);
    return fmt::format("{:10.3f}   {:<22} {}{}{}\n", to_seconds(event.time), upper_case(event.module), name,
                       event.detail.empty() ? "" : " ", event.detail);
}

std::string json_line(const TraceEvent& event) {
    if (event.event == "detail") return {};
    return fmt::format("{{\"time\":{:.3f},\"module\":{},\"event\":{},\"detail\":{}}}\n",
                       to_seconds(event.time), json_text(event.module), json_text(event.event),
                       json_text(event.detail));
}

TraceEvent stop_event(StopReason reason, Time now) {
    constexpr std::string_view reasons[] = {"because time limit reached", "because no events left to process",
                                            "by !stop!"};
    return {now, "------", "stopped", reasons[static_cast<int>(reason)], traced::Stopped()};
}

} // namespace cogspan
