#include "commands/turns.hpp"

#include "support/diagnostics.hpp"

namespace cogspan {

Turns::Turn::Turn(Turns& turns) : turns_(turns) {
    std::unique_lock lock(turns.mutex_);
    if (turns.holder_ == std::this_thread::get_id())
        throw InputError("a command cannot be given in the middle of another, as from a signal handler or an "
                         "output stream");
    depth_ = turns.take(0, std::move(lock));
}

int Turns::take(int depth, std::unique_lock<std::mutex> held) {
    const auto claim = [&] {
        if (holder_ != std::thread::id() || (depth != 0 && depth != depth_)) return false;
        holder_ = std::this_thread::get_id();
        depth = depth != 0 ? depth : ++depth_;
        return true;
    };
    if (claim()) return depth;
    held.unlock();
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
