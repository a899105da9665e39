// The commands that a session has, its own and the driver's, and their monitors.
#include "commands/session.hpp"
#include "language/unsupported.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

constexpr std::string_view session_signals = " output-key output-speech click-mouse move-cursor model-trace "
                                             "command-trace warning-trace general-trace run-start run-stop "
                                             "reset-start clear-all-start ";

} // namespace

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

// Added commands and monitors

const Session::AddedCommand* Session::find_added(Value name) const {
    const auto found = added_.find(name.key());
    return found != added_.end() ? &found->second : nullptr;
}

bool Session::has_command(std::string_view name) {
    return find_added(name) != nullptr || built_in_.contains(name) || is_listed(name, session_signals);
}

bool Session::add_command(const std::string& name, Value function) {
    if (has_command(name)) return false;
    const Value text = simulation_.names().string(name);
    added_[text.key()] = {text, simulation_.names().preserve(function)};
    return true;
}

bool Session::remove_command(const std::string& name) {
    if (added_.erase(simulation_.names().string(name).key()) == 0) return false;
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
    for (const auto& [key, added] : added_) values.push_back(added.name);
    for (const auto& [watched, monitors] : monitors_) append(values, monitors);
}

bool Session::has(Value callee) {
    if (find_added(callee) != nullptr) {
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
    const AddedCommand* const added = find_added(callee);
    if (added == nullptr) {
        if (files.has(callee)) return files.invoke(callee, arguments);
        if (callee.is_name() && client_.has_function(callee)) return call_client(callee, arguments);
        return {};
    }
    Names& names = simulation_.names();
    const Value function = names.restore(added->function);
    const auto call = [&] { return function ? call_client(function, arguments) : symbols::t; };
    const std::string_view spelt = names.string_text(added->name);
    if (!is_monitored(spelt)) return call();
    // As text, since the function or a monitor may reset the model.
    const std::string name(spelt);
    const std::string given = names.preserve(names.list(arguments));
    const std::string result = names.preserve(call());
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

} // namespace cogspan
