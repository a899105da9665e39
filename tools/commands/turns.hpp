#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace cogspan {

/// Lets threads share a session one at a time. While one is away in a callback, any may take a turn, since
/// that callback may be waiting for it. Turns therefore end in the opposite order to that in which they
/// began.
class Turns {
public:
    /// Holds the session for the length of a scope.
    class Turn {
    public:
        explicit Turn(Turns& turns);
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn() { turns_.give_up(-1); }

        bool is_outermost() const { return depth_ == 1; }

    private:
        Turns& turns_;
        int depth_ = 0;
    };

    /// Within a Turn, lets go for the length of a scope.
    class Pause {
    public:
        explicit Pause(Turns& turns) : turns_(turns), depth_(turns.give_up(0)) {}
        Pause(const Pause&) = delete;
        Pause& operator=(const Pause&) = delete;
        ~Pause() { turns_.take(depth_, std::unique_lock(turns_.mutex_)); }

    private:
        Turns& turns_;
        int depth_;
    };

    /// Is given each wait, so that Python can do without its own lock meanwhile.
    std::function<void(const std::function<void()>& wait)> block = [](const auto& wait) { wait(); };

private:
    /// Waits until the turns are that deep again or, for 0, begins another. Each returns the depth.
    int take(int depth, std::unique_lock<std::mutex> held);
    int give_up(int change);

    std::mutex mutex_;
    std::condition_variable freed_;
    std::thread::id holder_;
    int depth_ = 0;
    int waiting_ = 0; ///< threads
};

} // namespace cogspan
