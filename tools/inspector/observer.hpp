#pragma once

#include "inspector/recording.hpp"
#include "kernel/signals.hpp"
#include "kernel/simulation.hpp"

namespace cogspan {

/// Records one side of a run for a Recorder. It must change nothing, so it calls no hook, evaluates no
/// expression and draws no random number.
class Observer {
public:
    Observer(Simulation& watched, Recording& kept) : simulation(watched), recording(kept) {}
    virtual ~Observer() = default;

    /// At the start, and after each reset, whose names are gone by now.
    virtual void begin_life() = 0;
    /// The event has just become a step.
    virtual void note(const TraceEvent& /*event*/) {}
    /// Records what has changed since the last call.
    virtual void settle() = 0;
    /// Records what it had put off, since a reset or a page is coming.
    virtual void flush() {}

protected:
    template <class Source, class Listener>
    void listen(Source& signal, Listener listener) {
        listening_.emplace_back(signal.connect(std::move(listener)));
    }
    std::string_view text(Symbol symbol) const { return simulation.names().text(symbol); }
    /// Empty for a link that all buffers share.
    std::string_view buffer_name(BufferId id) const {
        return id < simulation.buffers().size() ? simulation.buffer_info(id).name() : std::string_view();
    }

    Simulation& simulation;
    Recording& recording;

private:
    std::vector<Listening> listening_;
};

/// The buffers, their requests, and when each module is at work.
std::unique_ptr<Observer> observe_buffers(Simulation& simulation, Recording& recording);
/// The screen, and where attention is.
std::unique_ptr<Observer> observe_screen(Simulation& simulation, Recording& recording);
/// Conflict resolution and firings.
std::unique_ptr<Observer> observe_productions(Simulation& simulation, Recording& recording);
/// Memory's chunks, and so many of each retrieval's leading candidates.
std::unique_ptr<Observer> observe_memory(Simulation& simulation, Recording& recording,
                                         std::size_t candidates);
/// The parameters that differ from their defaults, and the modules' own sections of `explain`.
std::unique_ptr<Observer> observe_modules(Simulation& simulation, Recording& recording);
/// The links' strengths.
std::unique_ptr<Observer> observe_links(Simulation& simulation, Recording& recording);
/// What each request taught, and the attention network's elements.
std::unique_ptr<Observer> observe_learning(Simulation& simulation, Recording& recording);

} // namespace cogspan
