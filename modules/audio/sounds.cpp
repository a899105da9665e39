// How each kind of sound enters the audicon.

#include "audio/audio.hpp"
#include "kernel/archive.hpp"
#include "kernel/simulation.hpp"
#include "module_kit/declaring.hpp"
#include "support/text.hpp"
#include <fmt/format.h>

namespace cogspan {
namespace {

constexpr double low_pitch = 900, high_pitch = 1500; // Hz
constexpr std::size_t crowded = 64;                  ///< sounds in the audicon
constexpr Time word_ending = 150;                    ///< a word can be recognised this long before it ends

Value sound_number(double number) {
    const bool whole = number == std::trunc(number) && std::abs(number) <= Value::largest_integer;
    return whole ? Value::integer(static_cast<std::int64_t>(number))
                 : Value::real(static_cast<float>(std::clamp(number, -3e38, 3e38)));
}

} // namespace

void SoundEvent::serialize(Archive& archive) {
    archive("kind", kind);
    archive("content", content);
    archive("location", location);
    archive("onset", onset);
    archive("duration", duration);
    archive("detect_delay", detect_delay);
    archive("recode_delay", recode_delay);
    archive("pitch", pitch);
    archive.require(duration >= 0 && detect_delay >= 0 && recode_delay >= 0, "a sound's time is negative");
}

Audio::Timing::Timing(const Parameters& parameters)
    : tone_detect(read_duration(parameters, ":tone-detect-delay")),
      tone_recode(read_duration(parameters, ":tone-recode-delay")),
      digit_detect(read_duration(parameters, ":digit-detect-delay")),
      digit_recode(read_duration(parameters, ":digit-recode-delay")),
      decay(read_duration(parameters, ":sound-decay-time")),
      syllable(read_duration(parameters, ":syllable-rate")),
      syllable_characters(parameters.number(":char-per-syllable")) {}

void Audio::sound_played(const Sound& sound) { play(sound, simulation.now()); }

void Audio::play(const Sound& sound, Time onset) {
    const Symbol location = simulation.names().symbol(sound.location);
    if (sound.kind == Sound::Kind::word) {
        const Value text = simulation.names().string(sound.word);
        return add_word(text, location, onset, sound.duration.value_or(articulation_time(text)));
    }
    const bool tone = sound.kind == Sound::Kind::tone;
    // ACT-R draws a duration for a digit, and then does not use it.
    if (!tone && simulation.random().follows_act_r()) simulation.randomize(1);
    SoundEvent event{.kind = tone ? words_.tone : words_.digit,
                     .content = sound_number(sound.number),
                     .location = location,
                     .onset = onset,
                     .duration = sound.duration.value_or(0),
                     .detect_delay = simulation.randomize(tone ? timing_.tone_detect : timing_.digit_detect),
                     .recode_delay = tone ? timing_.tone_recode : timing_.digit_recode};
    if (tone && sound.number > high_pitch) event.pitch = words_.high;
    if (tone && sound.number < low_pitch) event.pitch = words_.low;
    add(event, event.kind.symbol());
}

void Audio::add_word(Value text, Value location, Time onset, Time duration) {
    add({.kind = words_.word,
         .content = text,
         .location = location,
         .onset = onset,
         .duration = duration,
         .detect_delay = simulation.randomize(timing_.digit_detect),
         .recode_delay =
             std::max<Time>(std::llrint(static_cast<double>(duration) / 2), duration - word_ending)},
        words_.word);
}

void Audio::add(const SoundEvent& sound, Symbol stem) {
    // ACT-R forgets only when it searches. A model that speaks and never listens must forget too.
    if (!stages_.execution && audicon_.size() >= crowded)
        forget_old(simulation.buffer(aural_location_).chunk[words_.id]);
    audicon_.push_back(
        {.sound = sound,
         .name = simulation.names().generate(words_.audio_event),
         .content_name = simulation.names().generate(stem == symbols::nil ? words_.sound : stem)});
    const Time wait = sound.onset - simulation.now();
    schedule(Kind::detect, std::max<Time>(wait + sound.detect_delay, 0));
    schedule(Kind::onset, std::max<Time>(wait, 0));
}

std::string Audio::audicon_text() const {
    const Names& names = simulation.names();
    constexpr std::string_view row = "{:<14} {:<4} {:<8} {:<14} {:<10} {:>8} {:>8}\n";
    std::string text =
        fmt::format(row, "Sound event", "Att", "Kind", "Content", "Location", "Onset", "Offset");
    for (const Heard& heard : audicon_)
        if (const SoundEvent& sound = heard.sound; sound.offset() + timing_.decay >= simulation.now())
            text += fmt::format(row, names.text(heard.name), heard.attended ? "T" : "NIL",
                                names.print(sound.kind), names.print(sound.content),
                                names.print(sound.location), sound.onset, sound.offset());
    return text;
}

Time Audio::articulation_time(Value text) const {
    if (const auto set = std::ranges::find(articulations_, text, &Articulation::text);
        set != articulations_.end())
        return set->time;
    const auto characters = static_cast<double>(character_count(simulation.names().string_text(text)));
    const double time = static_cast<double>(timing_.syllable) * characters / timing_.syllable_characters;
    return std::max<Time>(timing_.syllable, std::llrint(std::min(time, limits::seconds * 1000)));
}

void Audio::set_articulation_time(Value text, Time time) {
    std::erase_if(articulations_, [&](const Articulation& each) { return each.text == text; });
    articulations_.push_back({text, time});
}

void Audio::Articulation::serialize(Archive& archive) {
    archive("text", text);
    archive("time", time);
    archive.require(time >= 0, "a time is negative");
}

} // namespace cogspan
