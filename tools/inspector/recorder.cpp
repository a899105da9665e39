#include "inspector/recorder.hpp"

#include "bold/bold.hpp"

#include <fmt/core.h>

namespace cogspan {

void RecorderOptions::check() const {
    if (from && to && *from > *to)
        throw InputError(
            fmt::format("the window of time ends at {} s, which is before its start at {} s", *to, *from));
}

Recorder::Recorder(Simulation& simulation, std::shared_ptr<Recording> recording,
                   const RecorderOptions& options)
    : simulation_(simulation), recording_(std::move(recording)), from_(clock_ms(options.from.value_or(0))),
      to_(clock_ms(options.to.value_or(limits::seconds))), candidates_(options.candidates.value_or(10)) {
    options.check();
    Signals& signals = simulation.signals();
    always_.emplace_back(signals.clock_moving.connect([this](Time next) {
        // The window opens on the state that the last instant before it left.
        if (simulation_.now() <= to_ && next >= from_) start();
        if (is_recording()) settle_and_close();
        if (next > to_ || recording_->is_over_limit()) stop();
        if (is_recording()) recording_->move_clock(next);
    }));
    always_.emplace_back(signals.resetting.connect([this] {
        end_life();
        from_ == 0 ? start() : stop();
    }));
    if (simulation.now() >= from_ && simulation.now() <= to_) start();
}

void Recorder::start() {
    if (is_recording() || recording_->is_over_limit()) return;
    // These go before the observers' own listeners, which need a life.
    Signals& signals = simulation_.signals();
    listening_.emplace_back(signals.traced.connect([this](const TraceEvent& event) { note(event); }));
    listening_.emplace_back(signals.request_started.connect([this](const Request&) { require_life(); }));
    listening_.emplace_back(signals.request_completed.connect([this](BufferId) { require_life(); }));
    listening_.emplace_back(signals.request_failed.connect([this](BufferId) { require_life(); }));
    listening_.emplace_back(signals.screen_shown.connect([this] {
        if (!simulation_.is_setting_up()) settle();
    }));
    observers_.push_back(observe_memory(simulation_, *recording_, candidates_));
    // The screen's comes last, since it adds a step of its own.
    for (const auto observe : {observe_buffers, observe_productions, observe_links, observe_learning,
                               observe_modules, observe_screen})
        observers_.push_back(observe(simulation_, *recording_));
    listening_.emplace_back(signals.event_done.connect([this] {
        settle_and_close();
        if (recording_->is_over_limit()) stop();
    }));
}

void Recorder::stop() {
    end_life();
    listening_.clear();
    observers_.clear();
}

void Recorder::require_life() {
    if (std::exchange(is_alive_, true)) return;
    if (!simulation_.model().name.empty()) recording_->model_name = simulation_.model().name;
    recording_->begin_life(simulation_.now());
    for (const auto& observer : observers_) observer->begin_life();
}

void Recorder::end_life() {
    if (is_alive_) flush();
    is_alive_ = false;
}

/// A module may change its state and then say so. What came before an event's first line is that line's.
void Recorder::note(const TraceEvent& event) {
    if (event.event == "detail") return;
    const bool is_aside = event.as<traced::Output>() || event.as<traced::Warning>();
    require_life();
    if (recording_->has_open_step() && !is_aside) settle();
    const char* role = event.as<traced::Failure>()   ? "failure"
                       : event.as<traced::Warning>() ? "warning"
                       : event.as<traced::Output>()  ? "output"
                                                     : "";
    recording_->add_step({event.module, event.event, event.detail, role}, is_aside);
    for (const auto& observer : observers_) observer->note(event);
}

void Recorder::settle() {
    require_life();
    for (const auto& observer : observers_) observer->settle();
}

void Recorder::settle_and_close() {
    settle();
    recording_->close_step();
}

void Recorder::flush() {
    if (!is_recording() || (!is_alive_ && recording_->step_count() != 0)) return;
    settle();
    for (const auto& observer : observers_) observer->flush();
    recording_->close_step();
    try {
        recording_->bold = simulation_.find_module<Bold>() != nullptr ? bold_response(simulation_) : Table();
    } catch (const InputError&) { // such as a run that is shorter than one scan
        recording_->bold = {};
    }
}

void OptionalRecorder::record(Simulation& simulation, std::shared_ptr<Recording> recording,
                              const RecorderOptions& options) {
    flush();
    recorder_.reset();
    recording_ = std::move(recording);
    if (recording_) recorder_.emplace(simulation, recording_, options);
}

const Recording* OptionalRecorder::flush() {
    if (recorder_) recorder_->flush();
    return recording_.get();
}

Listening refuse_past_limit(Simulation& simulation, const Recording& recording, std::string_view remedy) {
    return simulation.signals().event_done.connect([&recording, remedy] {
        if (recording.is_over_limit()) throw InputError(describe_cut(recording, remedy));
    });
}

} // namespace cogspan
