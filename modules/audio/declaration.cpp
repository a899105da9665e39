#include "audio/audio.hpp"
#include "kernel/simulation.hpp"
#include "module_kit/arguments.hpp"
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

/// The last argument says whether the onset is in milliseconds. Empty for now.
std::optional<Time> read_onset(Arguments& arguments, const std::optional<Form>& onset) {
    const bool in_ms = arguments.optional().has_value();
    arguments.finish();
    if (!onset) return {};
    return clock_ms(arguments.number(onset, non_negative) / (in_ms ? 1000 : 1));
}

SetupStep play_at(Sound sound, std::optional<Time> onset) {
    return [sound = std::move(sound), onset](Simulation& simulation) {
        simulation.module<Audio>().play(sound, onset.value_or(simulation.now()));
    };
}

SetupStep tone_command(const Form& form, CompileContext& context) {
    Arguments arguments(form, context);
    Sound sound{.kind = Sound::Kind::tone};
    sound.number = arguments.number(arguments.next("a frequency and a duration"), non_negative);
    sound.duration = arguments.duration(arguments.next("a frequency and a duration"));
    return play_at(sound, read_onset(arguments, arguments.optional()));
}

SetupStep digit_command(const Form& form, CompileContext& context) {
    Arguments arguments(form, context);
    Sound sound{.kind = Sound::Kind::digit};
    sound.number = arguments.number(arguments.next("a digit"), {});
    return play_at(sound, read_onset(arguments, arguments.optional()));
}

SetupStep word_command(const Form& form, CompileContext& context) {
    Arguments arguments(form, context);
    Sound sound{.kind = Sound::Kind::word};
    sound.word = arguments.string(arguments.next("a word"));
    const std::optional<Form> onset = arguments.optional();
    sound.location = arguments.word(arguments.optional(), sound.location);
    return play_at(sound, read_onset(arguments, onset));
}

SetupStep other_sound_command(const Form& form, CompileContext& context) {
    constexpr auto needs = "a content, a duration, a detection delay and a recoding delay";
    Arguments arguments(form, context);
    const std::optional<Form> content = arguments.next(needs);
    if (content && content->is_list())
        context.error(*content, "a sound's content is a name, a number or a string");
    SoundEvent sound{.content = content ? content->atom : Value(),
                     .duration = arguments.duration(arguments.next(needs)),
                     .detect_delay = arguments.duration(arguments.next(needs)),
                     .recode_delay = arguments.duration(arguments.next(needs))};
    const std::optional<Form> onset_form = arguments.optional();
    sound.location = context.names().symbol(arguments.word(arguments.optional(), "external"));
    sound.kind = context.names().symbol(arguments.word(arguments.optional(), "speech"));
    return [sound, onset = read_onset(arguments, onset_form)](Simulation& simulation) {
        SoundEvent timed = sound;
        timed.onset = onset.value_or(simulation.now());
        simulation.module<Audio>().add(timed);
    };
}

SetupStep articulation_command(const Form& form, CompileContext& context) {
    Arguments arguments(form, context);
    const Value text = context.names().string(arguments.string(arguments.next("a string and a time")));
    const Time time = arguments.duration(arguments.next("a string and a time"));
    arguments.finish();
    return [text, time](Simulation& simulation) {
        simulation.module<Audio>().set_articulation_time(text, time);
    };
}

SetupStep audloc_default_command(const Form& form, CompileContext& context) {
    return [search = context.read_request("aural-location", form.arguments())](Simulation& simulation) {
        simulation.module<Audio>().set_default_search(search);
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
        .commands = {{"new-tone-sound", "Plays a tone, now or at a time.", tone_command},
                     {"new-digit-sound", "Plays a spoken digit, now or at a time.", digit_command},
                     {"new-word-sound", "Plays a spoken word, now or at a time.", word_command},
                     {"new-other-sound", "Plays a sound with a content and delays of the model's choosing.",
                      other_sound_command},
                     {"register-articulation-time", "Sets how long a string takes to say.",
                      articulation_command},
                     {"set-audloc-default",
                      "Sets the search that fills aural-location when a sound is detected.",
                      audloc_default_command}},
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return std::make_unique<Audio>(simulation);
        },
    };
    return declaration;
}

} // namespace cogspan
