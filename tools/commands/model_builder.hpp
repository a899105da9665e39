#pragma once

#include "script/script.hpp"

namespace cogspan {

/// The commands that make a model, as define-model has them.
struct ModelBody {
    /// Comes first in every build, and is told whether names still mean what they did in the last.
    std::function<void(bool has_same_names)> begin;
    std::size_t steps = 0;
    /// False if it may do anything else another time, or does more than give commands.
    std::function<bool(std::size_t step)> take_step;
};

/// Builds a model at each reset. ACT-R gives all its commands again. Here the leading steps that are steady,
/// in that nothing could make them go otherwise, are given once more and then kept as the simulation's start.
class ModelBuilder {
public:
    explicit ModelBuilder(Simulation& simulation)
        : simulation_(simulation), script_(simulation.module<Script>()) {}

    void define(ModelBody body);
    /// Takes the steps that the reset just now has not brought back.
    void build(bool may_keep);

    // What the step in hand has done

    void note_unsteady() { script_.is_steady = false; }
    void note_output(std::string_view channel, std::string_view text);
    /// It has found that the driver has this command.
    void note_relied_on(std::string_view command);
    /// Those of the steps that are kept.
    std::span<const std::string> relied_on() const { return std::span(relied_on_).first(kept_relied_on_); }

private:
    bool take_step(std::size_t step);
    void keep(std::size_t steps);

    Simulation& simulation_;
    Script& script_;
    ModelBody body_;
    bool is_building_ = false;
    std::size_t steady_steps_ = 0; ///< in the latest build
    std::vector<std::string> warnings_, relied_on_;
    std::size_t kept_steps_ = 0, kept_warnings_ = 0, kept_relied_on_ = 0;
    std::optional<Random> seeded_; ///< the stream at the start, if a step has seeded it
};

} // namespace cogspan
