#pragma once

#include "declarative/holdings.hpp"
#include "declarative/spreading.hpp"
#include "kernel/module.hpp"
#include "support/diagnostics.hpp"

#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <string>

namespace cogspan {

class Declarative;

/// What one request has done to the links.
struct Lesson {
    struct Change {
        Spreading::Link link; ///< with its strength after the change
        double before = 0;
        double anti_hebbian = 0, hebbian = 0; ///< the steps that it took, if the rule has such steps

        double size() const { return std::abs(link.strength - before); }
        /// A smaller change would be printed as none.
        bool is_visible() const { return size() >= 0.0005; }
    };

    std::vector<Change> changes;
    bool waits = false; ///< the links to the result itself are learned once it is stored
};

/// A rule for spreading activation that learns its links, and can give an account of itself.
class LearningRule : public Module, public Spreading {
public:
    explicit LearningRule(Simulation& simulation);
    ~LearningRule() override;

    /// What a buffer holds now, each with whatever keeps it from being a source.
    virtual std::vector<Holding> holdings(BufferId buffer) const = 0;

    /// Until this is called, no lessons are kept.
    void keep_lessons() { keeps_lessons_ = true; }
    /// Of the last request to that buffer that completed.
    virtual Lesson lesson(BufferId buffer) const { return lessons_[buffer]; }

    /// A warning with the cause and the remedy, unless some activation has spread. Resets do not count, so
    /// this speaks of the time since watch_afresh().
    std::optional<Diagnostic> why_nothing_spread() const;
    /// For a host that cannot tell when a run is over: whether nothing has spread for long enough to say so.
    bool silence_has_lasted() const;
    void watch_afresh() { silence_ = {}; }

protected:
    /// What it takes for a source to have a link, as a sentence.
    virtual std::string how_links_form() const = 0;

    /// Each amount that is spread goes through here.
    float spread(double amount) const {
        silence_.broken |= amount != 0;
        return static_cast<float>(amount);
    }
    /// For spread_to_all(), where a chunk that is no candidate starts at minus infinity.
    void spread_onto(float& activation, double amount) const {
        if (std::isfinite(activation)) activation += spread(amount);
    }
    /// Null unless lessons are kept.
    Lesson* kept_lesson(BufferId buffer) { return keeps_lessons_ ? &lessons_[buffer] : nullptr; }

    const BufferId retrieval_;
    Declarative& declarative_;

private:
    /// What the buffers offered, while nothing has spread.
    struct Silence {
        bool broken = false;
        std::size_t requests = 0;
        bool retrieved = false; ///< from then on, only retrievals are noted
        bool had_source = false;
        bool had_result = false; ///< some retrieval succeeded
        bool had_failure = false;
        std::map<BufferId, bool> was_full; ///< of the buffers that were requested or full
        std::set<BufferId> weightless;     ///< those that held a source, but have no source activation
        /// By buffer and slot: the likeliest slip, and the value if the model's file names it. A reset
        /// frees other names.
        std::map<std::pair<BufferId, std::string>, std::pair<Obstacle, Symbol>> passed_over;
    };

    void note_request(BufferId buffer);
    void note_holding(const Holding& holding);
    std::vector<std::string> missed_sources() const;

    mutable Silence silence_;
    bool keeps_lessons_ = false;
    std::vector<Lesson> lessons_; ///< by buffer
};

/// The warning of the simulation's learning rule, if it has one and nothing has spread.
std::optional<Diagnostic> why_nothing_spread(const Simulation& simulation);

} // namespace cogspan
