#pragma once

#include "kernel/signals.hpp"
#include "kernel/simulation.hpp"

namespace cogspan::cli {

/// When each module was busy, and with what.
class Timeline {
public:
    /// It listens for as long as it lives.
    explicit Timeline(Simulation& simulation);

    std::string svg() const;
    /// Whether the run went on after the timeline was full.
    bool cut_short() const { return cut_short_; }

private:
    struct Span {
        Time start = 0;
        Time end = 0;
        std::string label;
    };
    struct Lane {
        std::string module;
        std::vector<BufferId> buffers;
        std::vector<Span> spans;
        std::optional<Span> open;
    };

    void note(const TraceEvent& event);
    void poll();
    void close(Lane& lane);
    static std::string lane_svg(const Lane& lane, Time start, Time end, double top, double pixels_per_ms,
                                const char* colour);

    const Simulation& simulation_;
    Listening listening_[2];
    std::vector<Lane> lanes_;
    Time start_;
    Time end_;
    std::size_t span_count_ = 0;
    bool cut_short_ = false;
};

} // namespace cogspan::cli
