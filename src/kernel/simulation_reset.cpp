// How a simulation goes back to its start: the Model's, or one that commands have built.
#include "kernel/signals.hpp"
#include "kernel/start.hpp"
#include "support/temporarily.hpp"

#include <fmt/core.h>

namespace cogspan {

void Simulation::reset(Random random, Time start) {
    if (running_ || call_depth_ != 0) throw InputError("a simulation cannot be reset while it runs");
    if (signals_) signals_->resetting();
    const std::unique_ptr<Start> forgotten = start_ && start_->is_forgotten ? drop_start() : nullptr;
    for (; late_modules_.size() > (start_ ? start_->late_modules : 0); late_modules_.pop_back())
        stop_module(late_modules_.back());
    if (!deferred_.empty()) deferred_.clear();
    kept_.resize(start_ ? start_->kept_strings : 0);
    for (; unnamed_functions_ > 0; --unnamed_functions_)
        bound_.erase(fmt::format("#<function-{}>", unnamed_functions_));
    unsaveable_.clear();
    events_run_ = 0;
    half_done_ = false;
    random_ = random;
    now_ = start;
    events_this_instant_ = 0;
    after_change_.reset();
    if (!host_calls_.empty()) host_calls_.clear();
    for (Buffer& buffer : buffers_) {
        buffer.chunk.clear();
        buffer.name = buffer.original = buffer.ancestor = symbols::nil;
        buffer.requested = buffer.failure = buffer.touched = false;
    }
    defined_.clear();
    aliases_.clear();
    screen_.clear();
    names_.roll_back();
    const Definitions* const usual = start_ ? start_->definitions.get() : model_.get();
    if (std::exchange(definitions_, usual) != usual) reconfigure();
    scheduler_.clear();
    for (std::size_t i = 0; i < globals_.size(); ++i) globals_[i] = model_->globals[i].initial;
    for (const auto& module : modules_)
        if (module) module->reset();
    if (start_) return return_to_start();
    const Temporarily setting_up(setting_up_, true);
    for (const SetupStep& step : model_->setup) step(*this);
}

void Simulation::reset_untraced(Random random) {
    const Temporarily muting(muted_, true);
    reset(random);
}

bool Simulation::keep_start() {
    for (const ModuleId id : late_modules_)
        if (!modules_[id]->keep_start()) return false;
    find_strings(kept_);
    revise();
    start_ = std::make_unique<Start>(Start{std::move(revised_),
                                           defined_,
                                           scheduler_,
                                           {},
                                           kept_.size(),
                                           late_modules_.size(),
                                           names_.move_mark(names_.symbol_count())});
    for (std::size_t id = 0; id < modules_.size(); ++id) {
        if (!modules_[id] || modules_[id]->keep_start()) continue;
        Snapshot present(*model_, *modules_[id]);
        modules_[id]->reset();
        if (Snapshot(*model_, *modules_[id]) != present) start_->modules.emplace_back(id, std::move(present));
    }
    return_to_start();
    return true;
}

bool Simulation::has_start() const { return start_ && !start_->is_forgotten; }

void Simulation::forget_start() {
    if (start_) start_->is_forgotten = true;
}

void Simulation::return_to_start() {
    for (auto& [id, snapshot] : start_->modules) snapshot.restore(*modules_[id]);
    for (const auto& [name, chunk] : start_->defined.entries()) defined_.define(name, chunk);
    scheduler_ = start_->scheduler;
}

/// Its definitions are in use until the modules have been configured again.
std::unique_ptr<Simulation::Start> Simulation::drop_start() {
    for (const auto& module : modules_)
        if (module) module->drop_start();
    names_.move_mark(start_->earlier_mark);
    revised_from_ = nullptr;
    return std::move(start_);
}

} // namespace cogspan
