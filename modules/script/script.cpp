#include "script/script.hpp"

#include "kernel/archive.hpp"
#include "language/live_compiler.hpp"
#include "language/unsupported.hpp"
#include "motor/motor.hpp"
#include "procedural/procedural.hpp"
#include "script/commands.hpp"
#include "support/temporarily.hpp"
#include "support/text.hpp"
#include "vision/vision.hpp"

#include <boost/container/small_vector.hpp>
#include <fmt/format.h>

namespace cogspan {
namespace {

using FewForms = boost::container::small_vector<Form, 32>;

Form decoded(const Form& form, FormArena& arena, Names& names) {
    if (!form.is_list()) return {.atom = names.decode(form.atom), .offset = nowhere};
    FewForms items;
    for (const Form& item : form.items()) items.push_back(decoded(item, arena, names));
    return arena.list({items.data(), items.size()}, nowhere);
}

/// Replaces a last argument such as (("x" 10) ("y" 20)) by :x 10 :y 20.
void spread_options(FewForms& arguments, Names& names) {
    const Forms pairs = arguments.back().items();
    if (arguments.back().atom || !std::ranges::all_of(pairs, [](const Form& pair) { return pair.size == 2; }))
        return;
    arguments.pop_back();
    for (const Form& pair : pairs) {
        const std::string option = names.display(pair.first->atom);
        arguments.push_back(
            {.atom = names.symbol(option.starts_with(':') ? option : ':' + option), .offset = nowhere});
        arguments.push_back(pair.items()[1]);
    }
}

} // namespace

Script::Script(Simulation& owner)
    : Module(owner), cues(owner, *this), windows(owner, *this), retrievals(owner) {
    owner.dispatch_by(*this);
}

Script::~Script() = default;

void Script::configure() {
    prints_ = simulation.parameters().on(":cmdt");
    retrievals.configure();
    if (driver != nullptr) driver->parameters_changed();
}

void Script::reset() {
    cues.reset();
    windows.reset();
    retrievals.reset();
    outer_compiler_.reset();
    if (commands_given_ == 0 && specs_.empty()) return;
    originals.clear();
    specs_.clear();
    windows.devices = devices_at_start_;
    if (display_settings != display_settings_at_start_) display_settings = display_settings_at_start_;
}

bool Script::keep_start() {
    devices_at_start_ = windows.devices;
    display_settings_at_start_ = display_settings;
    retrievals.keep_start();
    return true;
}

void Script::drop_start() {
    devices_at_start_.clear();
    display_settings_at_start_.clear();
    retrievals.drop_start();
}

void Script::list_unsaved_values(std::vector<Value>& values) const {
    retrievals.list_values(values);
    if (driver != nullptr) driver->list_values(values);
}

/// The model's set-up gives the same cues after every reset, so the ids in saved events stay good.
void Script::serialize(Archive& archive) {
    if (archive.loading()) windows.forget_items();
}

void Script::add_cue(Value id, Time delay, Priority priority, bool maintenance) {
    if (maintenance)
        schedule_maintenance(0, delay, priority, id);
    else
        schedule(0, delay, priority, id);
}

Value Script::execute(CommandName name, Forms arguments, std::uint32_t offset) {
    const CommandDeclaration& command = *name.command;
    const auto fail = [&](const std::string& message) {
        throw InputError(locate(simulation.model().source, offset, message));
    };
    if (depth_ == limits::nested_commands)
        fail(fmt::format("over the limit of {} commands within one another, in {}", limits::nested_commands,
                         command.name));
    if (simulation.frozen_by != nullptr && !command.is(trait::reads))
        fail(fmt::format("{} may only look at the model, so it cannot call {}", simulation.frozen_by,
                         command.name));
    ++commands_given_;
    is_steady &= command.is(trait::builds);
    Names& names = simulation.names();
    // As text, since the command may be a reset.
    const bool monitored = driver != nullptr && driver->is_monitored(command.name);
    const std::string given = monitored ? names.preserve(pack(arguments, names)) : "";

    std::unique_ptr<LiveCompiler> compiler;
    const Temporarily own_compiler(compiler_, &compiler);
    const Temporarily deeper(depth_, depth_ + 1);
    const Temporarily as_in_act_r(simulation.changes_wake, false);
    Value result;
    try {
        Call call(name, arguments, offset, simulation);
        result = command.run(call);
        if (compiler) compiler->require_sound();
    } catch (const Refusal& refusal) {
        if (!driven) throw;
        for (const Diagnostic& diagnostic : refusal.diagnostics()) complain(diagnostic);
        return {};
    }
    if (compiler) compiler->define_implied();
    if (simulation.frozen_by == nullptr) simulation.settle();
    if (monitored) driver->signal(command.name, names.items(names.restore(given)));
    return result;
}

Value Script::execute_remote(CommandName name, Forms arguments) {
    const CommandDeclaration& command = *name.command;
    Names& names = simulation.names();
    FormArena arena;
    FewForms forms(arguments.begin(), arguments.end());
    if (!command.keywords.empty() && forms.size() == command.positional.size() + 1)
        spread_options(forms, names);
    const std::span all(forms.data(), forms.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (!all[i].is_list() && !all[i].atom.is_string()) continue;
        if (const auto* parameter = command.parameter_of(all, i, names);
            parameter == nullptr || !parameter->is_text)
            all[i] = decoded(all[i], arena, names);
    }
    return execute(name, all, nowhere);
}

Value Script::apply(CommandName name, std::span<const Value> arguments, bool remote) {
    FormArena arena;
    const std::vector forms =
        collect(arguments, [&](Value each) { return arena.unpack(each, nowhere, simulation.names()); });
    return remote ? execute_remote(name, forms) : execute(name, forms, nowhere);
}

Value Script::call(Value callee, std::span<const Value> arguments) {
    Names& names = simulation.names();
    if (const auto result = driver != nullptr ? driver->invoke(callee, arguments) : std::nullopt)
        return callee.is_string() ? names.decode(*result) : *result;
    const std::string name = lower_case(names.display(callee));
    const CommandName command = find_command(name, simulation.model().catalogue);
    if (const auto feature = command ? std::nullopt : lacking_feature(name))
        throw InputError(fmt::format("'{}' needs {}, which cogspan lacks", name, *feature));
    if (!command)
        throw InputError(fmt::format(
            "there is no command or function '{}' that a model can call; if it is Lisp, use the Lisp client",
            name));
    return apply(command, arguments, callee.is_string());
}

void Script::require_callable(const Call& call, const Form& callee, bool is_own) {
    if (!callee.is_name() && (!callee.atom.is_string() || callee.is_list()))
        call.expect(callee, "a command or a function");
    if (driver == nullptr || driver->has(callee.atom)) return;
    const std::string name = call.word(callee);
    if (find_command(name, simulation.model().catalogue)) return;
    const std::string message =
        fmt::format("there is no command or function '{}' that a model can call", name);
    // A model is often loaded before its driver has added its commands, and finds them at the reset. Any
    // other may be one of ACT-R's, which it would not skip.
    if (is_own || (depth_ > 1 && !simulation.is_running())) call.refuse(callee, message);
    call.lack(callee, message);
}

LiveCompiler& Script::compiler() {
    std::unique_ptr<LiveCompiler>& own = compiler_ != nullptr ? *compiler_ : outer_compiler_;
    if (!own) own = std::make_unique<LiveCompiler>(simulation);
    return *own;
}

CompileContext& Script::context() { return compiler(); }

void Script::print(std::string_view text) {
    if (quiet || !prints_) return;
    if (driver != nullptr)
        driver->write("command-trace", text);
    else
        simulation.output(text);
}

void Script::complain(Diagnostic diagnostic) {
    if (driver == nullptr) throw Refusal(std::move(diagnostic));
    const std::string place =
        diagnostic.line == 0 ? "" : fmt::format("{}:{}: ", diagnostic.file, diagnostic.line);
    driver->write("warning-trace", fmt::format("#|Warning: {}{} |#", place, diagnostic.message));
}

Value Script::define_spec(const Request& request) {
    Names& names = simulation.names();
    std::vector<Value> tests;
    for (const auto* part : {&request.tests, &request.parameters})
        for (const SlotTest& test : *part) {
            const std::string modifier =
                test.relation == Relation::equal ? "= " : modifier_text(test.relation);
            tests.push_back(
                names.list({names.symbol(modifier.substr(0, modifier.size() - 1)), test.slot, test.value}));
        }
    specs_[++spec_count_] = names.preserve(names.list(tests));
    return Value::integer(spec_count_);
}

void Script::release_spec(Value id) {
    if (id.is_integer()) specs_.erase(static_cast<std::int64_t>(id.number()));
}

std::optional<Value> Script::find_spec(Value id) {
    const auto found = id.is_integer() ? specs_.find(static_cast<std::int64_t>(id.number())) : specs_.end();
    return found != specs_.end() ? std::optional(simulation.names().restore(found->second)) : std::nullopt;
}

void Script::drive_by(Driver& program) {
    driver = &program;
    driven = simulation.keeps_cleared_chunks = true;
    retrievals.watch({.all = true});

    Signals& signals = simulation.signals();
    listen(signals.responded, [this](const Response& response) { announce(response); });
    windows.watch_clicks(); // after the monitors, as in ACT-R

    listen(simulation.module<Procedural>().rewarded, [this](Value reward) {
        if (driver->is_monitored("trigger-reward"))
            driver->signal("trigger-reward", std::array{reward, Value()});
    });
    listen(simulation.module<Motor>().cursor_moved, [this](Point place) {
        Names& names = simulation.names();
        if (!driver->is_monitored("move-cursor")) return;
        announce("move-cursor",
                 {names.string("mouse"),
                  names.list({pixel_value(place.x), pixel_value(place.y), pixel_value(place.z)})});
    });
}

void Script::announce(const Response& response) {
    Names& names = simulation.names();
    if (response.kind != Response::Kind::click)
        return announce(response.kind == Response::Kind::key ? "output-key" : "output-speech",
                        {names.string(response.text)});
    if (!driver->is_monitored("click-mouse")) return;
    const Motor& motor = simulation.module<Motor>();
    const Window& origin = simulation.module<Vision>().window();
    const Value place =
        names.list({Value::integer(origin.x + response.x), Value::integer(origin.y + response.y),
                    pixel_value(motor.cursor().value_or(Point()).z)});
    announce("click-mouse", {place, motor.clicking_finger()});
}

/// With the model's name before the arguments, and once the module is done.
void Script::announce(std::string_view signal, std::initializer_list<Value> arguments) {
    if (!driver->is_monitored(signal)) return;
    std::vector<Value> all(1 + arguments.size(), simulation.names().symbol(simulation.model().name));
    std::ranges::copy(arguments, all.begin() + 1);
    simulation.defer([this, signal, all = std::move(all)] { driver->signal(signal, all); });
}

} // namespace cogspan
