#include "commands/model_builder.hpp"

#include "support/temporarily.hpp"

namespace cogspan {

void ModelBuilder::define(ModelBody body) {
    simulation_.forget_start();
    body_ = std::move(body);
    steady_steps_ = 0;
}

void ModelBuilder::build(bool may_keep) {
    if (!body_.begin) return;
    const bool is_kept = simulation_.has_start();
    if (!is_kept) kept_steps_ = kept_warnings_ = kept_relied_on_ = 0;
    warnings_.resize(kept_warnings_);
    relied_on_.resize(kept_relied_on_);
    script_.is_seeded = is_kept && seeded_;
    if (script_.is_seeded) simulation_.random() = seeded_.value();
    for (const std::string& warning : warnings_) script_.driver->write("warning-trace", warning);

    const std::uint64_t commands = script_.commands_given();
    body_.begin(is_kept);
    may_keep = may_keep && !is_kept && script_.commands_given() == commands;
    const Temporarily building(is_building_, true);
    const std::size_t foreseen = std::exchange(steady_steps_, kept_steps_);
    for (std::size_t step = kept_steps_; step < body_.steps; ++step) {
        if (!take_step(step) || steady_steps_ != step) continue;
        // Only an earlier build can tell that the next step will not be steady.
        if (++steady_steps_ == foreseen && may_keep) keep(steady_steps_);
    }
    if (steady_steps_ > kept_steps_) simulation_.forget_start();
}

bool ModelBuilder::take_step(std::size_t step) {
    const Random before = simulation_.random();
    script_.is_steady = true;
    const bool is_steady = body_.take_step(step);
    return is_steady && script_.is_steady && (script_.is_seeded || simulation_.random() == before);
}

void ModelBuilder::keep(std::size_t steps) {
    if (!simulation_.keep_start()) return;
    kept_steps_ = steps;
    kept_warnings_ = warnings_.size();
    kept_relied_on_ = relied_on_.size();
    seeded_ = script_.is_seeded ? std::optional(simulation_.random()) : std::nullopt;
}

void ModelBuilder::note_output(std::string_view channel, std::string_view text) {
    if (is_building_ && channel == "warning-trace")
        warnings_.emplace_back(text);
    else
        note_unsteady();
}

void ModelBuilder::note_relied_on(std::string_view command) {
    if (is_building_) relied_on_.emplace_back(command);
}

} // namespace cogspan
