#pragma once

#include "kernel/module.hpp"
#include "module_kit/pending.hpp"
#include "module_kit/search.hpp"
#include "module_kit/stages.hpp"

namespace cogspan {

const ModuleDeclaration& audio_module();

/// A sound, as hearing needs to know it.
struct SoundEvent {
    Value kind;
    Value content;
    Value location;
    Time onset = 0;
    Time duration = 0;
    Time detect_delay = 0; ///< from the onset until it can be found
    Time recode_delay = 0; ///< from attending to it until its content is known
    Value pitch;           ///< `middle` unless given

    Time offset() const { return onset + duration; }
    void serialize(Archive& archive);
};

/// Hearing: `aural-location` finds that there is a sound, and `aural` attends to it to learn what it is.
class Audio final : public Module {
public:
    explicit Audio(Simulation& owner);

    void configure() override;
    void reset() override;
    void serialize(Archive& archive) override;
    bool request(const Request& request) override;
    void handle(const Event& event) override;
    bool is_moot(const Event& event) const override;
    ModuleState state(BufferId buffer) const override;
    bool query(BufferId buffer, Symbol name, Value value) const override;
    void sound_played(const Sound& sound) override;

    /// The onset may be in the future.
    void play(const Sound& sound, Time onset);
    /// Its chunk in `aural` is named after `stem`, or else SOUND.
    void add(const SoundEvent& sound, Symbol stem = symbols::nil);
    void add_word(Value text, Value location, Time onset, Time duration);
    /// How long the string takes to say.
    Time articulation_time(Value text) const;
    void set_articulation_time(Value text, Time time);
    /// Sets the search that fills an empty aural-location buffer when a sound is detected.
    void set_default_search(const Request& search) { default_search_ = search; }
    /// A line for each sound that can still be heard.
    std::string audicon_text() const;

private:
    enum class Kind : std::uint8_t {
        onset,
        detect,
        find,
        find_failed,
        set_default,
        ended,
        show_end,
        unstuff,
        erase,
        attend,
        attend_failed,
        encoded,
        deliver,
        clear,
        cleared
    };

    struct Words {
        explicit Words(Names& names);

        Symbol onset, offset, duration, pitch, kind, location, id, content, event, sound, audio_event;
        Symbol tone, digit, word, high, middle, low, set_default;
        Symbol attended, finished, attended_parameter, finished_parameter;
    };

    struct Timing {
        explicit Timing(const Parameters& parameters);

        Time tone_detect, tone_recode, digit_detect, digit_recode, decay, syllable;
        double syllable_characters;
    };

    /// An entry of the audicon.
    struct Heard {
        SoundEvent sound;
        Symbol name = symbols::nil;         ///< of its chunk in aural-location
        Symbol content_name = symbols::nil; ///< and in aural
        bool attended = false;
        Chunk description; ///< as of the last search

        Value operator[](Symbol slot) const { return description[slot]; }
        void serialize(Archive& archive);
    };

    struct Articulation {
        Value text;
        Time time = 0;

        void serialize(Archive& archive);
    };

    void forget_old(Value keep = {});
    void describe(Heard& heard) const;
    Heard* search(const Request& request);
    void find_sound(const Request& request, bool requested);
    void stuff();
    bool holds_stuffed() const;
    void show_end(Value name);
    void attend(Value event);
    void deliver(Value name);
    Heard* find(Value name);
    const Heard* buffered() const;

    const Words words_;
    Timing timing_;
    const LocationSearch location_search_;
    const BufferId aural_, aural_location_;
    bool overstuff_ = false, unstuff_ = false;
    std::optional<Time> unstuff_delay_; ///< empty to wait until the sound has decayed

    std::vector<Heard> audicon_;
    std::vector<Articulation> articulations_;
    Stages stages_;
    std::optional<Request> default_search_; ///< empty for initial_search_
    Request initial_search_;
    Pending<Request> searches_;

    Symbol stuffed_ = symbols::nil;
    bool find_failed_ = false, attend_failed_ = false;

    // Scratch
    std::vector<Heard*> candidates_;
};

} // namespace cogspan
