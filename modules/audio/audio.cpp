#include "audio/audio.hpp"

#include "kernel/archive.hpp"
#include "kernel/simulation.hpp"
#include "module_kit/declaring.hpp"

namespace cogspan {
namespace {

constexpr Priority ending_priority = 9;
constexpr Time clearing_time = 50;

std::optional<Time> optional_duration(const Parameters& parameters, std::string_view name) {
    return parameters.optional_number(name) ? std::optional(read_duration(parameters, name)) : std::nullopt;
}

} // namespace

Audio::Words::Words(Names& names)
    : onset(names.symbol("onset")), offset(names.symbol("offset")), duration(names.symbol("duration")),
      pitch(names.symbol("pitch")), kind(names.symbol("kind")), location(names.symbol("location")),
      id(names.symbol("id")), content(names.symbol("content")), event(names.symbol("event")),
      sound(names.symbol("sound")), audio_event(names.symbol("audio-event")), tone(names.symbol("tone")),
      digit(names.symbol("digit")), word(names.symbol("word")), high(names.symbol("high")),
      middle(names.symbol("middle")), low(names.symbol("low")),
      set_default(names.symbol("set-audloc-default")), attended(names.symbol("attended")),
      finished(names.symbol("finished")), attended_parameter(names.symbol(":attended")),
      finished_parameter(names.symbol(":finished")) {}

Audio::Audio(Simulation& owner)
    : Module(owner), words_(owner.names()), timing_(owner.parameters()), location_search_(owner.names()),
      aural_(owner.buffer_id("aural")), aural_location_(owner.buffer_id("aural-location")),
      stages_(owner.names()), initial_search_{.parameters = {{words_.attended_parameter}}} {}

void Audio::configure() {
    const Parameters& parameters = simulation.parameters();
    timing_ = Timing(parameters);
    overstuff_ = parameters.on(":overstuff-aural-location");
    unstuff_ = parameters.on(":unstuff-aural-location");
    unstuff_delay_ = optional_duration(parameters, ":unstuff-aural-location");
}

void Audio::reset() {
    audicon_.clear();
    articulations_.clear();
    stages_.reset();
    default_search_.reset();
    searches_.clear();
    stuffed_ = symbols::nil;
    find_failed_ = attend_failed_ = false;
}

void Audio::Heard::serialize(Archive& archive) {
    archive("sound", sound);
    archive("name", name);
    archive("content_name", content_name);
    archive("attended", attended);
}

void Audio::serialize(Archive& archive) {
    archive("audicon", audicon_);
    archive("articulations", articulations_);
    archive("stages", stages_);
    archive("default_search", default_search_);
    archive("searches", searches_);
    archive("stuffed", stuffed_);
    archive("find_failed", find_failed_);
    archive("attend_failed", attend_failed_);
}

bool Audio::request(const Request& request) {
    if (request.buffer == aural_location_) {
        schedule(request[words_.set_default] ? Kind::set_default : Kind::find, 0, priority::normal,
                 searches_.add(request));
    } else if (is_clear(request)) {
        schedule(Kind::clear, 0);
    } else if (const Value event = request[words_.event]; event.is_name()) {
        schedule(Kind::attend, 0, priority::normal, event);
    } else {
        simulation.warn("a +aural> request was dropped because its slot 'event' did not name a sound");
        return false;
    }
    return true;
}

void Audio::handle(const Event& event) {
    switch (event.as<Kind>()) {
    case Kind::onset: return trace("new-sound");
    case Kind::detect: return stuff();
    case Kind::find:
        trace("find-sound");
        if (const Request* request = searches_.take(event.argument)) find_sound(*request, true);
        return;
    case Kind::find_failed:
        trace("find-sound-failure", {}, traced::Failure());
        find_failed_ = true;
        return simulation.fail_buffer(aural_location_, static_cast<bool>(event.argument));
    case Kind::set_default:
        trace("set-audloc-default");
        if (const Request* request = searches_.take(event.argument)) {
            set_default_search(*request);
            std::erase_if(default_search_->tests,
                          [&](const SlotTest& test) { return test.slot == words_.set_default; });
        }
        return;
    case Kind::ended: return schedule(Kind::show_end, 0, priority::max, event.argument);
    case Kind::show_end: return show_end(event.argument);
    case Kind::unstuff: return schedule(Kind::erase, 0);
    case Kind::erase: return simulation.erase_buffer(aural_location_);
    case Kind::attend: return attend(event.argument);
    case Kind::attend_failed:
        trace("attend-sound-failure", {}, traced::Failure());
        attend_failed_ = true;
        stages_.execution = false;
        return simulation.fail_buffer(aural_);
    case Kind::encoded:
        trace("audio-encoding-complete");
        stages_.execution = false;
        if (Heard* heard = find(event.argument)) heard->attended = true;
        return schedule(Kind::deliver, 0, priority::normal, event.argument);
    case Kind::deliver: return deliver(event.argument);
    case Kind::clear:
        trace("clear");
        stages_.preparation = true;
        find_failed_ = attend_failed_ = false;
        return schedule(Kind::cleared, clearing_time);
    case Kind::cleared: return stages_.finish_clearing();
    }
}

bool Audio::is_moot(const Event& event) const {
    if (event.as<Kind>() == Kind::ended) return !buffered() || event.argument != buffered()->name;
    return event.as<Kind>() == Kind::unstuff && !holds_stuffed() &&
           !(buffered() && event.argument == simulation.buffer(aural_location_).original);
}

ModuleState Audio::state(BufferId buffer) const {
    if (buffer == aural_location_) return {.error = find_failed_};
    return {.busy = stages_.busy(), .error = attend_failed_};
}

bool Audio::query(BufferId buffer, Symbol name, Value value) const {
    if (buffer == aural_) return stages_.query(name, value);
    const Heard* heard = buffered();
    return heard &&
           value == Value::boolean(name == words_.attended ? heard->attended
                                                           : simulation.now() >= heard->sound.offset());
}

Audio::Heard* Audio::find(Value name) {
    const auto found = std::ranges::find_if(audicon_, [&](const Heard& heard) { return name == heard.name; });
    return found == audicon_.end() ? nullptr : &*found;
}

const Audio::Heard* Audio::buffered() const {
    const Buffer& buffer = simulation.buffer(aural_location_);
    const auto found = std::ranges::find_if(
        audicon_, [&](const Heard& heard) { return buffer.chunk[words_.id] == heard.name; });
    return buffer.full() && found != audicon_.end() ? &*found : nullptr;
}

void Audio::forget_old(Value keep) {
    std::erase_if(audicon_, [&](const Heard& heard) {
        return heard.sound.offset() + timing_.decay < simulation.now() && keep != heard.name;
    });
}

/// How long a sound lasts is not known until it ends.
void Audio::describe(Heard& heard) const {
    const SoundEvent& sound = heard.sound;
    Chunk& chunk = heard.description;
    chunk.set(words_.onset, Value::integer(sound.onset));
    chunk.set(words_.location, sound.location);
    chunk.set(words_.kind, sound.kind);
    chunk.set(words_.id, heard.name);
    chunk.set(words_.pitch, sound.pitch ? sound.pitch : words_.middle);
    if (simulation.now() < sound.offset()) return;
    chunk.set(words_.offset, Value::integer(sound.offset()));
    chunk.set(words_.duration, Value::real(static_cast<float>(sound.duration) / 1000));
}

Audio::Heard* Audio::search(const Request& request) {
    forget_old();
    const auto agrees = [&](Symbol parameter, bool fact) {
        const SlotTest* test = request.parameter(parameter);
        return !test || test->value == Value::boolean(fact);
    };
    candidates_.clear();
    for (Heard& heard : audicon_) {
        const Time now = simulation.now();
        if (now < heard.sound.onset + heard.sound.detect_delay ||
            !agrees(words_.attended_parameter, heard.attended) ||
            !agrees(words_.finished_parameter, now >= heard.sound.offset()))
            continue;
        describe(heard);
        candidates_.push_back(&heard);
    }
    return pick(candidates_, simulation.random(), location_search_.narrow(candidates_, request.tests, true));
}

void Audio::find_sound(const Request& request, bool requested) {
    const Heard* heard = search(request);
    find_failed_ = false;
    if (!heard) return schedule(Kind::find_failed, 0, priority::normal, Value::boolean(requested));

    simulation.define_chunk(heard->name, heard->description);
    const Placement placement{.requested = requested, .original = heard->name};
    if (!requested && simulation.buffer(aural_location_).full())
        simulation.overwrite_buffer(aural_location_, heard->description, placement);
    else
        simulation.set_buffer(aural_location_, heard->description, placement);

    const Time left = heard->sound.offset() - simulation.now();
    if (left > 0) schedule_maintenance(Kind::ended, left, ending_priority, heard->name);
    if (requested) return;
    stuffed_ = heard->name;
    if (!unstuff_) return;
    cancel(Kind::unstuff);
    schedule_maintenance(Kind::unstuff, unstuff_delay_.value_or(left + timing_.decay), priority::min,
                         heard->name);
}

void Audio::stuff() {
    if (!simulation.buffer(aural_location_).full() || (overstuff_ && holds_stuffed()))
        find_sound(default_search_ ? *default_search_ : initial_search_, false);
}

/// Whether the buffer holds the sound that was last stuffed, and no production has changed it.
bool Audio::holds_stuffed() const {
    const Buffer& buffer = simulation.buffer(aural_location_);
    const std::optional<ChunkView> stuffed = simulation.find_chunk(stuffed_);
    return buffer.full() && !buffer.requested && stuffed &&
           std::ranges::equal(*stuffed, buffer.chunk.slots());
}

void Audio::show_end(Value name) {
    Heard* heard = find(name);
    if (!heard || heard != buffered()) return;
    describe(*heard);
    simulation.define_chunk(heard->name, heard->description);
    const Slot ending[] = {{words_.offset, (*heard)[words_.offset]},
                           {words_.duration, (*heard)[words_.duration]}};
    simulation.modify_buffer(aural_location_, ending);
}

void Audio::attend(Value event) {
    if (simulation.tracing()) trace("attend-sound", simulation.names().print(event));
    if (stages_.execution)
        return simulation.warn("a +aural> request was dropped because another sound was being attended; "
                               "query 'state free' of aural first");
    forget_old();
    attend_failed_ = false;
    stages_.execution = true;
    const std::optional<ChunkView> chunk = simulation.find_chunk(event);
    const Heard* heard = chunk ? find(slot_value(*chunk, words_.id)) : nullptr;
    if (!heard) return schedule(Kind::attend_failed, simulation.randomize(timing_.digit_recode));

    schedule(Kind::encoded, simulation.randomize(heard->sound.recode_delay), priority::normal, heard->name);
}

void Audio::deliver(Value name) {
    const Heard* heard = find(name);
    if (!heard) return simulation.warn("a sound decayed while it was being attended, so aural stays empty");
    const Chunk sound{
        {words_.kind, heard->sound.kind}, {words_.content, heard->sound.content}, {words_.event, name}};
    simulation.set_buffer(aural_, sound, {.original = heard->content_name});
}

} // namespace cogspan
