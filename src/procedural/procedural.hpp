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
    void reward(std::optional<double> value);

    /// The other functions take indices into these.
    const Productions& productions() const { return productions_; }
    /// Adds a planned production until the next reset. Messages about it point at where `parent` came from.
    void add(Production production, std::size_t parent);

    float utility(std::size_t production) const { return utilities_.of(production); }
    /// Moves its utility as a reward of that size would.
    void credit(std::size_t production, float earned) { utilities_.learn(production, earned); }
    Time action_time(std::size_t production) const { return timings_[production].action_time; }

    /// Why the production would not be selected if it were alone now; empty if it would.
    /// Its !eval! conditions are run.
    std::optional<std::string> why_not(std::size_t production);
    /// That, or the utility with which it matches.
    std::string verdict(std::size_t production);
    /// The production that has been selected and has not fired yet.
    std::optional<std::size_t> selected() const { return selected_; }
    /// Since the reset.
    std::uint64_t firings() const { return firings_; }

    void reset() override;
    void serialize(Archive& archive) override;
    void handle(const Event& event) override;

    /// A production is firing: all its variables are bound, and no buffer has changed yet. add() ends the
    /// life of the bindings.
    Signal<std::size_t /*production*/, std::span<const Value> /*bindings*/> instantiated;

private:
    enum class Step { resolve, fire, reward, stop };

    struct Timing {
        Time action_time = 0;
        std::vector<BufferId> forewarned;
        Cause cause;
    };

    struct Match {
        std::size_t production;
        std::size_t first_binding; ///< in matched_bindings_
        float utility;
    };

    void admit(const Production& production, Cause cause);
    bool takes_lead(float utility, float& highest, std::size_t& ties);
    std::size_t choose_quickly();
    std::size_t choose_from_conflict_set();
    const Match* best_match();
    const Match* consult_conflict_hook(const Match* best);
    void resolve_conflict();
    void select(std::size_t production);
    void fire();
    NearMatches* fresh_near_matches();

    Productions productions_;
    std::vector<Timing> timings_;
    Utilities utilities_;
    Firing firing_;
    float usual_time_;
    bool random_ties_;
    bool random_times_;
    bool partial_;
    std::optional<NearMatches> near_;
    std::optional<std::size_t> cycle_hook_, conflict_hook_;
    bool needs_conflict_set_;

    std::optional<std::size_t> selected_;
    std::vector<Value> bindings_; ///< of the selected production
    std::vector<Value> trial_bindings_;
    std::vector<Match> conflict_set_;
    std::vector<Value> matched_bindings_;
    std::uint64_t firings_ = 0;
};

} // namespace cogspan
