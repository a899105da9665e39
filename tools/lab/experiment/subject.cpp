#include "lab/experiment/subject.hpp"

#include "kernel/simulation.hpp"

#include <fmt/core.h>

namespace cogspan {

Subject::Subject(const Experiment& experiment, std::uint64_t seed, std::size_t person, Simulation& simulation,
                 WarningLog& log)
    : experiment_(experiment), seed_(seed), person_(person), simulation_(simulation), log_(log) {}

void Subject::run(Cohort& cohort, Watcher* watcher) {
    watcher_ = watcher;
    // A new simulation has been reset once already. That must not count for whoever comes first on a thread.
    simulation_.take_warnings();
    try {
        cohort.run(person_, simulation_, Random(seed_).branch(person_), *this);
    } catch (const EndOfWatch&) {
    } catch (const InputError& error) {
        std::vector<Diagnostic> diagnostics = error.diagnostics();
        diagnostics.push_back({Severity::note, fmt::format("that was at {:.3f} s in {}",
                                                           to_seconds(simulation_.now()), place())});
        throw InputError(std::move(diagnostics));
    }
    // The person has finished, or has been watched as far as was wanted.
    log_warnings();
}

void Subject::begin(std::size_t part, const Describe& given) {
    part_ = part;
    if (watcher_ != nullptr) watcher_->begin(part, given);
}

void Subject::end(std::size_t part, const Review& answered) {
    log_warnings();
    if (watcher_ != nullptr) watcher_->end(part, answered);
    part_.reset();
}

void Subject::log_warnings() {
    if (const std::vector<RunWarning> warnings = simulation_.take_warnings(); !warnings.empty())
        log_.add(warnings, {{person_, part_.value_or(SIZE_MAX)}, place()});
}

std::string Subject::place() const {
    return fmt::format("{}subject {}{}",
                       part_ ? fmt::format("{} {} of ", experiment_.task->parts().name, *part_ + 1) : "",
                       person_ + 1, seed_ == experiment_.seed ? "" : fmt::format(", with seed {}", seed_));
}

} // namespace cogspan
