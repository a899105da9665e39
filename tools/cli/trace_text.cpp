#include "cli/trace_text.hpp"

#include "support/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace cogspan::cli {

std::string text_line(const TraceEvent& event) {
    if (event.event == "production-selected" || event.event == "module-request") return {};
    if (event.event == "output") return fmt::format("{}\n", event.detail);
    if (event.event == "warning") return fmt::format("#|Warning: {} |#\n", event.detail);
    const std::string name = event.event == "stopped" ? "Stopped" : upper_case(event.event);
    return fmt::format("{:10.3f}   {:<22} {}{}{}\n", to_seconds(event.time), upper_case(event.module), name,
                       event.detail.empty() ? "" : " ", event.detail);
}

std::string json_line(const TraceEvent& event) {
    const auto quoted = [](std::string_view text) {
        return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    };
    return fmt::format("{{\"time\":{:.3f},\"module\":{},\"event\":{},\"detail\":{}}}\n",
                       to_seconds(event.time), quoted(event.module), quoted(event.event),
                       quoted(event.detail));
}

TraceEvent stop_event(StopReason reason, Time now) {
    constexpr std::string_view reasons[] = {"because time limit reached", "because no events left to process",
                                            "by !stop!"};
    return {now, "------", "stopped", reasons[static_cast<int>(reason)]};
}

} // namespace cogspan::cli
