#include "commands/run_commands.hpp"

#include "commands/session.hpp"
#include "script/commands.hpp"
#include "script/trace_text.hpp"
#include "support/text.hpp"

namespace cogspan {
namespace {

/// `go` returns why it ended, in the words of the trace, or nothing for a break.
template <class Go>
Value run_model(const Call& call, Go go) {
    Session& session = session_of(call);
    Simulation& simulation = call.simulation;
    session.require_idle(call.command.name);
    const Time start = simulation.now();
    const std::int64_t events = simulation.events_run();
    session.signal("run-start", std::array{milliseconds_value(start)});
    const std::string_view reason = go();
    if (!reason.empty()) simulation.trace("------", "stopped", reason, traced::Stopped());
    session.signal("run-stop", std::array{milliseconds_value(simulation.now())});
    return call.names.list({seconds_value(simulation.now() - start),
                            Value::integer(simulation.events_run() - events),
                            Value::boolean(reason.empty())});
}

std::string_view ending(StopReason reason) {
    return reason == StopReason::stopped ? "" : stop_event(reason, 0).detail;
}

Time run_length(const Call& call) {
    call.number(call["time"], positive);
    return call.time(call["time"]);
}

template <StopReason (Simulation::*go)(Time), bool from_now>
Value run_for_time(Call& call) {
    const Time end = (from_now ? call.simulation.now() : 0) + run_length(call);
    return run_model(call, [&] {
        return !from_now && end <= call.simulation.now() ? "because end time already passed"
                                                         : ending((call.simulation.*go)(end));
    });
}

/// `is_done` is asked before each event, with its time.
Value run_by_steps(const Call& call, std::string_view reason, const std::function<bool(Time next)>& is_done) {
    Simulation& simulation = call.simulation;
    return run_model(call, [&]() -> std::string_view {
        for (std::optional<Time> next; (next = simulation.next_time());) {
            if (is_done(*next)) return reason;
            simulation.step();
            if (simulation.was_stopped()) return "";
        }
        return ending(StopReason::no_events);
    });
}

Value run_until_condition(Call& call) {
    script_of(call).require_callable(call, call["condition"]);
    const std::string condition = call.names.preserve(call["condition"].atom);
    return run_by_steps(call, "because condition is true", [&](Time next) {
        return static_cast<bool>(
            call.simulation.call(call.names.restore(condition), std::array{milliseconds_value(next)}));
    });
}

Value run_until_action(Call& call) {
    const std::string action = call.word(call["action"]);
    bool occurred = false;
    const Listening listening = call.simulation.signals().traced.connect(
        [&](const TraceEvent& event) { occurred |= event.event == action; });
    return run_by_steps(call, "because the action occurred", [&](Time) { return occurred; });
}

Value run_events(Call& call) {
    const double last =
        static_cast<double>(call.simulation.events_run()) + call.number(call["count"], positive);
    return run_by_steps(call, "because event limit reached",
                        [&](Time) { return static_cast<double>(call.simulation.events_run()) >= last; });
}

} // namespace

std::vector<CommandDeclaration> run_commands() {
    constexpr unsigned values = trait::many_values;
    return {
        {"run time &optional real-time", values, run_for_time<&Simulation::run_until, true>,
         "Runs for that many seconds, or until nothing is left to happen"},
        {"run-full-time time &optional real-time", values, run_for_time<&Simulation::advance_to, true>,
         "Runs for that many seconds"},
        {"run-until-time time &optional real-time", values, run_for_time<&Simulation::advance_to, false>,
         "Runs until the clock shows that time"},
        {"run-until-condition $condition &optional real-time", values, run_until_condition,
         "Runs until a function of the next event's time is true"},
        {"run-until-action $action &optional real-time", values, run_until_action,
         "Runs until the trace has an event of that name"},
        {"run-n-events count &optional real-time", values, run_events,
         "Runs at least that many events; a production's actions are not split"},
    };
}

} // namespace cogspan
