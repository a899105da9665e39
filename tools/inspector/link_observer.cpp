#include "associative/hebbian.hpp"
#include "inspector/observer.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

/// Reading a link costs 1. Small models never use up the allowance, and so are read at every step.
constexpr std::int64_t first_allowance = 3'000'000;
constexpr std::int64_t allowance_per_step = 150;
constexpr std::int64_t cost_of_change = 15;

/// The Hebbian rule says which links it has stepped, and their courses hold until the next step. Under the
/// other rules any link may change at any time, so they are all read, as often as the allowance permits.
class LinkObserver final : public Observer {
public:
    LinkObserver(Simulation& watched, Recording& kept)
        : Observer(watched, kept), declarative_(watched.module<Declarative>()),
          courses_(kept.tracks("courses", {real_column("start", 9), real_column("passing", 9),
                                           real_column("lasting", 9), integer_column("updated"),
                                           real_column("faded", 9), real_column("outcompeted", 9)})),
          fading_(kept.tracks("fading", {real_column("faded", 9), real_column("decay", 9)})),
          competition_(kept.tracks("competition", {real_column("outcompeted", 9)})),
          strengths_(kept.tracks("strengths", {real_column("strength")})),
          unread_(kept.tracks("unread", {real_column("since", 0)})), fading_track_(fading_.find({})),
          unread_track_(unread_.find({})) {
        listen(declarative_.strength_given, [this] { stepping_.disconnect(); });
    }

    void begin_life() override {
        for (Recording::Tracks* tracks : {&courses_, &competition_, &strengths_, &unread_}) tracks->clear();
        stepping_.disconnect();
        read_at_.reset();
    }

    void settle() override {
        if (!recording.has_open_step() || declarative_.spreading() == nullptr || are_too_many_) return;
        allowance_ += allowance_per_step;
        if (auto* hebbian = simulation.find_module<HebbianRule>())
            follow(hebbian->strengths());
        else if (allowance_ >= 0)
            read_all();
        else
            unread_.set(unread_track_, {read_at_ ? Cell(*read_at_) : -1});
    }

    void flush() override {
        if (declarative_.spreading() == nullptr || are_too_many_) return;
        recording.expect("------", "links-read");
        if (auto* hebbian = simulation.find_module<HebbianRule>())
            follow(hebbian->strengths());
        else if (read_at_ != recording.step_count() - 1 || read_when_ != simulation.now())
            read_all();
    }

private:
    std::vector<Spreading::Link> all_links() {
        std::vector<Spreading::Link> links = declarative_.spreading()->links();
        if (links.size() <= limits::inspected_links) return links;
        are_too_many_ = true;
        recording.warnings.push_back(
            {Severity::note, fmt::format("from {:.3f} s the links are left out, since there are over {}; "
                                         "--associations writes them all",
                                         to_seconds(simulation.now()), limits::inspected_links)});
        return {};
    }

    Recording::Tracks::Id track_of(Recording::Tracks& tracks, const LinkKey& key) const {
        return tracks.find({buffer_name(key.buffer), text(key.source), text(key.target)});
    }

    void follow(HebbianLinks& links) {
        if (!stepping_.connected()) {
            stepping_ = links.stepped.connect([this](LinkKey key) { stepped_.push_back(key); });
            courses_.clear();
            stepped_.clear();
            for (const Spreading::Link& link : all_links())
                stepped_.push_back({link.buffer, link.source, link.target});
        }
        fading_.set(fading_track_, {links.faded(), links.decay()});
        for (const LinkKey& key : std::exchange(stepped_, {})) {
            const auto [start, passing, lasting, updated, faded, outcompeted] = links.course(key);
            courses_.set(track_of(courses_, key), {start, passing, lasting, updated, faded, outcompeted});
            competition_.set(competition_.find({buffer_name(key.buffer), text(key.source)}),
                             {links.outcompeted_at(key)});
        }
    }

    void read_all() {
        // Reading would call the hook, and the last reading no longer holds.
        if (simulation.parameters().on(":sji-hook")) return strengths_.clear();
        for (const auto& [buffer, source, target, strength] : all_links()) {
            const bool is_change = strengths_.set(track_of(strengths_, {buffer, source, target}), {strength});
            allowance_ -= is_change ? cost_of_change : 1;
        }
        allowance_ -= declarative_.memory().size();
        strengths_.sweep();
        unread_.set(unread_track_, {});
        read_at_ = recording.step();
        read_when_ = simulation.now();
    }

    Declarative& declarative_;
    Recording::Tracks &courses_, &fading_, &competition_, &strengths_;
    Recording::Tracks& unread_; ///< while readings are skipped: the step of the last, or -1
    const Recording::Tracks::Id fading_track_, unread_track_;
    bool are_too_many_ = false;

    Listening stepping_; ///< not connected while all the courses are due
    std::vector<LinkKey> stepped_;

    std::int64_t allowance_ = first_allowance;
    std::optional<std::size_t> read_at_;
    Time read_when_ = 0;
};

} // namespace

std::unique_ptr<Observer> observe_links(Simulation& simulation, Recording& recording) {
    return std::make_unique<LinkObserver>(simulation, recording);
}

} // namespace cogspan
