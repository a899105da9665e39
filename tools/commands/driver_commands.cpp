// Loading and resetting the model, a driver's own commands, and the BOLD response.
#include "bold/bold.hpp"
#include "commands/run_commands.hpp"
#include "commands/session.hpp"
#include "inspector/page.hpp"
#include "script/commands.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

Session& idle_session(const Call& call) {
    session_of(call).require_idle(call.command.name);
    return session_of(call);
}

Value reset_model(Call& call) {
    idle_session(call).reset();
    return symbols::t;
}

Value clear_all(Call& call) {
    idle_session(call).clear_all();
    return {};
}

Value load_file(Call& call) {
    idle_session(call).files.load(call.text(call["path"]));
    return symbols::t;
}

Value reload_file(Call& call) {
    return idle_session(call).files.reload() ? symbols::t : call.names.symbol(":none");
}

Value define_by_function(Call& call) {
    Session& session = idle_session(call);
    const std::string name(call.names.text(call.name(call["name"]))),
        function = call.names.preserve(call["function"].atom);
    if (name == call.simulation.model().name)
        call.refuse(call["name"], fmt::format("the model {} is defined already", name));
    const auto run = [&session, function](std::span<const Value> arguments) {
        return session.call_client(session.simulation().names().restore(function), arguments);
    };
    session.define_model(
        name, {[run](bool) { run({}); }, static_cast<std::size_t>(call.number(call["steps"], {0, 1e9}, 0)),
               [run](std::size_t step) {
                   return static_cast<bool>(run(std::array{Value::integer(static_cast<std::int64_t>(step))}));
               }});
    return call.names.symbol(name);
}

Value delete_model(Call& call) {
    const std::string& name = call.simulation.model().name;
    if (name.empty() || (call.flag("name") && upper_case(call.word(call["name"])) != name))
        call.refuse(call["name"], "there is no such model");
    idle_session(call).delete_model();
    return symbols::t;
}

Value model_names(Call& call) {
    const std::string& name = call.simulation.model().name;
    return name.empty() ? Value() : call.names.list({call.names.symbol(name)});
}

Value require_extra(Call& call) {
    const std::string name = call.word(call["name"]);
    const Catalogue& catalogue = call.simulation.model().catalogue;
    const auto extra = std::ranges::find(catalogue, name, &ModuleDeclaration::name);
    if (extra == catalogue.end() || !(*extra)->when_required)
        call.lack(call["name"], fmt::format("cogspan lacks the extra \"{}\"", name));
    session_of(call).require_extra(**extra);
    return symbols::t;
}

Value add_tables(Call& call) {
    for (const Form& name : call.rest) session_of(call).files.add_table(call, name);
    return symbols::t;
}

Value add_command(Call& call) {
    call.text(call["name"]);
    if (!session_of(call).add_command(call.word(call["name"]), call["function"].atom))
        call.refuse(call["name"],
                    fmt::format("there is a command {} already", print_form(call["name"], call.names)));
    return call["name"].atom;
}

Value remove_command(Call& call) {
    if (!session_of(call).remove_command(call.word(call["name"])))
        call.refuse(call["name"],
                    fmt::format("no command {} has been added", print_form(call["name"], call.names)));
    return call["name"].atom;
}

Value add_monitor(Call& call) {
    Session& session = session_of(call);
    const std::string watched = call.word(call["command"]), monitor = call.word(call["monitor"]);
    if (call.word(call["when"], ":simple") != ":simple")
        call.lack(call["when"], "cogspan lacks monitors that are called :before or :after");
    // It may be one of ACT-R's, whose monitor would then be called.
    if (!session.has_command(watched))
        call.lack(call["command"], fmt::format("cogspan has no command or signal '{}'", watched));
    if (!session.has_command(monitor) || monitor == watched)
        call.refuse(call["monitor"], fmt::format("there is no other command '{}'", monitor));
    if (!session.add_monitor(watched, monitor))
        call.refuse(call["monitor"], fmt::format("'{}' monitors '{}' already", monitor, watched));
    return call["monitor"].atom;
}

Value remove_monitor(Call& call) {
    const std::string watched = call.word(call["command"]), monitor = call.word(call["monitor"]);
    if (!session_of(call).has_command(watched) || !session_of(call).has_command(monitor))
        call.refuse(call["monitor"], fmt::format("'{}' does not monitor '{}'", monitor, watched));
    session_of(call).remove_monitor(watched, monitor);
    return call["monitor"].atom;
}

Value record_history(Call& call) {
    Session& session = session_of(call);
    for (const Form& history : call.rest) {
        const std::string name = call.word(history);
        session.recorded.insert(name);
        if (name == "retrieval-history") session.set_parameter({":sact", "T"});
        if (name.starts_with("bold-prediction") || name == "module-demand-times" || name == "production" ||
            call.simulation.model().find_buffer(name))
            session.set_parameter({":bold", "T"});
    }
    return symbols::t;
}

/// For the buffers that are recorded by name or, if none is, for those that were used.
std::vector<Column> predicted_responses(const Call& call, const Form& start, const Form& end) {
    if (call.number(start, non_negative, 0) != 0)
        call.lack(start, "cogspan predicts from time 0 only; drop the scans that you do not want");
    const Table table = bold_response(call.simulation);
    const double last =
        call.number(end, non_negative, limits::seconds) / call.simulation.parameters().number(":bold-inc") +
        1e-6;
    const std::set<std::string>& recorded = session_of(call).recorded;
    std::vector<Column> columns(table.columns().begin() + 1, table.columns().end());
    const bool by_name =
        std::ranges::any_of(columns, [&](const Column& each) { return recorded.contains(each.name); });
    std::erase_if(columns, [&](const Column& each) {
        return by_name ? !recorded.contains(each.name)
                       : std::ranges::count(each.numbers, 0) == std::ssize(each.numbers);
    });
    for (Column& each : columns)
        each.numbers.resize(
            static_cast<std::size_t>(std::min(last, static_cast<double>(each.numbers.size()))));
    return columns;
}

Value predict_bold(Call& call) {
    return call.names.list(
        collect(predicted_responses(call, call["start"], call["end"]), [&](const Column& column) {
            std::vector<Value> items = {call.names.symbol(column.name)};
            for (const double y : column.numbers) items.push_back(Value::real(static_cast<float>(y)));
            if (call.flag("output", true))
                call.print(
                    fmt::format("{:<16} {:.3f}", upper_case(column.name), fmt::join(column.numbers, " ")));
            return call.names.list(items);
        }));
}

Value process_history(Call& call) {
    if (call.word(call["processor"]) != "bold-prediction" || call.flag("file"))
        call.lack(call["processor"],
                  "of ACT-R's histories, cogspan has only \"bold-prediction\", for the run in hand");
    const Forms times = call.list(call["processor-params"]);
    const std::vector rows = collect(predicted_responses(call, times.empty() ? call.whole : times[0],
                                                         times.size() < 2 ? call.whole : times[1]),
                                     [](const Column& column) {
                                         return fmt::format("[\"{}\",{}]", upper_case(column.name),
                                                            fmt::join(column.numbers, ","));
                                     });
    return call.names.string(fmt::format("[{}]", fmt::join(rows, ",")));
}

Value record_run(Call& call) {
    const auto time = [&](const char* name) {
        return call[name].is_nil() ? std::nullopt
                                   : std::optional(call.number(call[name], {0, limits::seconds}));
    };
    idle_session(call).recorder.record(call.simulation, std::make_shared<Recording>(),
                                       {time("start"), time("end")});
    return symbols::t;
}

Value save_recording(Call& call) {
    const Recording* recording = idle_session(call).recorder.flush();
    if (recording == nullptr) throw InputError("nothing is being recorded; call record-run before the run");
    write_page(*recording, call.text(call["path"]));
    if (recording->is_over_limit())
        call.simulation.warn(describe_cut(*recording, "give record-run a start and an end"));
    return symbols::t;
}

std::vector<CommandDeclaration> declare_driver_commands() {
    constexpr unsigned plain = trait::plain_text;
    const auto yes = [](Call&) -> Value { return symbols::t; };
    std::vector<CommandDeclaration> commands = {
        {"load-act-r-model $path &optional compile", 0, load_file, "Loads a model's file"},
        {"load-act-r-code $path &optional compile", 0, load_file, "The same"},
        {"reload &optional compile", 0, reload_file, "Loads the last file that called clear-all again"},
        {"reset", 0, reset_model, "Goes back to time 0, and builds the model again"},
        {"clear-all", 0, clear_all, "Removes the model, the windows and the event hooks"},
        {"define-model-by name function &optional steps", 0, define_by_function,
         "Defines a model as a function that gives its commands. With a count of steps, it is then called "
         "with the number of each, from 0, and returns true for one that would always give the same "
         "commands and do nothing else"},
        {"delete-model &optional name", trait::macro, delete_model, "Removes the model"},
        {"mp-models", 0, model_names, "A list of the model's name"},
        {"require-extra $name", 0, require_extra,
         "Turns on one of ACT-R's extras, for this model and later ones"},
        {"add-dm-from &rest tables", trait::macro | trait::builds, add_tables,
         "Fills memory from tables that cogspan ships"},
        {"written-for-act-r-version $version &optional $description", 0, yes, "Does nothing"},
        {"mp-real-time-management &rest $options", 0, yes, "Does nothing, since no run waits for real time"},
        {"act-r-running-p", 0, [](Call& call) { return Value::boolean(call.simulation.is_running()); },
         "Whether a run is under way"},
        {"visible-virtuals-available?", 0, [](Call&) { return Value(); },
         "Nil, since no window is shown to a person"},
        {"add-act-r-command $name &optional $function $documentation single-instance $local-name encoded",
         plain, add_command, "Makes a function of the driver's a command"},
        {"remove-act-r-command $name", plain, remove_command, "Undoes that"},
        {"check-act-r-command $name", 0,
         [](Call& call) { return Value::boolean(session_of(call).has_command(call.word(call["name"]))); },
         "Whether there is such a command"},
        {"monitor-act-r-command $command $monitor &optional when", plain, add_monitor,
         "Has one command called after each call of another, or each signal"},
        {"remove-act-r-command-monitor $command $monitor", plain, remove_monitor, "Undoes that"},
        {"record-history &rest $histories", 0, record_history,
         "Turns on :bold or :sact, for the histories that need them"},
        {"stop-recording-history &rest $histories", 0, yes, "Does nothing"},
        {"record-run &optional start end", 0, record_run,
         "Starts to record for the inspector, through any resets"},
        {"save-recording $path", 0, save_recording, "Writes the inspector's page of that, up to now"},
        {"predict-bold-response &optional start end output", 0, predict_bold,
         "Each buffer's predicted BOLD response"},
        {"process-history-data $processor &optional file data-params processor-params", trait::macro | plain,
         process_history, "The same as JSON, for \"bold-prediction\""},
    };
    std::vector<CommandDeclaration> all = run_commands();
    append(all, commands);
    return all;
}

} // namespace

std::span<const CommandDeclaration> driver_commands() {
    static const std::vector<CommandDeclaration> commands = declare_driver_commands();
    return commands;
}

} // namespace cogspan
