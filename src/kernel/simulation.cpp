// The clock, the event loop, and what passes between a simulation and its host.
#include "kernel/simulation.hpp"

#include "kernel/signals.hpp"
#include "kernel/twister.hpp"
#include "support/interrupt.hpp"
#include "support/ranges.hpp"
#include "support/temporarily.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {

Simulation::Simulation(std::shared_ptr<const Model> model, Random random)
    : model_(std::move(model)), names_(&model_->names), buffers_(model_->buffers.size()),
      first_own_symbol_(model_->names.symbol_count()), globals_(model_->globals.size()),
      host_functions_(model_->host_functions.size()) {
    if (parameters().draws_as_act_r()) twister_ = std::make_unique<Twister>(*model_);
    if (parameters().on(":randomize-time"))
        time_randomness_ = static_cast<int>(parameters().optional_number(":randomize-time").value_or(3));
    for (const ModuleDeclaration* declaration : model_->catalogue) {
        std::unique_ptr<Module> module =
            declaration->create != nullptr ? declaration->create(*this) : nullptr;
        modules_.push_back(std::move(module));
    }
    names_.mark();
    reset(random);
}

Simulation::~Simulation() {
    // Later modules may hold on to earlier ones.
    while (!modules_.empty()) modules_.pop_back();
}

void Simulation::reset(Random random) {
    if (running_) throw InputError("a simulation cannot be reset while it runs");
    half_done_ = false;
    random_ = random;
    now_ = 0;
    events_this_instant_ = 0;
    scheduler_.clear();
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
    for (std::size_t i = 0; i < globals_.size(); ++i) globals_[i] = model_->globals[i].initial;
    for (const auto& module : modules_)
        if (module) module->reset();
    for (const SetupStep& step : model_->setup) step(*this);
}

void Simulation::reset_untraced(Random random) {
    const Temporarily muting(muted_, true);
    reset(random);
}

StopReason Simulation::run(Time end, bool one_event) {
    if (running_) throw InputError("a simulation cannot be run from within its own run");
    require_whole();
    require_bindings();
    const Temporarily running(running_, true);
    stopped_ = one_event;
    const bool watched = InterruptWatch::current() != nullptr;
    while (!scheduler_.empty()) {
        const Time next = scheduler_.next().time;
        move_clock(std::min(next, end));
        if (next > end) return StopReason::time_limit;
        if (watched) InterruptWatch::poll();
        if (names_.string_bytes() > string_budget_) free_unused_strings();
        try {
            dispatch(scheduler_.pop());
        } catch (...) {
            abandon_step();
            throw;
        }
        if (stopped_) return StopReason::stopped;
    }
    return StopReason::no_events;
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

void Simulation::dispatch(const Event& event) {
    if (++events_this_instant_ > limits::events_per_instant)
        throw InputError(
            model_->source.name,
            fmt::format("over the limit of {} events within one instant, at {:.3f} s: productions are "
                        "looping and take no time; give them an :at or :dat of at least 0.001",
                        limits::events_per_instant, to_seconds(now_)));
    if (after_change_ && !event.maintenance) wake();
    const Temporarily caused(cause_, event.cause);
    if (event.module != host)
        modules_[event.module]->handle(event);
    else
        host_calls_.extract(static_cast<std::int64_t>(event.argument.number())).mapped()();
    if (signals_ && !std::exchange(voided_, false)) signals_->event_done();
}

void Simulation::wake() {
    after_change_->time = now_;
    scheduler_.add(*after_change_);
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

void Simulation::show(const Screen& screen) {
    const Temporarily by_the_world(cause_, Cause());
    screen_ = screen;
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
    if (signals_ && !muted_) signals_->traced({now_, module, event, detail, type});
}

void Simulation::output(std::string_view text) const {
    for (const std::string& line : split(text, '\n'))
        if (!line.empty()) trace("procedural", "output", line, traced::Output());
}

void Simulation::warn(const std::string& message, Cause cause) {
    const auto known = std::ranges::find_if(
        warnings_, [&](const RunWarning& other) { return other.cause == cause && other.message == message; });
    if (known != warnings_.end())
        ++known->count;
    else if (warnings_.size() < limits::diagnostics)
        warnings_.push_back({message, cause, now_});
    trace("------", "warning", message, traced::Warning());
}

void Simulation::bind(std::string_view name, Function function) {
    if (const auto index = model_->find_host_function(name)) {
        host_functions_[*index] = std::move(function);
        return;
    }
    throw InputError(fmt::format("the model calls no host function '{}'{}", name,
                                 suggest(name, collect(model_->host_functions, &HostFunction::name))));
}

void Simulation::require_bindings() const {
    std::vector<Diagnostic> unbound;
    for (const HostFunction& global : model_->missing_globals)
        if (unbound.size() < limits::diagnostics)
            unbound.push_back(
                locate(model_->source, global.offset.value_or(0),
                       fmt::format("{0} has no value; define it with defparameter, or give --set '{0}=VALUE'",
                                   global.name)));
    for (std::size_t i = 0; i < host_functions_.size() && unbound.size() < limits::diagnostics; ++i) {
        if (host_functions_[i]) continue;
        const HostFunction& wanted = model_->host_functions[i];
        std::string message = fmt::format("the model needs '{}', which is unbound; run it from a Python or "
                                          "C++ program that binds that name",
                                          wanted.name);
        unbound.push_back(wanted.offset
                              ? locate(model_->source, *wanted.offset, std::move(message))
                              : Diagnostic{.message = std::move(message), .file = model_->source.name});
    }
    if (!unbound.empty()) throw InputError(std::move(unbound));
}

Value Simulation::call_host(std::size_t function, std::span<const Value> arguments) {
    try {
        if (!host_functions_[function]) require_bindings();
        return host_functions_[function](*this, arguments);
    } catch (...) {
        abandon_step();
        throw;
    }
}

std::optional<float> Simulation::call_hook(std::size_t hook, std::initializer_list<Value> arguments) {
    const Value result = call_host(hook, arguments);
    return result.is_number() ? std::optional<float>(result.number()) : std::nullopt;
}

std::optional<std::size_t> Simulation::hook(std::string_view parameter) const {
    return parameters().on(parameter) ? model_->find_host_function(parameters().text(parameter))
                                      : std::nullopt;
}

} // namespace cogspan
