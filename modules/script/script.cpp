#include "script/script.hpp"

#include "audio/audio.hpp"
#include "module_kit/arguments.hpp"
#include "motor/motor.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"
#include "vision/vision.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

/// A command that is put off until a time.
struct Cue {
    std::string name;
    SetupStep step;
    Time time = 0;
    Priority priority = priority::normal;
    bool maintenance = false;
};

class Script final : public Module {
public:
    using Module::Module;

    void reset() override {
        cues_.clear();
        title_.reset();
    }
    /// The model's set-up gives the same cues after every reset, so a saved event's index stays good.
    void serialize(Archive& /*archive*/) override {}

    /// The cue belongs to the Model.
    void add(const Cue& cue) {
        const Value index = Value::integer(std::ssize(cues_));
        cues_.push_back(&cue);
        if (cue.maintenance)
            schedule_maintenance(0, cue.time, cue.priority, index);
        else
            schedule(0, cue.time, cue.priority, index);
    }

    /// Opening the window again empties it.
    void note_window(const std::string& title, std::uint32_t offset) {
        if (title_ && title_ != title)
            throw InputError(
                locate(simulation.model().source, offset,
                       "cogspan has one window, and this would be a second; show everything in the first"));
        if (std::exchange(title_, title)) simulation.show({});
    }

    void handle(const Event& event) override {
        const double index = event.argument.is_integer() ? event.argument.number() : -1;
        if (index < 0 || index >= static_cast<double>(cues_.size())) return;
        const Cue& cue = *cues_[static_cast<std::size_t>(index)];
        trace(cue.name);
        cue.step(simulation);
    }

private:
    std::vector<const Cue*> cues_;
    std::optional<std::string> title_;
};

/// Compiles the call of `command` with `values`, which have been evaluated already.
SetupStep compile_call(const CommandDeclaration& command, const Form& name, std::span<const Form> values,
                       CompileContext& context) {
    std::vector<std::array<Form, 2>> quoted(values.size());
    std::vector<Form> call{{.atom = context.names().symbol(command.name), .offset = name.offset}};
    for (std::size_t i = 0; i < values.size(); ++i) {
        quoted[i] = {Form{.atom = symbols::quote, .offset = values[i].offset}, values[i]};
        call.push_back({.first = quoted[i].data(), .size = 2, .offset = values[i].offset});
    }
    return command.compile(
        {.first = call.data(), .size = static_cast<std::uint32_t>(call.size()), .offset = name.offset},
        context);
}

SetupStep compile_host_call(const std::string& function, const Form& name, std::span<const Form> values,
                            CompileContext& context) {
    context.require_host_function(name, function);
    std::vector<Value> arguments;
    for (const Form& value : values) {
        if (value.is_list())
            context.error(value, "a host function takes names, numbers and strings, not lists");
        arguments.push_back(value.atom);
    }
    return [function, arguments](Simulation& simulation) {
        simulation.call_host(simulation.model().find_host_function(function).value(), arguments);
    };
}

/// A command of vision, audio or motor; any other name is the host program's to bind.
SetupStep compile_action(const std::string& action, const Form& name, std::span<const Form> values,
                         CompileContext& context) {
    // These are macros in ACT-R, which cannot schedule them either.
    constexpr std::string_view macros[] = {"set-visloc-default", "set-audloc-default", "set-hand-location",
                                           "set-cursor-position", "prepare-motor"};
    if (contains(macros, action)) {
        context.error(name, action + " cannot be scheduled");
        return {};
    }
    std::vector<std::string> known;
    for (const ModuleDeclaration* module : {&vision_module(), &audio_module(), &motor_module()}) {
        for (const CommandDeclaration& command : module->commands) {
            if (command.name == action) return compile_call(command, name, values, context);
            known.push_back(command.name);
        }
    }
    if (const std::string hint = suggest(action, known); !hint.empty())
        context.warning(name,
                        fmt::format("'{}' is taken to be a function of the host program{}", action, hint));
    return compile_host_call(action, name, values, context);
}

Priority read_priority(Arguments& arguments) {
    const std::optional<Form> form = arguments[":priority"];
    if (form && form->is_name()) {
        const std::string word = arguments.word(form);
        if (word == ":max") return priority::max;
        if (word == ":min") return priority::min;
    }
    return static_cast<Priority>(arguments.number(form, {-1e9, 1e9}));
}

/// The clock is at 0 while a model is set up, so a time and a delay are the same thing.
template <bool timed>
SetupStep schedule_command(const Form& form, CompileContext& context) {
    Arguments arguments(form, context);
    const double time = timed ? arguments.number(arguments.next("a time and a command"), non_negative) : 0;
    const std::optional<Form> action = arguments.next("a command, such as 'clear-exp-window");
    arguments.read_keywords(
        {":params", ":priority", ":time-in-ms", ":maintenance", ":output", ":details", ":module"});
    const std::string name = arguments.word(action);
    const Form values = arguments[":params"].value_or(Form());
    if (values.atom) context.error(values, ":params takes a list of the command's arguments");
    if (!action || name.empty() || values.atom) return {};

    const auto cue = std::make_shared<Cue>();
    cue->name = name;
    cue->step = compile_action(name, *action, values.items(), context);
    cue->time = clock_ms(arguments[":time-in-ms"] ? time / 1000 : time);
    cue->priority = read_priority(arguments);
    cue->maintenance = arguments[":maintenance"].has_value();
    return [cue](Simulation& simulation) { simulation.module<Script>().add(*cue); };
}

SetupStep open_window_command(const Form& form, CompileContext& context) {
    Arguments arguments(form, context);
    const std::string title = arguments.string(arguments.next("a title"));
    arguments.read_keywords({":x", ":y", ":width", ":height", ":visible"});
    Window window;
    window.x = arguments.pixels(arguments[":x"], window.x);
    window.y = arguments.pixels(arguments[":y"], window.y);
    window.width = arguments.pixels(arguments[":width"], window.width);
    window.height = arguments.pixels(arguments[":height"], window.height);
    return [window, title, offset = form.offset](Simulation& simulation) {
        simulation.module<Script>().note_window(title, offset);
        simulation.module<Vision>().open_window(window);
        simulation.module<Motor>().window_opened();
    };
}

/// The window, keyboard, mouse and microphone are always there, so most devices need nothing done.
SetupStep install_device_command(const Form& form, CompileContext& context) {
    Names& names = context.names();
    if (form.size != 2) {
        context.error(form, "install-device takes one device, such as '(\"motor\" \"keyboard\")");
        return {};
    }
    const Form& argument = form.arguments().front();
    if (argument.head() == names.symbol("open-exp-window")) return open_window_command(argument, context);

    std::string device;
    if (argument.head() == symbols::quote || argument.head() == names.symbol("list"))
        if (const std::optional<Form> list = context.evaluate(argument))
            for (const Form& item : list->items()) device += lower_case(names.display(item.atom)) + " ";
    if (device == "motor cursor mouse ")
        return [](Simulation& simulation) { simulation.module<Motor>().plug_in_mouse(false); };
    if (device == "vision cursor mouse ")
        return [](Simulation& simulation) { simulation.module<Motor>().show_cursor(); };
    if (device != "motor keyboard " && device != "speech microphone " &&
        !device.starts_with("vision exp-window "))
        context.error(argument, "cogspan has only the standard window, keyboard, mouse and microphone; put "
                                "#-cogspan before this install-device if those will do");
    return {};
}

} // namespace

const ModuleDeclaration& script_module() {
    static const ModuleDeclaration declaration{
        .name = "script",
        .commands = {{"install-device", "Names a device that the model uses.", install_device_command},
                     {"open-exp-window", "Sets where the window is on the screen.", open_window_command},
                     {"schedule-event",
                      "Runs a command for the screen, sounds or hands, or a host function, at a time.",
                      schedule_command<true>},
                     {"schedule-event-relative", "The same as schedule-event.", schedule_command<true>},
                     {"schedule-event-now", "The same, at the start of the run.", schedule_command<false>}},
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return std::make_unique<Script>(simulation);
        },
    };
    return declaration;
}

} // namespace cogspan
