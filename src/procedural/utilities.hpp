#pragma once

#include "kernel/simulation.hpp"
#include "procedural/productions.hpp"

namespace cogspan {

/// The productions' utilities, their noise, and how rewards change them.
class Utilities {
public:
    Utilities(Simulation& simulation, const Productions& productions);
    void configure();

    /// U, without noise.
    float of(std::size_t production) const { return utilities_[production]; }
    /// What the production competes with this time.
    float draw(std::size_t production) {
        return steady_ ? note_drawn(production, of(production)) : draw(production, 0);
    }
    float draw(std::size_t production, float offset);
    /// What it last competed with, if it has since the reset.
    std::optional<float> last_drawn(std::size_t production) const {
        return drawn_[production].life == life_ ? std::optional(drawn_[production].utility) : std::nullopt;
    }
    void set(std::size_t production, float utility) {
        utilities_[production] = utility;
        drawn_[production].set_in = life_;
        changed_ = true;
    }
    /// Since the reset.
    bool is_set(std::size_t production) const { return drawn_[production].set_in == life_; }
    /// :ut, or minus infinity.
    float threshold() const { return threshold_; }

    void note_selection(std::size_t production) {
        if (learning_) selections_.push_back({production, simulation_.now()});
    }
    /// To the production that takes its name.
    void pass_on_selections(std::size_t replaced, std::size_t heir) {
        for (Selection& each : selections_)
            if (each.production == replaced) each.production = heir;
    }
    /// Credits each selection since the last reward. Without a value, it only forgets them.
    void reward(std::optional<float> value);
    /// U += alpha (R - U)
    void learn(std::size_t production, float earned) {
        set(production, of(production) + rate_ * (earned - of(production)));
    }
    /// For the production that was added last.
    void add() {
        utilities_.push_back(initial(utilities_.size()));
        drawn_.emplace_back();
    }

    void reset();
    void serialize(Archive& archive);

private:
    struct Selection {
        std::size_t production;
        Time time;
    };

    struct Drawn {
        float utility = 0;
        std::uint32_t life = 0;
        std::uint32_t set_in = 0; ///< the life in which its utility was last set
    };

    float note_drawn(std::size_t production, float utility) {
        drawn_[production].utility = utility;
        drawn_[production].life = life_;
        return utility;
    }
    void explain(std::size_t production, float before, float earned) const;
    float initial(std::size_t production) const { return productions_[production].utility.value_or(usual_); }

    Simulation& simulation_;
    const Productions& productions_;
    float usual_; ///< :iu
    float noise_ = 0;
    float threshold_ = 0;
    float rate_ = 0;
    bool learning_ = false;
    bool explains_ = false;
    bool steady_ = true;
    Hook utility_hook_, offset_hook_, reward_hook_, notify_hook_;

    std::vector<float> utilities_;
    bool changed_ = false; ///< since the reset
    std::vector<Drawn> drawn_;
    std::uint32_t life_ = 1; ///< counts resets, which so need not clear drawn_
    std::vector<Selection> selections_;
};

} // namespace cogspan
