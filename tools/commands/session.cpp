// A session's model, and its output.
#include "commands/session.hpp"

#include "declarative/retrieval.hpp"
#include "language/compile.hpp"
#include "script/commands.hpp"
#include "script/trace_text.hpp"
#include "support/temporarily.hpp"

#include <fmt/format.h>

#include <random>

namespace cogspan {
namespace {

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
