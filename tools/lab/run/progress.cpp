#include "lab/run/progress.hpp"

#include "support/interrupt.hpp"

#include <algorithm>
#include <cstdio>
#include <fmt/core.h>
#include <unistd.h>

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
    : shown_(shown && isatty(STDERR_FILENO) != 0), label_(std::move(label)), total_(total) {}

Progress::~Progress() {
    if (drawn_) std::fputs(wipe_line, stderr);
}

void Progress::advance(std::size_t steps) {
    InterruptWatch::poll();
    if (!shown_) return;
    done_ += steps;
    if (std::this_thread::get_id() != owner_) return;
    if (const Clock::time_point now = Clock::now(); now - last_look_ >= 100ms) {
        last_look_ = now;
        if (now - start_ >= 500ms) draw(now);
    }
}

void Progress::draw(Clock::time_point now) {
    constexpr std::size_t width = 24;
    const double share = std::min(1.0, static_cast<double>(done_) / std::max<std::size_t>(total_, 1));
    const double elapsed = std::chrono::duration<double>(now - start_).count();
    const std::string left = share > 0 ? ", " + rough_duration(elapsed * (1 - share) / share) + " left" : "";
    const std::string bar(static_cast<std::size_t>(share * width), '#');
    const std::string line =
        fmt::format("{}{} [{:<{}}] {:3.0f}%{}", wipe_line, label_, bar, width, 100 * share, left);
    std::fputs(line.c_str(), stderr);
    drawn_ = true;
}

} // namespace cogspan
