#pragma once

#include "kernel/archive.hpp"
#include "kernel/simulation.hpp"
#include "module_kit/stages.hpp"

#include <optional>
#include <string>
#include <vector>

namespace cogspan {

/// What the hands and the voice share: a movement is prepared feature by feature, initiated, and then
/// executed. The next one may be prepared meanwhile, and waits its turn.
///
/// A Movement has serialize() and `int features_after(const Movement* last) const`.
template <class Movement>
class Effector : public Module {
public:
    ModuleState state(BufferId /*buffer*/) const override { return {.busy = stages.busy()}; }
    bool query(BufferId /*buffer*/, Symbol name, Value value) const override {
        return stages.query(name, value);
    }

    void reset() override {
        stages.reset();
        forget_movements();
    }

    void serialize(Archive& archive) override {
        archive("stages", stages);
        archive("prepared", prepared_);
        archive("held", held_);
        archive("waiting", waiting_);
        archive("last_start", last_start_);
        causes_.resize(waiting_.size());
    }

    /// A derived class passes on the events that are not its own.
    void handle(const Event& event) override {
        switch (event.as<Stage>()) {
        case Stage::clear:
            trace("clear");
            stages.preparation = true;
            forget_movements();
            return schedule(Stage::cleared, duration_ms(feature_time));
        case Stage::cleared: return stages.finish_clearing();
        case Stage::prepared: return finish_preparation();
        case Stage::initiated:
            trace("initiation-complete");
            stages.processor = false;
            return;
        case Stage::finished:
            trace("finish-movement");
            stages.execution = false;
            return start_next();
        }
    }

protected:
    /// Times are in seconds.
    Effector(Simulation& owner, float feature_seconds, float initiation)
        : Module(owner), stages(owner.names()), initiation_time(initiation), feature_time(feature_seconds) {}

    /// Schedules what the movement does to the world, and returns how long it takes to finish.
    virtual Time perform(const Movement& movement) = 0;
    /// The movement is now certain to be made.
    virtual void commit(const Movement& /*movement*/) {}

    void request_clear() { schedule(Stage::clear, 0); }

    /// Warns if a movement is being prepared, in which case no other can be.
    bool jammed(std::string_view buffer) {
        if (!stages.preparation) return false;
        simulation.warn("a +" + std::string(buffer) + "> request was dropped because the last one was " +
                        "still being prepared; query 'preparation free' or 'state free' first");
        return true;
    }

    /// A movement that is `held` waits for execute().
    void prepare(const Movement& movement, bool held = false) {
        stages.preparation = stages.processor = true;
        const int features = movement.features_after(prepared_ ? &*prepared_ : nullptr);
        assume_prepared(movement, held);
        schedule(Stage::prepared,
                 duration_ms(simulation.randomize_seconds(feature_time * static_cast<float>(features))));
    }

    /// The same, in no time.
    void assume_prepared(const Movement& movement, bool held = true) {
        prepared_ = movement;
        held_ = held;
    }

    const std::optional<Movement>& prepared() const { return prepared_; }

    /// Makes the movement that was last prepared.
    void execute() {
        if (!prepared_ || stages.preparation)
            return simulation.warn("an execute request was dropped because no movement had been prepared");
        enqueue();
        start_next();
    }

    Stages stages;
    float initiation_time;
    float feature_time;

private:
    /// Numbered clear of a derived class's events.
    enum class Stage : std::uint8_t { clear = 128, cleared, prepared, initiated, finished };

    void forget_movements() {
        prepared_.reset();
        held_ = false;
        waiting_.clear();
        causes_.clear();
        last_start_.reset();
    }

    void enqueue() {
        waiting_.push_back(*prepared_);
        causes_.push_back(simulation.cause());
        commit(waiting_.back());
    }

    void finish_preparation() {
        trace("preparation-complete");
        stages.preparation = false;
        if (prepared_ && !held_)
            enqueue();
        else if (prepared_ &&
                 (!last_start_ || simulation.now() >= *last_start_ + duration_ms(initiation_time)))
            stages.processor = false;
        start_next();
    }

    void start_next() {
        if (waiting_.empty() || stages.execution) return;
        const Movement movement = waiting_.front();
        waiting_.erase(waiting_.begin());
        // The event in hand may be the end of the movement before, which another production asked for.
        simulation.set_cause(causes_.front());
        causes_.erase(causes_.begin());
        stages.processor = stages.execution = true;
        last_start_ = simulation.now();
        schedule(Stage::initiated, duration_ms(initiation_time));
        schedule(Stage::finished, perform(movement));
    }

    std::optional<Movement> prepared_;
    bool held_ = false;
    std::vector<Movement> waiting_;
    std::vector<Cause> causes_; ///< of those
    std::optional<Time> last_start_;
};

} // namespace cogspan
