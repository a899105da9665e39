#include "support/interrupt.hpp"

namespace cogspan {

void InterruptWatch::look() {
    if (has_thrown_) std::rethrow_exception(thrown_);
    if (std::this_thread::get_id() != owner_) return;
    const auto now = std::chrono::steady_clock::now();
    if (!last_check_) last_check_ = now;
    if (now - *last_check_ < std::chrono::milliseconds(50)) return;
    last_check_ = now;
    try {
        check_();
    } catch (...) {
        thrown_ = std::current_exception();
        has_thrown_ = true;
        throw;
    }
}

} // namespace cogspan
