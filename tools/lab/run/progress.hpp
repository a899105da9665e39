#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <string>
#include <thread>

namespace cogspan {

/// A bar with the time left. It appears only once the job has taken half a second, and is wiped at the end.
class Progress {
public:
    /// It is shown on standard error, and only if that is a terminal.
    Progress(bool shown, std::string label, std::size_t total);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { wipe(); }

    /// From any thread. It polls the InterruptWatch too.
    void advance(std::size_t steps = 1);

    // For a long job whose size shows only as it goes. These are for the thread that made it.

    /// Where standard error is a file, such as a cluster's log, it gets a line now and then.
    void log_without_terminal() { is_logged_ = is_wanted_ && !shown_; }
    void restate(std::string label, std::size_t steps_left);
    /// The same, with the bar back at its start.
    void restart(std::string label, std::size_t total);
    /// Steps that took no time, and so say nothing of the time left.
    void skip(std::size_t steps);
    /// Before something else is printed.
    void wipe();

private:
    using Clock = std::chrono::steady_clock;
    std::string state(Clock::time_point now, bool with_bar) const;

    bool is_wanted_;
    bool shown_;
    bool is_logged_ = false;
    std::string label_;
    std::size_t total_;
    std::atomic<std::size_t> done_ = 0;
    std::size_t skipped_ = 0;
    std::thread::id owner_ = std::this_thread::get_id();
    Clock::time_point start_ = Clock::now();
    Clock::time_point last_look_ = start_;
    Clock::time_point last_line_ = start_;
    Clock::duration line_gap_ = std::chrono::seconds(10);
    bool drawn_ = false;
};

} // namespace cogspan
