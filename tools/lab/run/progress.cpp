#include "lab/run/progress.hpp"

#include "support/interrupt.hpp"

#include <algorithm>
#include <cstdio>
#include <fmt/core.h>
#include <unistd.h>
#include <utility>

namespace cogspan {
namespace {

using namespace std::chrono_literals;

constexpr const char* wipe_line = "\r\x1b[K";

std::string rough_duration(double seconds) {
    if (seconds < 100) return fmt::format("{:.0f} s", seconds);
    if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
    return fmt::format("{:.1f} h", seconds / 3600);
}

} // namespace

Progress::Progress(bool shown, std::string label, std::size_t total)
    : is_wanted_(shown), shown_(shown && isatty(STDERR_FILENO) != 0), label_(std::move(label)),
      total_(total) {}

void Progress::wipe() {
    if (std::exchange(drawn_, false)) std::fputs(wipe_line, stderr);
}

void Progress::advance(std::size_t steps) {
    InterruptWatch::poll();
    if (!shown_ && !is_logged_) return;
    done_ += steps;
    if (std::this_thread::get_id() != owner_) return;
    const Clock::time_point now = Clock::now();
    if (is_logged_ && now - last_line_ >= line_gap_) {
        last_line_ = now;
        line_gap_ = std::min<Clock::duration>(2 * line_gap_, 5min);
        std::fputs((state(now, false) + '\n').c_str(), stderr);
    } else if (shown_ && now - last_look_ >= 100ms && now - last_line_ >= 500ms) {
        last_look_ = now;
        std::fputs((wipe_line + state(now, true)).c_str(), stderr);
        drawn_ = true;
    }
}

void Progress::restate(std::string label, std::size_t steps_left) {
    label_ = std::move(label);
    total_ = done_ + steps_left;
}

void Progress::restart(std::string label, std::size_t total) {
    done_ = skipped_ = 0;
    start_ = Clock::now();
    restate(std::move(label), total);
}

void Progress::skip(std::size_t steps) {
    skipped_ += steps;
    advance(steps);
}

std::string Progress::state(Clock::time_point now, bool with_bar) const {
    constexpr std::size_t width = 24;
    const std::size_t done = done_, total = std::max<std::size_t>({total_, done, 1});
    const double share = static_cast<double>(done) / total;
    const double elapsed = std::chrono::duration<double>(now - start_).count();
    const std::string left =
        done > skipped_ ? ", " + rough_duration(elapsed * (total - done) / (done - skipped_)) + " left" : "";
    const std::string bar(static_cast<std::size_t>(share * width), '#');
    return fmt::format("{}{} {:3.0f}%{}", label_, with_bar ? fmt::format(" [{:<{}}]", bar, width) : ",",
                       100 * share, left);
}

} // namespace cogspan
