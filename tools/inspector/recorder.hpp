#pragma once

#include "inspector/observer.hpp"

namespace cogspan {

struct RecorderOptions {
    /// The window, on the model's clock.
    std::optional<double> from, to;
    std::optional<std::uint64_t> candidates; ///< of each retrieval

    /// Throws InputError if the window is empty.
    void check() const;
};

/// Fills a Recording for as long as it lives, and through resets. It ends by itself at the recording's limit.
/// Make and destroy it between runs.
class Recorder {
public:
    Recorder(Simulation& simulation, std::shared_ptr<Recording> recording, const RecorderOptions& options);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    /// Makes the recording whole up to now. The run may go on.
    void flush();
    /// Whether the clock is within the window, and the recording within its limit.
    bool is_recording() const { return !observers_.empty(); }

private:
    void start();
    void stop();
    void note(const TraceEvent& event);
    void require_life();
    void end_life();
    void settle();
    void settle_and_close();

    Simulation& simulation_;
    std::shared_ptr<Recording> recording_;
    const Time from_, to_;
    const std::size_t candidates_;
    std::vector<std::unique_ptr<Observer>> observers_;
    std::vector<Listening> always_, listening_;
    bool is_alive_ = false; ///< a step has been recorded since the start or the last reset
};

/// For a host that records on request, between its runs.
class OptionalRecorder {
public:
    /// Ends any recording, and starts this one unless it is null.
    void record(Simulation& simulation, std::shared_ptr<Recording> recording, const RecorderOptions& options);
    bool is_recording() const { return recorder_.has_value(); }
    /// The one in hand, made whole up to now; or null.
    const Recording* flush();

private:
    std::shared_ptr<Recording> recording_;
    std::optional<Recorder> recorder_;
};

/// For a host whose run has no other purpose: ends it with an InputError once the recording is at its limit.
Listening refuse_past_limit(Simulation& simulation, const Recording& recording, std::string_view remedy);

} // namespace cogspan
