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
    ~Progress();

    /// From any thread. It polls the InterruptWatch too.
    void advance(std::size_t steps = 1);

private:
    using Clock = std::chrono::steady_clock;
    void draw(Clock::time_point now);

    bool shown_;
    std::string label_;
    std::size_t total_;
    std::atomic<std::size_t> done_ = 0;
    std::thread::id owner_ = std::this_thread::get_id();
    Clock::time_point start_ = Clock::now();
    Clock::time_point last_look_ = start_;
    bool drawn_ = false;
};

} // namespace cogspan
