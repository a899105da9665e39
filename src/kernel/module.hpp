#pragma once

#include "kernel/buffer.hpp"
#include "kernel/environment.hpp"
#include "kernel/scheduler.hpp"
#include "kernel/trace.hpp"

#include <memory>
#include <string>
#include <string_view>

namespace cogspan {

class Archive;
class Simulation;

struct ModuleState {
    bool busy = false;
    bool error = false;
};

/// The part of a Simulation that one ModuleDeclaration creates. It interns its symbols in its
/// constructor; reset() runs before the first run and should reuse its memory.
class Module {
public:
    explicit Module(Simulation& simulation);
    Module(const Module&) = delete;
    Module& operator=(const Module&) = delete;
    virtual ~Module() = default;

    /// Reads the parameters: after the constructor and, if the module is `adjustable`, whenever some have
    /// changed. That may be from within one of its own hooks. It throws InputError if it cannot follow the
    /// change.
    virtual void configure() {}
    /// False once the parameters have switched the module off.
    virtual bool is_wanted() const { return true; }
    virtual void reset() = 0;
    /// Everything that reset() resets. Pending events are saved by the kernel. A loaded file may pair any
    /// event with any state, so handle() must not assume that the two agree.
    virtual void serialize(Archive& archive) = 0;
    /// Adds those that it holds and does not save, so that their strings are not freed.
    virtual void list_unsaved_values(std::vector<Value>& /*values*/) const {}
    /// For Simulation::keep_start(). True if its own reset() now comes back to the present, until
    /// drop_start(). Otherwise what it saves is loaded again after each reset.
    virtual bool keep_start() { return false; }
    virtual void drop_start() {}

    /// Starts on a request, which then supersedes any earlier one to that buffer, or drops it with a warning
    /// and returns false. The buffer is cleared after this call, so a result must be scheduled, not set.
    virtual bool request(const Request& /*request*/) { return false; }
    /// A production that will make a request to this `forewarned` buffer has just been selected.
    virtual void expect(BufferId /*buffer*/) {}
    virtual void handle(const Event& /*event*/) {}
    /// Whether a maintenance event that is next would do nothing. It is then dropped, and the clock stays.
    virtual bool is_moot(const Event& /*event*/) const { return false; }

    virtual ModuleState state(BufferId /*buffer*/) const { return {}; }
    /// One of the buffer's declared queries.
    virtual bool query(BufferId /*buffer*/, Symbol /*name*/, Value /*value*/) const { return false; }

    virtual void screen_changed() {}
    virtual void sound_played(const Sound& /*sound*/) {}
    virtual bool has_key(std::string_view /*name*/) const { return false; }

    /// A section for `cogspan explain`, with its heading; or nothing.
    virtual std::string account() const { return {}; }

    ModuleId id() const { return id_; }

protected:
    /// Has handle() called after `delay`. Kind is the module's own enumeration.
    template <class Kind>
    void schedule(Kind kind, Time delay, Priority priority = priority::normal, Value argument = {}) {
        add_event(static_cast<std::uint8_t>(kind), delay, priority, argument, false);
    }
    /// The same, for bookkeeping that must not wake conflict resolution.
    template <class Kind>
    void schedule_maintenance(Kind kind, Time delay, Priority priority = priority::normal,
                              Value argument = {}) {
        add_event(static_cast<std::uint8_t>(kind), delay, priority, argument, true);
    }
    /// Removes this module's pending events of that kind.
    template <class Kind>
    void cancel(Kind kind) {
        remove_events(static_cast<std::uint8_t>(kind));
    }

    /// `event` is in lower case, such as "retrieved-chunk". Test Simulation::tracing() before building a
    /// detail.
    void trace(std::string_view event, std::string_view detail = {}, const traced::Type& type = {}) const;

    /// Connects to a signal for as long as the module lives.
    template <class Signal, class Listener>
    void listen(Signal& signal, Listener listener) {
        connections_.push_back(signal.subscribe(std::move(listener)));
    }

    Simulation& simulation;

private:
    void add_event(std::uint8_t kind, Time delay, Priority priority, Value argument, bool maintenance) {
        const Time time = now_ + std::max<Time>(delay, 0);
        scheduler_.make_room(time, priority) = {time, priority, id_, kind, maintenance, argument, cause_};
    }
    void remove_events(std::uint8_t kind);

    ModuleId id_;
    // The simulation's
    Scheduler& scheduler_;
    const Time& now_;
    const Cause& cause_;
    std::vector<std::shared_ptr<void>> connections_;
};

} // namespace cogspan
