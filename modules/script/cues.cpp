#include "script/cues.hpp"

#include "procedural/procedural.hpp"
#include "script/script.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

namespace cogspan {
namespace {

std::int64_t event_number(Value id) {
    return id.is_integer() ? static_cast<std::int64_t>(id.number())
                           : std::numeric_limits<std::int64_t>::min();
}

} // namespace

/// The one that will wake conflict resolution, if that is waiting.
const Event* Cues::awaited_event() const {
    const auto pending = simulation_.pending_events();
    const auto next =
        std::find_if(pending.rbegin(), pending.rend(), [](const Event& event) { return !event.maintenance; });
    return simulation_.is_waiting() && next != pending.rend() ? &*next : nullptr;
}

Value Cues::add(Cue cue) {
    if (!simulation_.is_setting_up()) simulation_.forbid_saving("a scheduled command");
    // In ACT-R, conflict resolution is in the queue by now, and so goes before this.
    if (const Event* awaited = awaited_event(); awaited != nullptr && awaited->time == cue.time &&
                                                cue.priority == priority::min && cue.ends_wait == 0)
        cue.follows_wait = simulation_.waits();
    const Value id = Value::integer(count_);
    script_.add_cue(id, cue.time - simulation_.now(), cue.priority, cue.maintenance);
    cues_.emplace(count_++, std::move(cue));
    return id;
}

bool Cues::remove(Value id) {
    simulation_.forbid_saving("delete-event");
    const auto is_its = [&](const Event& event) {
        return event.module == script_.id() && event.argument == id;
    };
    // In ACT-R, conflict resolution that was waiting for this event stays at its time, unless another comes
    // first.
    if (const Event* awaited = awaited_event(); awaited != nullptr && is_its(*awaited))
        add({.time = awaited->time,
             .priority = priority::min,
             .maintenance = true,
             .ends_wait = simulation_.waits()});
    simulation_.cancel_events(is_its);
    return cues_.erase(event_number(id)) != 0;
}

const Cue* Cues::find(Value id) const {
    const auto found = cues_.find(event_number(id));
    return found != cues_.end() ? &found->second : nullptr;
}

std::string Cues::describe(const Cue& cue) const {
    if (cue.breaks) return "BREAK-EVENT " + cue.details;
    if (!cue.details.empty()) return cue.details;
    Names& names = simulation_.names();
    std::string text = names.display(names.restore(cue.action));
    for (const Value argument : names.items(names.restore(cue.arguments)))
        text += ' ' + names.display(argument);
    return text;
}

bool Cues::is_moot(Value id) const {
    const Cue* cue = find(id);
    return cue != nullptr && cue->ends_wait != 0 &&
           !(simulation_.is_waiting() && cue->ends_wait == simulation_.waits());
}

void Cues::run(Value id) {
    if (find(id) == nullptr) return;
    if (const std::uint64_t wait = std::exchange(cues_.at(event_number(id)).follows_wait, 0);
        wait != 0 && wait == simulation_.waits())
        return script_.add_cue(id, 0, priority::min, find(id)->maintenance);
    const Cue cue = *find(id); // its action may delete it
    if (cue.ends_wait != 0) return simulation_.module<Procedural>().try_again();
    Names& names = simulation_.names();
    const Value precondition = names.restore(cue.precondition);
    if (!precondition || simulation_.call(precondition, names.items(names.restore(cue.arguments)))) {
        perform(cue);
        if (tracing_.connected()) call_hooks(id);
    }
    if (cue.period == 0) cues_.erase(event_number(id));
    if (find(id) == nullptr) return;
    cues_.at(event_number(id)).time = simulation_.now() + cue.period;
    script_.add_cue(id, cue.period, cue.priority, cue.maintenance);
}

void Cues::perform(const Cue& cue) {
    Names& names = simulation_.names();
    const Value action = names.restore(cue.action);
    if (simulation_.tracing()) {
        const std::string text = describe(cue);
        const std::size_t space = std::min(text.find(' '), text.size());
        simulation_.trace(cue.module, lower_case(text.substr(0, space)),
                          text.substr(std::min(space + 1, text.size())), traced::Cued{cue.detail});
    }
    if (cue.breaks) simulation_.stop();
    try {
        if (action) simulation_.call(action, names.items(names.restore(cue.arguments)));
    } catch (const InputError& error) {
        if (cue.offset == nowhere || error.diagnostics().size() != 1 || error.diagnostics().front().line != 0)
            throw;
        throw InputError(locate(simulation_.model().source, cue.offset, error.diagnostics().front().message));
    }
}

void Cues::reset() {
    cues_.clear();
    count_ = script_.driven ? 1 : 0; // in Python, an id of 0 would look like a failure

    if (!script_.driven) clear_hooks();
}

Value Cues::add_hook(Value callee) {
    const std::string preserved = simulation_.names().preserve(callee);
    if (contains(hooks_, preserved)) return {};
    if (!tracing_.connected())
        tracing_ =
            simulation_.signals().traced.connect([this](const TraceEvent& event) { note_event(event); });
    hooks_.push_back(preserved);
    return Value::integer(std::ssize(hooks_) - 1);
}

Value Cues::remove_hook(Value id) {
    const std::int64_t index = event_number(id);
    if (index < 0 || index >= std::ssize(hooks_) || hooks_[index].empty()) return {};
    const Value callee = simulation_.names().restore(std::exchange(hooks_[index], {}));
    if (std::ranges::all_of(hooks_, &std::string::empty)) tracing_.disconnect();
    return callee;
}

void Cues::clear_hooks() {
    if (hooks_.empty()) return;
    hooks_.clear();
    tracing_.disconnect();
}

/// The modules' events are known to hooks by their lines of the trace.
void Cues::note_event(const TraceEvent& event) {
    if (!simulation_.is_running() || event.module == "------" || event.as<traced::Output>() ||
        event.as<traced::Cued>())
        return;
    Names& names = simulation_.names();
    const std::string detail(event.detail), action = upper_case(event.event);
    std::vector<Value> words;
    for (const std::string& word : split(detail, ' '))
        if (!word.empty()) words.push_back(read_atom(word, names));
    const Value id = Value::integer(--traced_count_);
    cues_[traced_count_] = {.time = event.time,
                            .action = action,
                            .arguments = names.preserve(names.list(words)),
                            .module = std::string(event.module),
                            .details = detail.empty() ? action : action + ' ' + detail};
    simulation_.defer([this, id] {
        call_hooks(id);
        cues_.erase(event_number(id));
    });
}

void Cues::call_hooks(Value id) {
    for (std::size_t i = hooks_.size(); i-- > 0;)
        if (i < hooks_.size() && !hooks_[i].empty())
            simulation_.call(simulation_.names().restore(hooks_[i]), {&id, 1});
}

} // namespace cogspan
