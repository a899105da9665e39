#pragma once

#include "kernel/signals.hpp"
#include "procedural/firing.hpp"
#include "procedural/near_matches.hpp"
#include "procedural/productions.hpp"
#include "procedural/utilities.hpp"

namespace cogspan {

const ModuleDeclaration& procedural_module();

/// The production cycle: match, select the highest utility, fire.
class Procedural : public Module {
public:
    explicit Procedural(Simulation& simulation);

    /// Schedules a reward for now, ahead of other events. Without a value, it only marks the time.
    void reward(std::optional<double> value, bool maintenance = false);

    /// The other functions take indices into these.
    const Productions& productions() const { return productions_; }
    /// Adds a planned production until the next reset. Messages about it point at where `parent` came from.
    void add(Production production, std::size_t parent);
    /// The same for one that a command defines. It replaces any of its name.
    void define(Production production);
    /// Changes its parameters until the next reset. Its utility becomes `utility`, if the change sets that.
    void revise(std::size_t production, const std::function<void(Production&)>& change);
    void set_disabled(std::size_t production, bool disabled) {
        productions_.set_disabled(production, disabled);
    }
    /// If no production matched last time, has them tried again at once.
    void try_again();
    /// With its noise, when it last matched.
    std::optional<float> last_utility(std::size_t production) const {
        return utilities_.last_drawn(production);
    }

    float utility(std::size_t production) const { return utilities_.of(production); }
    /// Moves its utility as a reward of that size would.
    void credit(std::size_t production, float earned) { utilities_.learn(production, earned); }
    Time action_time(std::size_t production) const { return timings_[production].action_time; }
    /// As in ACT-R, a production follows :iu and :dat until its own utility or time is first used. These are
    /// such uses.
    float use_utility(std::size_t production) {
        utilities_.set(production, utility(production));
        return utility(production);
    }
    Time use_action_time(std::size_t production) {
        timings_[production].used_in = life_;
        return action_time(production);
    }

    /// Why the production does not match now; empty if it does. Its !eval! conditions are run.
    std::optional<std::string> mismatch(std::size_t production);
    /// That, or the utility with which it matches, and whether that is enough.
    std::string verdict(std::size_t production);
    /// The production that has been selected and has not fired yet.
    std::optional<std::size_t> selected() const { return selected_; }
    /// Since the reset.
    std::uint64_t firings() const { return firings_; }

    void configure() override;
    void reset() override;
    bool keep_start() override;
    void drop_start() override;
    void serialize(Archive& archive) override;
    void handle(const Event& event) override;

    /// Conflict resolution is about to try the productions. It is sent only while there is a trace.
    Signal<> matching_begun;
    /// It has tried one, and this condition failed; or none did. It does not try all of them.
    Signal<std::size_t /*production*/, const Condition*, Bindings> tried;
    /// A production is firing: all its variables are bound, and no buffer has changed yet.
    Signal<std::size_t /*production*/, std::span<const Value> /*bindings*/> instantiated;
    /// A production's :reward is being triggered.
    Signal<Value> rewarded;

private:
    enum class Step { resolve, fire, reward, stop };

    struct Timing {
        Time action_time = 0;
        std::vector<BufferId> forewarned;
        Cause cause;
        std::uint32_t used_in = 0; ///< the life in which its time was last used
        std::int64_t events = 0;   ///< that ACT-R has for its actions, and we do without
    };

    struct Match {
        std::size_t production;
        std::size_t first_binding; ///< in matched_bindings_
        float utility;
    };

    void admit(const Production& production, Cause cause);
    Time time_of(const Production& production) const {
        return duration_ms(production.action_time.value_or(usual_time_));
    }
    void catch_up();
    void wait();
    bool takes_lead(float utility, float& highest, std::size_t& ties);
    bool matches(std::size_t production, std::span<const Condition> untested, NearMatches* near = nullptr);
    std::size_t choose_quickly();
    std::size_t choose_from_conflict_set();
    const Match* best_match();
    const Match* consult_conflict_hook(const Match* best);
    void resolve_conflict();
    void select(std::size_t production);
    void fire();
    void propagate(const Event& reward);
    std::optional<std::string> judge(std::size_t production, std::optional<NearMatches>& near);

    Productions productions_;
    std::vector<Timing> timings_;
    Utilities utilities_;
    Firing firing_;
    float usual_time_;       ///< :dat
    std::uint32_t life_ = 1; ///< counts resets
    bool retimed_ = false;   ///< :dat has changed since the reset
    bool random_ties_ = false;
    bool random_times_ = false;
    bool partial_ = false;
    Hook cycle_hook_, conflict_hook_;
    bool needs_conflict_set_ = false;
    std::size_t most_variables_ = 0;

    bool put_off_ = false; ///< :conflict-set-hook has cancelled this selection
    bool waiting_ = false; ///< for a change, since nothing matched
    std::optional<std::size_t> selected_;
    std::vector<Value> bindings_; ///< of the selected production
    std::vector<Value> trial_bindings_;
    std::vector<Match> conflict_set_;
    std::vector<Value> matched_bindings_;
    std::uint64_t firings_ = 0;
};

} // namespace cogspan
