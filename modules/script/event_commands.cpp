// Scheduling, and looking at events.
#include "script/commands.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

Priority read_priority(const Call& call, Priority otherwise) {
    const Form& given = call["priority"];
    if (given.is_nil()) return otherwise;
    if (given.atom == call.names.symbol(":max")) return priority::max;
    if (given.atom == call.names.symbol(":min")) return priority::min;
    const double number = call.number(given, {-1e9, 1e9});
    if (number != std::trunc(number)) call.lack(given, "a priority must be a whole number, :max or :min");
    return static_cast<Priority>(number);
}

Time absolute_time(const Call& call) { return std::max(call.time(call["time"]), call.simulation.now()); }

Time later_time(const Call& call) { return call.simulation.now() + call.time(call["delay"]); }

Value schedule_action(const Call& call, Time time, Time period = 0) {
    Script& script = script_of(call);
    const Form& action = call["action"];
    for (const Form* callee : {&action, &call["precondition"]})
        if (!callee->is_nil()) script.require_callable(call, *callee);
    const CommandName command =
        action.is_name() ? find_command(call.word(action), call.simulation.model().catalogue) : CommandName();
    if (command && !command.evaluates())
        call.expect(action,
                    fmt::format("a function, such as {}-fct, and not a macro", command.command->name));
    if (call.flag("destination"))
        call.lack(call["destination"], ":destination needs modules written in Lisp, which cogspan lacks");
    if (call.flag("precondition") && !call.flag("maintenance"))
        call.expect(call["precondition"], "no :precondition without :maintenance");
    Cue cue = read_cue(call, time);
    cue.period = period;
    cue.action = call.names.preserve(action.atom);
    cue.arguments = call.names.preserve(pack(call.list(call["params"]), call.names));
    cue.precondition = call.names.preserve(call["precondition"].atom);
    return script.cues.add(std::move(cue));
}

Value schedule_periodic(Call& call) {
    const Time period = call.time(call["period"]);
    if (period == 0) call.expect(call["period"], "a period of at least 1 ms");
    const Time delay = call.flag("initial-delay") ? call.time(call["initial-delay"]) : 0;
    return schedule_action(call, call.simulation.now() + delay, period);
}

Value schedule_break(const Call& call, Time time, Priority usual) {
    Cue cue = read_cue(call, time);
    cue.priority = read_priority(call, usual);
    cue.breaks = cue.maintenance = true;
    cue.module = "------";
    return script_of(call).cues.add(std::move(cue));
}

Value break_after_all(Call& call) {
    const auto pending = call.simulation.pending_events();
    return schedule_break(call, pending.empty() ? call.simulation.now() : pending.front().time,
                          priority::min);
}

Value show_queue(Call& call) {
    const Script& script = script_of(call);
    const auto pending = call.simulation.pending_events();
    std::string text = "Events in the queue:";
    for (auto event = pending.rbegin(); event != pending.rend(); ++event) {
        const Cue* cue = event->module == script.id() ? script.cues.find(event->argument) : nullptr;
        const Catalogue& catalogue = call.simulation.model().catalogue;
        const std::string module = cue != nullptr                     ? cue->module
                                   : event->module < catalogue.size() ? catalogue[event->module]->name
                                                                      : "none";
        text += fmt::format("\n{:10.3f}   {:<22} {}", to_seconds(event->time), upper_case(module),
                            cue != nullptr ? script.cues.describe(*cue) : "");
    }
    const Value count = Value::integer(std::ssize(pending));
    call.print(text);
    return count;
}

const Cue& event_of(const Call& call) {
    const Cue* cue = script_of(call).cues.find(call["event"].atom);
    if (cue == nullptr)
        call.refuse(call["event"], "that is not the id of an event that is pending or in hand");
    return *cue;
}

Value event_module(Call& call) {
    const std::string& module = event_of(call).module;
    return call.names.symbol(module == "none" ? ":none" : module);
}

Value add_event_hook(Call& call) {
    script_of(call).require_callable(call, call["action"]);
    if (!call.simulation.is_setting_up()) call.simulation.forbid_saving(call.command.name);
    return script_of(call).cues.add_hook(call["action"].atom);
}

} // namespace

Cue read_cue(const Call& call, Time time, std::string_view usual_output) {
    const std::string output =
        call.has("output") ? lower_case(call.names.display(call["output"].atom)) : std::string(usual_output);
    Cue cue{.time = time, .maintenance = call.flag("maintenance"), .offset = call.whole.offset};
    cue.detail = output == "nil" ? 3 : output == "high" ? 2 : output == "medium" ? 1 : 0;
    cue.priority = read_priority(call, priority::normal);
    cue.module = call.word(call["module"], "none");
    if (cue.module.starts_with(':')) cue.module.erase(0, 1);
    cue.details = call.text(call["details"], "");
    return cue;
}

Commands event_commands() {
    const std::string options =
        "&key $params module priority maintenance $details output destination $precondition";
    return {
        {"schedule-event time $action " + options + " time-in-ms", 0,
         [](Call& call) { return schedule_action(call, absolute_time(call)); },
         "Has a command or a function called at a time, and gives the event's id"},
        {"schedule-event-relative delay $action " + options + " time-in-ms", 0,
         [](Call& call) { return schedule_action(call, later_time(call)); }, "The same, after a delay"},
        {"schedule-event-now $action " + options, 0,
         [](Call& call) { return schedule_action(call, call.simulation.now()); },
         "The same, in this instant"},
        {"schedule-periodic-event period $action " + options + " initial-delay time-in-ms", 0,
         schedule_periodic, "The same, again and again"},
        {"schedule-break time &key priority $details time-in-ms", 0,
         [](Call& call) { return schedule_break(call, absolute_time(call), priority::max); },
         "Has the run end at a time"},
        {"schedule-break-relative delay &key priority $details time-in-ms", 0,
         [](Call& call) { return schedule_break(call, later_time(call), priority::max); },
         "The same, after a delay"},
        {"schedule-break-after-all &optional $details", 0, break_after_all,
         "The same, after the events that are pending now"},
        {"delete-event event", 0,
         [](Call& call) { return Value::boolean(script_of(call).cues.remove(call["event"].atom)); },
         "Cancels a scheduled event"},
        {"mp-show-queue &optional indicate-traced", trait::reads, show_queue, "Prints the pending events"},
        {"add-post-event-hook $action &optional warn", 0, add_event_hook,
         "Has a function told the id of each event of the trace"},
        {"delete-event-hook id", 0,
         [](Call& call) { return script_of(call).cues.remove_hook(call["id"].atom); }, "Undoes that"},
        {"evt-time event", trait::reads, [](Call& call) { return seconds_value(event_of(call).time); },
         "An event's time"},
        {"evt-mstime event", trait::reads, [](Call& call) { return milliseconds_value(event_of(call).time); },
         "The same in milliseconds"},
        {"evt-action event", trait::reads | trait::plain_text,
         [](Call& call) { return call.names.restore(event_of(call).action); }, "What an event calls"},
        {"evt-params event", trait::reads | trait::plain_text,
         [](Call& call) { return call.names.restore(event_of(call).arguments); }, "Its arguments"},
        {"evt-module event", trait::reads, event_module, "Its module"},
        {"evt-details event", trait::reads | trait::plain_text,
         [](Call& call) {
             return event_of(call).details.empty() ? Value() : call.names.string(event_of(call).details);
         },
         "Its text in the trace"},
    };
}

} // namespace cogspan
