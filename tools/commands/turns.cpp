#include "commands/turns.hpp"

#include "support/diagnostics.hpp"

namespace cogspan {

Turns::Turn::Turn(Turns& turns) : turns_(turns), depth_(turns.take(0)) {}

int Turns::take(int depth) {
    const auto claim = [&] {
        if (depth == 0 && holder_ == std::this_thread::get_id())
            throw InputError(
                "a command cannot be given in the middle of another, as from a signal handler or an "
                "output stream");
        if (holder_ != std::thread::id() || (depth != 0 && depth != depth_)) return false;
        holder_ = std::this_thread::get_id();
        depth = depth != 0 ? depth : ++depth_;
        return true;
    };
    if (const std::lock_guard lock(mutex_); claim()) return depth;
    block([&] {
        std::unique_lock lock(mutex_);
        ++waiting_;
        freed_.wait(lock, claim);
        --waiting_;
    });
    return depth;
}

int Turns::give_up(int change) {
    const std::lock_guard lock(mutex_);
    holder_ = {};
    if (waiting_ != 0) freed_.notify_all();
    return depth_ += change;
}

} // namespace cogspan
