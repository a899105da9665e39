#include "attention/attention.hpp"
#include "declarative/learning_rule.hpp"
#include "inspector/observer.hpp"

namespace cogspan {
namespace {

class LearningObserver final : public Observer {
public:
    LearningObserver(Simulation& watched, Recording& kept)
        : Observer(watched, kept),
          lessons_(kept.rows("lessons", {integer_column("request"), text_column("requested"),
                                         integer_column("step"), text_column("buffer"), text_column("source"),
                                         text_column("target"), real_column("before"), real_column("after"),
                                         real_column("anti_hebbian"), real_column("hebbian")})),
          elements_(kept.tracks("elements", {real_column("excitation", 2), real_column("attention", 2)})),
          episodes_(watched.buffers().size()) {
        Signals& signals = simulation.signals();
        listen(signals.request_started,
               [this](const Request& request) { episodes_[request.buffer].pending = recording.step(); });
        listen(signals.request_failed, [this](BufferId id) { episodes_[id].pending.reset(); });
        listen(signals.request_completed, [this](BufferId id) {
            episodes_[id] = {.request = episodes_[id].pending, .step = recording.step()};
        });
    }

    void begin_life() override {
        std::ranges::fill(episodes_, Episode());
        began_ = simulation.now();
        elements_.clear(recording.on_axis(began_));
    }

    /// A lesson may grow until the buffer's next result replaces it.
    void note(const TraceEvent& event) override {
        if (const auto* filled = event.as<traced::BufferSet>()) read_lesson(filled->buffer);
    }

    /// A command may start a rule at any time.
    void settle() override {
        if (auto* rule = simulation.find_module<LearningRule>()) rule->keep_lessons();
        if (auto* network = watching_.connected() ? nullptr : simulation.find_module<WatchedNetwork>())
            watching_ = network->moment_run.connect(
                [this](Time time, std::span<const WatchedNetwork::Activity> active) {
                    note_moment(time, active);
                });
    }

    void flush() override {
        if (const auto* network = simulation.find_module<WatchedNetwork>()) network->catch_up();
        for (std::size_t id = 0; id < episodes_.size(); ++id) read_lesson(id);
    }

private:
    /// A buffer's latest request that completed.
    struct Episode {
        std::optional<std::size_t> request; ///< the step at which it was made
        std::size_t step = 0;
        std::map<std::size_t, std::size_t> rows; ///< by change of its lesson
        std::optional<std::size_t> pending;      ///< the step of a later request
    };

    void read_lesson(BufferId id) {
        const auto* rule = simulation.find_module<LearningRule>();
        Episode& episode = episodes_[id];
        if (rule == nullptr || !episode.request) return;
        const Lesson lesson = rule->lesson(id);
        for (std::size_t i = 0; i < lesson.changes.size(); ++i) {
            const auto& [link, before, anti_hebbian, hebbian] = lesson.changes[i];
            if (!episode.rows.contains(i) && !lesson.changes[i].is_visible() && hebbian == 0) continue;
            const auto [row, is_new] = episode.rows.try_emplace(i, lessons_.size());
            if (is_new)
                lessons_.add({*episode.request, buffer_name(id), episode.step, buffer_name(link.buffer),
                              text(link.source), text(link.target), before});
            lessons_.set(row->second, "after", link.strength);
            lessons_.set(row->second, "anti_hebbian", anti_hebbian);
            lessons_.set(row->second, "hebbian", hebbian);
        }
    }

    void note_moment(Time time, std::span<const WatchedNetwork::Activity> active) {
        if (recording.is_over_limit()) return;
        // Moments from before the recording began leave only their last values.
        const Time at = recording.on_axis(std::max(time, began_));
        constexpr double faintest = 0.005;
        for (const auto& [chunk, excitation, attention] : active)
            if (std::max(excitation, attention) >= faintest)
                elements_.set(elements_.find({text(chunk)}), {excitation, attention}, at);
        elements_.sweep(at);
    }

    Recording::Rows& lessons_;
    Recording::Tracks& elements_;   ///< by time, since the network runs between steps
    std::vector<Episode> episodes_; ///< by buffer
    Listening watching_;
    Time began_ = 0;
};

} // namespace

std::unique_ptr<Observer> observe_learning(Simulation& simulation, Recording& recording) {
    return std::make_unique<LearningObserver>(simulation, recording);
}

} // namespace cogspan
