#include "kernel/interrupt.hpp"

#include <utility>

namespace cogspan {

InterruptWatch::InterruptWatch(std::function<void()> check)
    : check_(std::move(check)), outer_(std::exchange(innermost_, this)) {}

void InterruptWatch::look() {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_check_ < std::chrono::milliseconds(50)) return;
    last_check_ = now;
    check_();
}

} // namespace cogspan
