#pragma once

#include "kernel/simulation.hpp"
#include "procedural/productions.hpp"

namespace cogspan {

/// The productions' utilities, their noise, and how rewards change them.
class Utilities {
public:
    Utilities(Simulation& simulation, const Productions& productions);

    /// U, without noise.
    float of(std::size_t production) const { return utilities_[production]; }
    /// What the production competes with this time.
    float draw(std::size_t production) { return steady_ ? of(production) : draw(production, 0); }
    float draw(std::size_t production, float offset);
    /// :ut, or minus infinity.
    float threshold() const { return threshold_; }

    void note_selection(std::size_t production) {
        if (learning_) selections_.push_back({production, simulation_.now()});
    }
    /// Credits each selection since the last reward. Without a value, it only forgets them.
    void reward(std::optional<float> value);
    /// U += alpha (R - U)
    void learn(std::size_t production, float earned) {
        utilities_[production] += rate_ * (earned - of(production));
    }
    /// For the production that was added last.
    void add() { utilities_.push_back(initial(utilities_.size())); }

    void reset();
    void serialize(Archive& archive);

private:
    struct Selection {
        std::size_t production;
        Time time;
    };

    float initial(std::size_t production) const { return productions_[production].utility.value_or(usual_); }

    Simulation& simulation_;
    const Productions& productions_;
    float usual_; ///< :iu
    float noise_;
    float threshold_;
    float rate_;
    bool learning_;
    bool steady_;
    std::optional<std::size_t> utility_hook_, offset_hook_, reward_hook_, notify_hook_;

    std::vector<float> utilities_;
    bool loaded_ = false; ///< utilities_ may have changed even without learning
    std::vector<Selection> selections_;
};

} // namespace cogspan
