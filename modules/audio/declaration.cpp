#include "audio/audio.hpp"
#include "kernel/simulation.hpp"

#include "module_kit/declaring.hpp"

namespace cogspan {
namespace {

std::string audio_prelude() {
    return R"((chunk-type audio-event onset offset duration pitch kind location id)
              (chunk-type (set-audloc-default (:include audio-event)) (set-audloc-default t))
              (chunk-type sound kind content event))" +
           constant_chunks("name",
                           {"digit", "speech", "tone", "word", "sound", "high", "middle", "low", "internal",
                            "external", "self", "lowest", "highest", "find-sound", "set-audloc-default"});
}

void check_aural_request(const RequestOutline& outline, CompileContext& context) {
    const Request& request = outline.request;
    if (!is_clear(request) && !is_open_ended(request, context.names()) &&
        !request[context.names().symbol("event")])
        context.warning(outline.where, "this +aural> request will do nothing: it needs the slot 'event'");
}

Time onset_of(const Call& call) {
    return call["onset"].is_nil() ? call.simulation.now() : call.time(call["onset"]);
}

Time seconds_of(const Call& call, std::string_view parameter) {
    return duration_ms(static_cast<float>(call.number(call[parameter], non_negative)));
}

Value play(const Call& call, const Sound& sound) {
    call.simulation.module<Audio>().play(sound, onset_of(call));
    return symbols::t;
}

Value new_tone(Call& call) {
    const double frequency = call.number(call["frequency"], non_negative);
    const Time duration = seconds_of(call, "duration");
    return play(call, {.kind = Sound::Kind::tone, .number = frequency, .duration = duration});
}

Value new_digit(Call& call) {
    const double digit = call.number(call["digit"]);
    return play(call, {.kind = Sound::Kind::digit, .number = digit});
}

Value new_word(Call& call) {
    Sound sound{.kind = Sound::Kind::word};
    sound.word = call.text(call["word"]);
    sound.location = call.word(call["location"], sound.location);
    return play(call, sound);
}

Value new_other_sound(Call& call) {
    SoundEvent sound{.content = pack(call["content"], call.names)};
    sound.kind = call.names.symbol(call.word(call["kind"], "speech"));
    sound.location = call.names.symbol(call.word(call["location"], "external"));
    sound.onset = onset_of(call);
    sound.duration = seconds_of(call, "duration");
    sound.detect_delay = seconds_of(call, "delay");
    sound.recode_delay = seconds_of(call, "recode");
    if (!call.rest.empty()) call.lack(call.rest.front(), "cogspan lacks further features of a sound");
    call.simulation.module<Audio>().add(sound);
    return symbols::t;
}

Value register_articulation(Call& call) {
    call.simulation.module<Audio>().set_articulation_time(call.names.string(call.text(call["text"])),
                                                          seconds_of(call, "seconds"));
    return call["seconds"].atom;
}

Value get_articulation(Call& call) {
    const Time time =
        call.simulation.module<Audio>().articulation_time(call.names.string(call.text(call["text"])));
    return Value::real(static_cast<float>(to_seconds(time)));
}

Value set_audloc_default(Call& call) {
    call.simulation.module<Audio>().set_default_search(call.request("aural-location", call.rest));
    return symbols::t;
}

Value printed_audicon(Call& call) {
    return call.names.string(call.simulation.module<Audio>().audicon_text());
}

Value print_audicon(Call& call) {
    call.print(call.simulation.module<Audio>().audicon_text());
    return {};
}

std::vector<CommandDeclaration> audio_commands() {
    return {
        {"new-tone-sound frequency duration &optional onset time-in-ms", 0, new_tone,
         "Plays a tone, now or at a time"},
        {"new-digit-sound digit &optional onset time-in-ms", 0, new_digit, "Plays a spoken digit"},
        {"new-word-sound $word &optional onset location time-in-ms", 0, new_word, "Plays a spoken word"},
        {"new-other-sound content duration delay recode &optional onset location kind time-in-ms &rest "
         "features",
         0, new_other_sound, "Plays a sound with a content and delays of your choosing"},
        {"register-articulation-time $text seconds", 0, register_articulation,
         "Sets how long a string takes to say"},
        {"get-articulation-time $text", trait::reads, get_articulation, "How long a string takes to say"},
        {"set-audloc-default &rest search", trait::macro | trait::builds, set_audloc_default,
         "Sets the search that fills aural-location when a sound is detected"},
        {"print-audicon", trait::reads, print_audicon, "Prints the sounds that can be heard"},
        {"printed-audicon", trait::reads | trait::plain_text, printed_audicon, "The same, as a string"},
    };
}

std::vector<BufferDeclaration> audio_buffers() {
    BufferDeclaration location{.name = "aural-location",
                               .reuses_name = false,
                               .request_parameters = {":attended", ":finished"},
                               .queries = {{"attended", {"t", "nil"}}, {"finished", {"t", "nil"}}},
                               .style = BufferStyle::perceptual};
    BufferDeclaration aural{.name = "aural",
                            .queries = stage_queries(),
                            .check_request = check_aural_request,
                            .word_slot = "content",
                            .style = BufferStyle::perceptual};
    std::erase_if(aural.queries, [](const QueryDeclaration& query) { return query.name == "last-command"; });
    return {location, aural};
}

std::vector<ParameterDeclaration> audio_parameters() {
    return {
        duration_parameter(":tone-detect-delay", "0.05", "From a tone's onset until it can be found."),
        used_by({"+aural>"},
                duration_parameter(":tone-recode-delay", "0.285", "The time to attend to a tone.")),
        duration_parameter(":digit-detect-delay", "0.3",
                           "From the onset of a digit or a word until it can be found."),
        used_by({"+aural>"},
                duration_parameter(":digit-recode-delay", "0.5",
                                   "The time to attend to a digit, or to find that a sound has gone.")),
        duration_parameter(":sound-decay-time", "3",
                           "For how long after its end a sound can still be found and attended."),
        duration_parameter(":syllable-rate", "0.15", "The time that a syllable takes, said or heard."),
        number_parameter(":char-per-syllable", "3", positive, "How many characters make a syllable."),
        {.name = ":unstuff-aural-location",
         .accepts = accepts::flag | accepts::number,
         .range = non_negative,
         .unit = "s",
         .help = "After how long an unused, stuffed sound is erased; t for when it decays, nil for never."},
        flag_parameter(":overstuff-aural-location", "nil",
                       "Whether stuffing may replace a sound that was stuffed earlier."),
    };
}

} // namespace

const ModuleDeclaration& audio_module() {
    static const ModuleDeclaration declaration{
        .name = "audio",
        .buffers = audio_buffers(),
        .parameters = audio_parameters(),
        .prelude = audio_prelude(),
        .commands = audio_commands(),
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return std::make_unique<Audio>(simulation);
        },
        .adjustable = true,
    };
    return declaration;
}

} // namespace cogspan
