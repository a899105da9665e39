// What a simulation saves, and how it checks what it loads.
#include "kernel/archive.hpp"
#include "kernel/simulation.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace cogspan {
namespace {

/// Modules are saved by name, since their numbers depend on the catalogue.
struct SavedEvent {
    Event event;
    std::string module;

    void serialize(Archive& archive) {
        archive("time", event.time);
        archive("priority", event.priority);
        archive("module", module);
        archive("kind", event.kind);
        archive("maintenance", event.maintenance);
        archive("argument", event.argument);
    }
};

} // namespace

bool Archive::has_buffer(BufferId id) const { return has_module(model_.buffers[id].module); }

void Archive::buffer(std::string_view key, BufferId& field, std::optional<BufferId> none) {
    std::string name = loading() || field == none ? "" : model_.buffers[field].name();
    (*this)(key, name);
    if (!loading()) return;
    const std::optional<BufferId> id = name.empty() ? none : model_.find_buffer(name);
    require(id.has_value(), fmt::format("there is no buffer called '{}'", name));
    field = id.value_or(0);
}

void Simulation::serialize(Archive& archive) {
    if (running_) throw InputError("a simulation cannot be saved or loaded while it runs");
    require_whole();
    if (!archive.loading() && !host_calls_.empty())
        throw InputError(
            "a simulation cannot be saved while a call to the host program is scheduled; run past it first");
    if (!archive.loading() && !unsaveable_.empty())
        throw InputError(
            fmt::format("a saved state cannot hold what {} has done since the reset", unsaveable_));
    archive("time", now_);
    archive.require(now_ >= 0 && now_ <= clock_ms(limits::seconds), "the time is out of range");
    archive("random", random_);
    archive("names", names_);
    archive("screen", screen_);
    archive.modules_ = saved_modules(archive);
    serialize_chunks(archive);
    archive.section("modules", [&] {
        for (std::size_t id = 0; id < modules_.size(); ++id)
            if (archive.has_module(id)) archive(model_->catalogue[id]->name, *modules_[id]);
    });
    serialize_events(archive);
}

/// A module that the state lacks is newer than it, and starts afresh. But one that a parameter's word
/// chooses, as :association does, would have taken part in the saved run.
std::vector<bool> Simulation::saved_modules(Archive& archive) const {
    std::vector<std::string> names;
    for (std::size_t id = 0; id < modules_.size(); ++id)
        if (modules_[id]) names.push_back(model_->catalogue[id]->name);
    archive("active", names);

    std::vector<bool> saved;
    for (const ModuleDeclaration* module : model_->catalogue) {
        const bool is_saved = std::erase(names, module->name) != 0,
                   is_at_work = modules_[saved.size()] != nullptr;
        for (const auto& [parameter, word] : module->choices)
            archive.require(
                is_saved ? is_at_work : !is_at_work || parameters().text(parameter) != word,
                fmt::format("it was saved with other modules at work; use the same {}", parameter));
        if (is_saved && !is_at_work) names.push_back(module->name);
        saved.push_back(is_saved);
    }
    archive.require(names.empty(), fmt::format("it holds the state of {}, which is not at work here",
                                               fmt::join(names, " and ")));
    return saved;
}

void Simulation::serialize_chunks(Archive& archive) {
    archive.section("buffers", [&] {
        for (std::size_t id = 0; id < buffers_.size(); ++id) {
            if (!archive.has_buffer(id)) continue;
            Buffer& buffer = buffers_[id];
            archive(model_->buffers[id].name(), buffer);
            const Symbol reused = buffer_info(id).reused_name;
            archive.require(!buffer.full() || buffer.name == reused ||
                                buffer.name == model_->buffers[id].early_name ||
                                (reused == symbols::nil && Value(buffer.name).key() >= first_own_symbol_),
                            "a buffer's chunk is wrongly named");
        }
    });
    archive.section("globals", [&] {
        for (std::size_t i = 0; i < globals_.size(); ++i) {
            const Global& global = model_->globals[i];
            // One that the run never changed is left to the model.
            std::optional<Value> changed;
            if (!globals_[i].identical(global.initial)) changed = globals_[i];
            archive(names_.text(global.name), changed);
            if (!changed || !archive.loading()) continue;
            if (!global.from_setting)
                globals_[i] = *changed;
            else if (!changed->identical(global.initial))
                warn(fmt::format("{} starts from its setting, {}, in place of the saved run's {}",
                                 lower_case(names_.text(global.name)), names_.print(global.initial),
                                 names_.print(*changed)));
        }
    });

    std::map<Symbol, Chunk> defined;
    for (const auto& [name, chunk] : defined_.entries()) defined[name] = chunk;
    archive("defined", defined);
    if (archive.loading()) {
        defined_.clear();
        for (const auto& [name, chunk] : defined) defined_.define(name, chunk);
    }

    std::map<Symbol, Symbol> aliases;
    for (std::size_t i = 0; i < aliases_.size(); ++i)
        if (aliases_[i] != symbols::nil)
            aliases[Symbol{static_cast<std::uint32_t>(first_own_symbol_ + i)}] = aliases_[i];
    archive("aliases", aliases);
    for (const auto& [alias, name] : aliases) {
        archive.require(Value(alias).key() >= first_own_symbol_,
                        "a name from the model's file cannot be an alias");
        set_alias(alias, name);
    }
}

void Simulation::serialize_events(Archive& archive) {
    const auto save = [&](const Event& event) {
        return SavedEvent{event, model_->catalogue[event.module]->name};
    };
    const auto restore = [&](SavedEvent saved) {
        const auto declaration = std::ranges::find(model_->catalogue, saved.module, &ModuleDeclaration::name);
        saved.event.module = declaration - model_->catalogue.begin();
        archive.require(declaration != model_->catalogue.end() && modules_[saved.event.module],
                        fmt::format("an event belongs to the unknown module '{}'", saved.module));
        return saved.event;
    };

    std::vector<SavedEvent> events;
    if (!archive.loading())
        for (auto at = scheduler_.pending().rbegin(); at != scheduler_.pending().rend(); ++at)
            events.push_back(save(*at));
    std::optional<SavedEvent> waiting;
    if (after_change_) waiting = save(*after_change_);
    archive("events", events);
    archive("waiting", waiting);
    if (!archive.loading()) return;

    // What a newer module scheduled at the reset counts from now.
    for (auto at = scheduler_.pending().rbegin(); at != scheduler_.pending().rend(); ++at) {
        if (at->module == host || archive.has_module(at->module)) continue;
        events.push_back(save(*at));
        events.back().event.time += now_;
    }
    scheduler_.clear();
    host_calls_.clear();
    for (const SavedEvent& saved : events) {
        archive.require(saved.event.time >= now_, "an event lies in the past");
        scheduler_.add(restore(saved));
    }
    after_change_ = waiting ? std::optional(restore(*waiting)) : std::nullopt;
}

} // namespace cogspan
