#include "commands/session.hpp"

#include "declarative/retrieval.hpp"
#include "language/compile.hpp"
#include "language/unsupported.hpp"
#include "script/commands.hpp"
#include "script/trace_text.hpp"
#include "support/temporarily.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <random>

namespace cogspan {
namespace {

constexpr std::string_view session_signals = " output-key output-speech click-mouse move-cursor model-trace "
                                             "command-trace warning-trace general-trace run-start run-stop "
                                             "reset-start clear-all-start ";

std::shared_ptr<Model> empty_model(const Catalogue& catalogue) {
    Diagnostics unused;
    auto model = std::make_shared<Model>(*compile_model({"", "(define-model none)"}, catalogue, {}, unused));
    model->name.clear();
    model->source = {};
    // So that their symbols outlast a reset, and a client may remember them.
    for (const ModuleDeclaration* module : catalogue)
        for (const CommandDeclaration& command : module->commands)
            for (const CommandDeclaration::Parameter& keyword : command.keywords)
                model->names.symbol(keyword.keyword);
    return model;
}

} // namespace

Session::Session(Client& client, const Catalogue& catalogue)
    : client_(client), model_(empty_model(catalogue)), simulation_(model_),
      script_(simulation_.module<Script>()) {
    list_built_in(driver_commands(), false);
    for (const ModuleDeclaration* module : catalogue) list_built_in(module->commands, true);
    script_.drive_by(*this);
    std::random_device entropy;
    seeds_ = Random(std::uint64_t{entropy()} << 32 | entropy());
    start_stream();
    parameters_changed();
}

void Session::seed_person(std::optional<std::uint64_t> seed) {
    script_.ignores_file_seeds = seed.has_value();
    if (!seed) return;
    set_parameter({":rng", "COUNTER"});
    seeds_ = Random(*seed);
    start_stream();
}

/// ACT-R's generator can take the seed, if the model turns to that.
void Session::start_stream() { simulation_.random() = Random(seeds_.next() >> 33).branch(0); }

void Session::list_built_in(std::span<const CommandDeclaration> commands, bool act_on_model) {
    for (const CommandDeclaration& command : commands) {
        const bool needs_model = act_on_model && !command.is(trait::reads) &&
                                 command.name.find("-exp-window") == std::string::npos &&
                                 !command.name.ends_with("-event-hook");
        for (const std::string& name : {command.name, command.name + "-fct"})
            if (const CommandName found = find_command(name, {&command, 1}))
                for (const std::string& spelling : {name, upper_case(name)})
                    built_in_.try_emplace(spelling, BuiltIn{found, needs_model});
    }
}

Session::BuiltIn Session::look_up(std::string_view name) const {
    auto found = built_in_.find(name);
    if (found == built_in_.end()) found = built_in_.find(lower_case(name));
    return found != built_in_.end() ? found->second : BuiltIn();
}

Value Session::evaluate(BuiltIn command, std::string_view name, Forms arguments, bool remote) {
    Names& names = simulation_.names();
    Value result;
    if (command.needs_model && model_->name.empty()) {
        script_.complain({.message = lower_case(name) + " was ignored, since there is no model"});
    } else if (command.name) {
        result = remote ? script_.execute_remote(command.name, arguments)
                        : script_.execute(command.name, arguments, nowhere);
    } else if (const AddedCommand* added = find_added(name)) {
        result = invoke(added->name, collect(arguments, [&](const Form& each) { return pack(each, names); }))
                     .value();
    } else if (const auto feature = lacking_feature(lower_case(name))) {
        throw InputError(fmt::format("'{}' needs {}, which cogspan lacks", lower_case(name), *feature));
    } else {
        throw InputError(
            fmt::format("cogspan has no command '{}'; `cogspan commands` lists those that it has", name));
    }
    flush();
    return result;
}

// The model

void Session::require_idle(std::string_view command) const {
    if (simulation_.is_running() || script_.depth() > 1 || writing_)
        throw InputError(
            fmt::format("{} cannot be called during a run, or from within another command", command));
}

void Session::define_model(std::string name, ModelBody body) {
    if (!model_->name.empty())
        throw InputError(fmt::format("cogspan lacks several models at once, and {} is still defined; call "
                                     "clear-all before defining {}",
                                     model_->name, name));
    model_->name = std::move(name);
    builder_.define(std::move(body));
    start_stream();
    try {
        build(simulation_.now());
    } catch (...) {
        model_->name.clear();
        builder_.define({});
        throw;
    }
}

void Session::delete_model() {
    model_->name.clear();
    builder_.define({});
    simulation_.reset(simulation_.random(), simulation_.now());
    simulation_.module<DeclarativeModule>().competition().similarities().forget_results();
}

void Session::clear_all() {
    signal("clear-all-start", {});
    script_.windows.close_all();
    script_.cues.clear_hooks();
    delete_model();
    simulation_.reset(simulation_.random());
}

void Session::reset() {
    signal("reset-start", {});
    build(0);
}

/// Whether something would see the commands that build the model.
bool Session::is_building_watched() const {
    return recorder.is_recording() || std::ranges::any_of(monitors_, [&](const auto& entry) {
               const auto found = built_in_.find(entry.first);
               return found != built_in_.end() ? found->second.name.command->is(trait::builds)
                                               : entry.first == "move-cursor";
           });
}

/// As in ACT-R, the random stream goes on.
void Session::build(Time start) {
    flush();
    const BuildTerms terms{simulation_.random().follows_act_r(), script_.ignores_file_seeds, extras_.size()};
    const bool may_keep = start == 0 && !is_building_watched();
    if (std::exchange(build_terms_, terms) != terms || !may_keep ||
        !std::ranges::all_of(builder_.relied_on(), [&](const std::string& name) { return find_added(name); }))
        simulation_.forget_start();
    simulation_.reset(simulation_.random(), start);
    recorded.clear();
    try {
        if (!simulation_.has_start()) {
            if (terms.twists) set_parameter({":rng", "mt19937"});
            for (const ModuleDeclaration* extra : extras_) require_extra(*extra);
        }
        builder_.build(may_keep);
    } catch (...) {
        simulation_.abandon_step();
        throw;
    }
}

void Session::require_extra(const ModuleDeclaration& extra) {
    if (!contains(extras_, &extra)) extras_.push_back(&extra);
    for (const Setting& setting : extra.when_required.value()) set_parameter(setting);
}

void Session::set_parameter(const Setting& setting) {
    Names& names = simulation_.names();
    script_.apply(find("sgp"), std::array<Value, 2>{names.symbol(setting.name), names.restore(setting.value)},
                  false);
}

// Added commands and monitors

const Session::AddedCommand* Session::find_added(std::string_view name) const {
    const auto found = std::ranges::find_if(added_, [&](const AddedCommand& added) {
        return equal_but_for_case(simulation_.names().string_text(added.name), name);
    });
    return found != added_.end() ? &*found : nullptr;
}

bool Session::has_command(std::string_view name) const {
    return find_added(name) != nullptr || built_in_.contains(name) || is_listed(name, session_signals);
}

bool Session::add_command(const std::string& name, Value function) {
    if (has_command(name)) return false;
    added_.push_back({simulation_.names().string(name), simulation_.names().preserve(function)});
    return true;
}

bool Session::remove_command(const std::string& name) {
    const AddedCommand* added = find_added(name);
    if (added == nullptr) return false;
    added_.erase(added_.begin() + (added - added_.data()));
    monitors_.erase(name);
    for (const std::string& watched : collect(monitors_, [](const auto& entry) { return entry.first; }))
        remove_monitor(watched, name);
    return true;
}

bool Session::add_monitor(const std::string& watched, const std::string& monitor) {
    const Value name = simulation_.names().string(monitor);
    std::vector<Value>& monitors = monitors_[watched];
    if (contains(monitors, name)) return false;
    monitors.push_back(name);
    return true;
}

bool Session::remove_monitor(const std::string& watched, const std::string& monitor) {
    const auto found = monitors_.find(watched);
    if (found == monitors_.end() || std::erase(found->second, simulation_.names().string(monitor)) == 0)
        return false;
    if (found->second.empty()) monitors_.erase(found);
    return true;
}

void Session::list_values(std::vector<Value>& values) const {
    client_.list_values(values);
    append(values, collect(added_, &AddedCommand::name));
    for (const auto& [watched, monitors] : monitors_) append(values, monitors);
}

bool Session::has(Value callee) {
    if (contains(added_, callee, &AddedCommand::name)) {
        builder_.note_relied_on(simulation_.names().string_text(callee));
        return true;
    }
    const bool is_there = files.has(callee) || (callee.is_name() && client_.has_function(callee));
    if (!is_there) builder_.note_unsteady(); // it may be by the next reset
    return is_there;
}

Value Session::call_client(Value function, std::span<const Value> arguments) {
    flush();
    return client_.call(function, arguments);
}

std::optional<Value> Session::invoke(Value callee, std::span<const Value> arguments) {
    builder_.note_unsteady();
    const auto added = std::ranges::find(added_, callee, &AddedCommand::name);
    if (added == added_.end()) {
        if (files.has(callee)) return files.invoke(callee, arguments);
        if (callee.is_name() && client_.has_function(callee)) return call_client(callee, arguments);
        return {};
    }
    Names& names = simulation_.names();
    const Value function = names.restore(added->function);
    const auto call = [&] { return function ? call_client(function, arguments) : symbols::t; };
    if (!is_monitored(names.string_text(added->name))) return call();
    // As text, since the function or a monitor may reset the model.
    const std::string name(names.string_text(added->name)), given = names.preserve(names.list(arguments)),
                                                            result = names.preserve(call());
    signal(name, names.items(names.restore(given)));
    return names.restore(result);
}

void Session::signal(std::string_view name, std::span<const Value> arguments) {
    const auto found = monitors_.find(name);
    if (found == monitors_.end()) return;
    if (found->second.size() == 1) return void(simulation_.call(found->second.front(), arguments));
    Names& names = simulation_.names();
    const std::string given = names.preserve(names.list(arguments));
    for (const std::string& monitor : collect(found->second, [&](Value each) { return names.display(each); }))
        if (has_command(monitor)) simulation_.call(names.string(monitor), names.items(names.restore(given)));
}

// Output

void Session::write(std::string_view channel, std::string_view text) {
    unwritten_.emplace_back(channel, std::string(text) + '\n');
    if (unwritten_.size() == 1) simulation_.defer([this] { flush(); });
}

void Session::write_out() {
    if (writing_) return;
    const Temporarily writing(writing_, true);
    for (const RunWarning& warning : simulation_.take_warnings())
        if (simulation_.parameters().on(":model-warnings"))
            unwritten_.emplace_back("warning-trace", fmt::format("#|Warning: {} |#\n", warning.message));
    for (const auto& [channel, text] : std::exchange(unwritten_, {})) {
        builder_.note_output(channel, std::string_view(text).substr(0, text.size() - 1));
        client_.print(channel, text);
        if (is_monitored(channel)) signal(channel, std::array{simulation_.names().string(text)});
    }
}

void Session::parameters_changed() {
    detail_ = simulation_.parameters().text(":trace-detail");
    if (!simulation_.parameters().on(":v")) return tracing_.disconnect();
    if (tracing_.connected()) return;
    tracing_ = simulation_.signals().traced.connect([this](const TraceEvent& event) {
        // Between runs ACT-R traces only what is printed, and warnings are written whatever :v is.
        if (event.as<traced::Warning>() || (!simulation_.is_running() && event.as<traced::BufferSet>()))
            return;
        if (const std::string line = text_line(event, detail_); !line.empty())
            write("model-trace", std::string_view(line).substr(0, line.size() - 1));
    });
}

} // namespace cogspan
