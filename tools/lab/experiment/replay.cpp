#include "lab/experiment/replay.hpp"

#include "kernel/signals.hpp"
#include "lab/experiment/subject.hpp"
#include "support/temporarily.hpp"

#include <fmt/core.h>

namespace cogspan {

/// Follows one run of the person, and ends it after the last watched part or at `until`.
class Replay::Follower : public Watcher {
public:
    Follower(Replay& replay, Listener begun, Listener ended, std::optional<Time> until)
        : replay_(replay), parts_(replay.experiment_.task->parts(replay.person_)), begun_(std::move(begun)),
          ended_(std::move(ended)), until_(until) {}

    void follow() {
        // An event of our own at that time would wake conflict resolution, and so change the run.
        const Listening listening = replay_.simulation_.signals().clock_moving.connect([this](Time next) {
            if (start && until_ && *start <= *until_ && *until_ < next) throw Subject::EndOfWatch();
        });
        const auto cohort = replay_.experiment_.task->recruit(replay_.person_ + 1, false);
        replay_.log_ = {};
        Subject(replay_.experiment_, replay_.setup_.seed, replay_.person_, replay_.simulation_, replay_.log_)
            .run(*cohort, this);
        if (!start)
            throw InputError(replay_.experiment_.source.path,
                             fmt::format("there is no {0} {1}, since subject {2} was stopped after {0} {3}",
                                         parts_.name, replay_.first_ + 1, replay_.person_ + 1, begun_count_));
        if (!finish && has_ended_) {
            finish = replay_.simulation_.now();
            part.ends_session = true;
        }
    }

    std::optional<Time> start;  ///< of the first watched part
    std::optional<Time> finish; ///< of the last, if the run got there
    Part part;

private:
    void begin(std::size_t index, const Describe& given) override {
        begun_count_ = index + 1;
        has_ended_ = false;
        if (index < replay_.first_) return;
        const Time now = replay_.simulation_.now();
        if (!start) {
            start = now;
            replay_.log_ = {};
        }
        replay_.reached_ = index;
        part = {.label = fmt::format("subject {}, {} {} of {}{}", replay_.person_ + 1, parts_.name, index + 1,
                                     parts_.may_end_early ? "at most " : "", parts_.count),
                .number = index + 1,
                .follows_reset = parts_.reset || index == 0,
                .ends_session = index + 1 == parts_.count};
        part.given = given();
        if (begun_) begun_(part);
        replay_.simulation_.trace("task", fmt::format("{}-start", parts_.name),
                                  part.label + ": " + printable(part.given));
    }

    void end(std::size_t index, const Review& answered) override {
        has_ended_ = true;
        if (!start) return;
        part.answered = answered();
        replay_.simulation_.trace("task", fmt::format("{}-end", parts_.name), printable(part.answered.text));
        if (ended_) ended_(part);
        if (index != replay_.last_) return;
        finish = replay_.simulation_.now();
        throw Subject::EndOfWatch();
    }

    Replay& replay_;
    const Parts parts_;
    const Listener begun_;
    const Listener ended_;
    const std::optional<Time> until_;
    std::size_t begun_count_ = 0;
    bool has_ended_ = false; ///< the last part that was begun
};

Replay::Replay(Experiment experiment, const Catalogue& catalogue, const SimulateOptions& options,
               std::size_t subject, std::optional<std::size_t> part)
    : experiment_(std::move(experiment)), setup_(set_up(experiment_, catalogue, options)),
      simulation_(setup_.model), person_(subject - 1) {
    if (const std::size_t people = options.subjects.value_or(experiment_.subjects); person_ >= people)
        throw InputError(experiment_.source.path,
                         fmt::format("there is no subject {}, since the last is {}; if you simulated more, "
                                     "give the same --subjects here",
                                     subject, people));
    const Parts parts = experiment_.task->parts(person_);
    first_ = part.value_or(1) - 1;
    last_ = part.value_or(parts.count) - 1;
    if (last_ >= parts.count)
        throw InputError(experiment_.source.path,
                         fmt::format("there is no {} {}, since {} gets {}{}", parts.name, last_ + 1,
                                     experiment_.task->rotation() == 1 ? "each person" : "this person",
                                     parts.may_end_early ? "at most " : "", parts.count));
    if (options.prepare) options.prepare(simulation_);
}

Replay::Part Replay::run(const Listener& begun, const Listener& ended) {
    Follower follower(*this, begun, ended, {});
    follower.follow();
    return follower.part;
}

void Replay::require_one_clock(std::string_view option) const {
    if (const Parts parts = experiment_.task->parts(person_); parts.reset && first_ != last_)
        throw InputError(
            fmt::format("the clock starts at 0 in each {0}, so {1} needs --{0}", parts.name, option));
}

Replay::Part Replay::run_until(Time time, const Listener& begun) {
    require_one_clock("--at");
    const Parts parts = experiment_.task->parts(person_);
    Follower follower(*this, begun, {}, time);
    follower.follow();
    const Time start = follower.start.value_or(0);
    if (follower.finish && (time < start || time > *follower.finish))
        throw InputError(fmt::format(
            "--at {} is outside {}subject {}, which runs from {:.3f} s to {:.3f} s", to_seconds(time),
            first_ == last_ ? fmt::format("{} {} of ", parts.name, first_ + 1) : "the session of ",
            person_ + 1, to_seconds(start), to_seconds(*follower.finish)));
    // No event is due by then, so this moves only the clock.
    if (simulation_.now() < time) simulation_.advance_to(time);
    return follower.part;
}

std::string Replay::answer() {
    const Temporarily last(last_, reached_);
    return run().answered.text;
}

} // namespace cogspan
