#pragma once

#include "kernel/scheduler.hpp"
#include "kernel/signals.hpp"
#include "support/diagnostics.hpp"

#include <map>

namespace cogspan {

class Script;
class Simulation;

/// A call that has been put off until a time. Its values are kept as Names::preserve() gives them.
struct Cue {
    Time time = 0;
    Time period = 0; ///< 0 unless it repeats
    Priority priority = priority::normal;
    bool maintenance = false;
    bool breaks = false; ///< it ends the run
    int detail = 0;      ///< see traced::Cued
    // Each is one of Simulation::waits(), or 0.
    std::uint64_t ends_wait = 0;    ///< it only stands in for a deleted event
    std::uint64_t follows_wait = 0; ///< it goes after the conflict resolution that ends that wait
    std::string action = "NIL", arguments = "NIL", precondition = "NIL";
    std::string module = "none";
    std::string details; ///< for the trace, in place of the action and its arguments
    std::uint32_t offset = nowhere;
};

/// The events that commands have scheduled, and the hooks that are told of every event.
class Cues {
public:
    Cues(Simulation& simulation, Script& script) : simulation_(simulation), script_(script) {}

    /// Returns its id.
    Value add(Cue cue);
    bool remove(Value id);
    /// One that is pending or in hand, or the event that a hook is being told of. Null if there is none.
    const Cue* find(Value id) const;
    /// As the trace has it.
    std::string describe(const Cue& cue) const;
    void run(Value id);
    bool is_moot(Value id) const;

    void reset();

    /// Returns its id, or nil if it is there already.
    Value add_hook(Value callee);
    /// Returns its function.
    Value remove_hook(Value id);
    void clear_hooks();

private:
    const Event* awaited_event() const;
    void perform(const Cue& cue);
    void note_event(const TraceEvent& event);
    void call_hooks(Value id);

    Simulation& simulation_;
    Script& script_;
    std::map<std::int64_t, Cue> cues_;
    std::int64_t count_ = 0;
    std::int64_t traced_count_ = 0;  ///< the ids of the modules' own events count down from -1
    std::vector<std::string> hooks_; ///< by id; empty for one that is gone
    Listening tracing_;
};

} // namespace cogspan
