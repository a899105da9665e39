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
    return model;
}

} // namespace

Session::Session(Client& client, const Catalogue& catalogue)
    : client_(client), model_(empty_model(catalogue)), simulation_(model_),
      script_(simulation_.module<Script>()) {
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

CommandName Session::find(std::string_view name) const {
    const CommandName own = find_command(name, driver_commands());
    return own ? own : find_command(name, model_->catalogue);
}

Value Session::evaluate(std::string_view name, std::span<const Value> arguments, bool remote) {
    Names& names = simulation_.names();
    const std::string word = lower_case(name);
    const CommandName command = find(word);
    if (const auto feature = lacking_feature(word); feature && !command && !added_.contains(word))
        throw InputError(fmt::format("'{}' needs {}, which cogspan lacks", word, *feature));
    if (!command && !added_.contains(word))
        throw InputError(
            fmt::format("cogspan has no command '{}'; `cogspan commands` lists those that it has", name));
    const bool needs_model = command && !command.command->is(trait::reads) &&
                             !find_command(word, driver_commands()) &&
                             word.find("-exp-window") == std::string::npos && !word.ends_with("-event-hook");
    Value result;
    if (!command)
        result = invoke(names.string(word), arguments);
    else if (needs_model && model_->name.empty())
        script_.complain({.message = word + " was ignored, since there is no model"});
    else
        result = script_.apply(command, arguments, remote);
    flush();
    return result;
}

// The model

void Session::require_idle(std::string_view command) const {
    if (simulation_.is_running() || script_.depth() > 1 || writing_)
        throw InputError(
            fmt::format("{} cannot be called during a run, or from within another command", command));
}

void Session::define_model(std::string name, std::function<void()> body) {
    if (!model_->name.empty())
        throw InputError(fmt::format("cogspan lacks several models at once, and {} is still defined; call "
                                     "clear-all before defining {}",
                                     model_->name, name));
    model_->name = std::move(name);
    body_ = std::move(body);
    start_stream();
    try {
        build(simulation_.now());
    } catch (...) {
        model_->name.clear();
        body_ = {};
        throw;
    }
}

void Session::delete_model() {
    model_->name.clear();
    body_ = {};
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

/// As in ACT-R, the random stream goes on.
void Session::build(Time start) {
    flush();
    const bool twists = simulation_.parameters().draws_as_act_r();
    simulation_.reset(simulation_.random(), start);
    recorded.clear();
    try {
        if (twists) set_parameter({":rng", "mt19937"});
        for (const ModuleDeclaration* extra : extras_) require_extra(*extra);
        if (body_) body_();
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

bool Session::has_command(std::string_view name) const {
    return added_.contains(name) || find(name) || is_listed(name, session_signals);
}

bool Session::add_command(const std::string& name, Value function) {
    return !has_command(name) && added_.emplace(name, simulation_.names().preserve(function)).second;
}

bool Session::remove_command(const std::string& name) {
    if (added_.erase(name) == 0) return false;
    monitors_.erase(name);
    for (const std::string& watched : collect(monitors_, [](const auto& entry) { return entry.first; }))
        remove_monitor(watched, name);
    return true;
}

bool Session::add_monitor(const std::string& watched, const std::string& monitor) {
    if (contains(monitors_[watched], monitor)) return false;
    monitors_[watched].push_back(monitor);
    return true;
}

bool Session::remove_monitor(const std::string& watched, const std::string& monitor) {
    const bool was_there = std::erase(monitors_[watched], monitor) != 0;
    if (monitors_[watched].empty()) monitors_.erase(watched);
    return was_there;
}

bool Session::has(Value callee) {
    if (callee.is_string() && added_.contains(lower_case(simulation_.names().string_text(callee))))
        return true;
    return files.has(callee) || (callee.is_name() && client_.has_function(callee));
}

Value Session::call_client(Value function, std::span<const Value> arguments) {
    flush();
    return client_.call(function, arguments);
}

Value Session::invoke(Value callee, std::span<const Value> arguments) {
    Names& names = simulation_.names();
    const std::string name = lower_case(names.display(callee));
    const auto added = callee.is_string() ? added_.find(name) : added_.end();
    if (added == added_.end())
        return files.has(callee) ? files.invoke(callee, arguments) : call_client(callee, arguments);
    const Value function = names.restore(added->second);
    if (!is_monitored(name)) return function ? call_client(function, arguments) : symbols::t;
    // As text, since the function or a monitor may reset the model.
    const std::string given = names.preserve(names.list(arguments));
    const std::string result = names.preserve(function ? call_client(function, arguments) : symbols::t);
    signal(name, names.items(names.restore(given)));
    return names.restore(result);
}

void Session::signal(std::string_view name, std::span<const Value> arguments) {
    const auto found = monitors_.find(name);
    if (found == monitors_.end()) return;
    Names& names = simulation_.names();
    const std::string given = names.preserve(names.list(arguments));
    for (const std::string& monitor : std::vector(found->second))
        if (has_command(monitor)) simulation_.call(names.string(monitor), names.items(names.restore(given)));
}

// Output

void Session::write(std::string_view channel, std::string_view text) {
    unwritten_.emplace_back(channel, std::string(text) + '\n');
    if (unwritten_.size() == 1) simulation_.defer([this] { flush(); });
}

void Session::flush() {
    if (writing_) return;
    const Temporarily writing(writing_, true);
    for (const RunWarning& warning : simulation_.take_warnings())
        if (simulation_.parameters().on(":model-warnings"))
            unwritten_.emplace_back("warning-trace", fmt::format("#|Warning: {} |#\n", warning.message));
    for (const auto& [channel, text] : std::exchange(unwritten_, {})) {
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
