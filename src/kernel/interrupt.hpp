#pragma once

#include <chrono>
#include <functional>

namespace cogspan {

/// Lets a host end long work, as for Ctrl-C. While a watch exists, loading, running and saving on its thread
/// call `check` about twenty times a second. The check ends the work by throwing.
class InterruptWatch {
public:
    explicit InterruptWatch(std::function<void()> check);
    InterruptWatch(const InterruptWatch&) = delete;
    InterruptWatch& operator=(const InterruptWatch&) = delete;
    ~InterruptWatch() { innermost_ = outer_; }

    static bool exists() { return innermost_ != nullptr; }
    /// Call it in each turn of a loop that may be long. Without a watch it does nothing.
    static void poll() {
        if (innermost_ != nullptr && ++innermost_->polls_ % polls_per_look == 0) innermost_->look();
    }

private:
    /// Reading the clock takes about as long as a quick event.
    static constexpr unsigned polls_per_look = 8;
    static inline thread_local InterruptWatch* innermost_ = nullptr;

    void look();

    std::function<void()> check_;
    InterruptWatch* outer_;
    unsigned polls_ = 0;
    std::chrono::steady_clock::time_point last_check_ = std::chrono::steady_clock::now();
};

} // namespace cogspan
