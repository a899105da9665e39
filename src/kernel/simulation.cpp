// The clock, the event loop, the world and the trace.
#include "kernel/simulation.hpp"

#include "kernel/signals.hpp"
#include "kernel/start.hpp"
#include "kernel/twister.hpp"
#include "support/interrupt.hpp"
#include "support/ranges.hpp"
#include "support/temporarily.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {

Simulation::Simulation(std::shared_ptr<const Model> model, Random random)
    : model_(std::move(model)), definitions_(model_.get()), names_(&model_->names),
      buffers_(model_->buffers.size()), first_own_symbol_(model_->names.symbol_count()),
      globals_(model_->globals.size()), modules_(model_->catalogue.size()) {
    configure_kernel();
    for (std::size_t id = 0; id < modules_.size(); ++id) start_module(id);
    names_.mark();
    reset(random);
}

Simulation::~Simulation() {
    // Later modules may hold on to earlier ones.
    while (!modules_.empty()) modules_.pop_back();
}

[[gnu::always_inline]] inline void Simulation::dispatch(const Event& event) {
    if (++events_this_instant_ > limits::events_per_instant) refuse_loop();
    if (after_change_ && !event.maintenance) wake();
    const Temporarily caused(cause_, event.cause);
    if (event.module != host)
        modules_[event.module]->handle(event);
    else
        call_host(event.argument);
    ++events_run_;
    settle();
    if (signals_) signals_->event_done();
}

StopReason Simulation::run(Time end, bool one_event) {
    if (running_ || call_depth_ != 0) throw InputError("a simulation cannot be run from within its own run");
    require_whole();
    if (!model_->host_functions.empty() || !model_->missing_globals.empty()) require_bindings();
    const Temporarily running(running_, true);
    stopped_ = false;
    settle();
    const bool watched = InterruptWatch::current() != nullptr;
    while (!scheduler_.empty()) {
        if (scheduler_.next().maintenance) {
            drop_moot_events();
            if (scheduler_.empty()) break;
        }
        const Time next = scheduler_.next().time;
        move_clock(std::min(next, end));
        if (next > end) return StopReason::time_limit;
        if (watched) InterruptWatch::poll();
        tidy();
        try {
            dispatch(scheduler_.pop());
        } catch (...) {
            abandon_step();
            throw;
        }
        if (stopped_ || one_event) return StopReason::stopped;
    }
    return StopReason::no_events;
}

void Simulation::drop_moot_events() {
    while (!scheduler_.empty() && scheduler_.next().maintenance &&
           modules_[scheduler_.next().module]->is_moot(scheduler_.next()))
        scheduler_.pop();
}

std::optional<Time> Simulation::next_time() {
    drop_moot_events();
    return scheduler_.empty() ? std::nullopt : std::optional(scheduler_.next().time);
}

void Simulation::require_whole() const {
    if (half_done_)
        throw InputError(
            "an exception left one of the model's steps half done, so its results would be wrong; "
            "reset the simulation, or load a saved state");
}

StopReason Simulation::advance_to(Time end) {
    const StopReason reason = run_until(end);
    if (reason == StopReason::stopped) return reason;
    move_clock(end);
    return StopReason::time_limit;
}

void Simulation::move_clock(Time time) {
    if (time <= now_) return;
    if (signals_) signals_->clock_moving(time);
    now_ = time;
    events_this_instant_ = 0;
}

void Simulation::refuse_loop() const {
    throw InputError(
        model_->source.name,
        fmt::format("over the limit of {} events within one instant, at {:.3f} s: productions are "
                    "looping and take no time; give them an :at or :dat of at least 0.001",
                    limits::events_per_instant, to_seconds(now_)));
}

[[gnu::noinline]] void Simulation::call_host(Value id) {
    host_calls_.extract(static_cast<std::int64_t>(id.number())).mapped()();
}

void Simulation::run_due(Priority priority) {
    while (is_due(priority)) dispatch(scheduler_.pop());
}

void Simulation::wake() {
    const Event& event = *after_change_;
    scheduler_.make_room(now_, event.priority) = {now_,       event.priority,    event.module,
                                                  event.kind, event.maintenance, event.argument};
    after_change_.reset();
}

void Simulation::call_at(Time time, std::function<void()> action, Priority priority) {
    if (time < now_)
        throw InputError(
            fmt::format("an event cannot be scheduled for {:.3f} s, since it is already {:.3f} s",
                        to_seconds(time), to_seconds(now_)));
    host_calls_.emplace(++host_call_count_, std::move(action));
    scheduler_.add(
        {.time = time, .priority = priority, .module = host, .argument = Value::integer(host_call_count_)});
}

Time Simulation::randomize(Time duration) {
    if (time_randomness_ == 0 || duration <= 0) return duration;
    const Time reach = std::llrint(static_cast<double>(duration) / time_randomness_);
    return duration - reach + static_cast<Time>(random().below(2 * reach + 1));
}

void Simulation::announce_screen() {
    const Temporarily by_the_world(cause_, Cause());
    if (signals_) signals_->screen_shown();
    for (const auto& module : modules_)
        if (module) module->screen_changed();
}

void Simulation::play(const Sound& sound) {
    const Temporarily by_the_world(cause_, Cause());
    for (const auto& module : modules_)
        if (module) module->sound_played(sound);
}

bool Simulation::has_key(std::string_view name) const {
    return std::ranges::any_of(modules_, [&](const auto& module) { return module && module->has_key(name); });
}

void Simulation::respond(Response response) {
    response.time = now_;
    if (signals_) signals_->responded(response);
}

void Simulation::trace_to(std::function<void(const TraceEvent&)> listener) {
    signals().traced.connect(std::move(listener));
}

std::string Simulation::accounts() const {
    std::string text;
    for (const auto& module : modules_)
        if (const std::string section = module ? module->account() : ""; !section.empty())
            text += '\n' + section;
    return text;
}

bool Simulation::has_trace_listeners() const { return signals_->traced.has_listeners(); }

void Simulation::trace(std::string_view module, std::string_view event, std::string_view detail,
                       traced::Type type) const {
    if (tracing() && !muted_) signals_->traced({now_, module, event, detail, type});
}

void Simulation::output(std::string_view text) const {
    for (const std::string& line : split(text, '\n'))
        if (!line.empty()) trace("procedural", "output", line, traced::Output());
}

void Simulation::explain(std::string_view text) const {
    for (const std::string& line : split(text, '\n')) trace("------", "detail", line, traced::Output());
}

void Simulation::warn(const std::string& message, Cause cause) {
    if (setting_up_) return; // it was reported when the model was compiled
    const auto known = std::ranges::find_if(
        warnings_, [&](const RunWarning& other) { return other.cause == cause && other.message == message; });
    if (known != warnings_.end())
        ++known->count;
    else if (warnings_.size() < limits::diagnostics)
        warnings_.push_back({message, cause, now_});
    trace("------", "warning", message, traced::Warning());
}

} // namespace cogspan
