#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <optional>
#include <thread>

namespace cogspan {

/// Lets a host end long work, as for Ctrl-C. While a watch exists, the work on its thread calls `check` about
/// twenty times a second. The check ends the work by throwing.
class InterruptWatch {
public:
    explicit InterruptWatch(std::function<void()> check) : check_(std::move(check)) {}

    /// While it lives, this thread works for a watch, and ends as that one's does. Only that one calls
    /// `check`, as Python requires.
    class Cover {
    public:
        explicit Cover(InterruptWatch* watch) : outer_(innermost_) { innermost_ = watch; }
        Cover(const Cover&) = delete;
        Cover& operator=(const Cover&) = delete;
        ~Cover() { innermost_ = outer_; }

    private:
        InterruptWatch* outer_;
    };

    /// Null if there is none. The tightest loops ask once, and spare themselves the polls.
    static InterruptWatch* current() { return innermost_; }
    /// Call it in each turn of a loop that may be long. Without a watch it does nothing.
    static void poll() {
        if (innermost_ != nullptr && ++polls_ % polls_per_look == 0) innermost_->look();
    }

private:
    /// Reading the clock takes about as long as a quick event.
    static constexpr unsigned polls_per_look = 16;
    static inline thread_local InterruptWatch* innermost_ = nullptr;
    static inline thread_local unsigned polls_ = 0;

    void look();

    std::function<void()> check_;
    std::thread::id owner_ = std::this_thread::get_id();
    std::optional<std::chrono::steady_clock::time_point> last_check_; ///< or the first look
    std::exception_ptr thrown_;
    std::atomic<bool> has_thrown_ = false;
    Cover cover_{this};
};

} // namespace cogspan
