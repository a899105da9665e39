#include "speech/speech.hpp"

#include "audio/audio.hpp"
#include "module_kit/declaring.hpp"
#include "module_kit/effector.hpp"

namespace cogspan {
namespace {

struct Utterance {
    bool aloud = true;
    Value text;

    int features_after(const Utterance* last) const {
        if (!last || last->aloud != aloud) return 3;
        return last->text == text ? 0 : 2;
    }

    void serialize(Archive& archive) {
        archive("aloud", aloud);
        archive("text", text);
        archive.require(text.is_string(), "a string is expected");
    }
};

class Speech final : public Effector<Utterance> {
public:
    explicit Speech(Simulation& owner)
        : Effector(owner, stage_time, stage_time), audio_(owner.module<Audio>()),
          speak_(owner.names().symbol("speak")), subvocalize_(owner.names().symbol("subvocalize")),
          string_(owner.names().symbol("string")), self_(owner.names().symbol("self")),
          internal_(owner.names().symbol("internal")), word_(owner.names().symbol("word")) {}

    void configure() override {
        inner_detect_delay_ = read_duration(simulation.parameters(), ":subvocalize-detect-delay");
    }

    /// Takes `cmd speak string "x"`, or `speak "x"` for short; and the same for subvocalize.
    bool request(const Request& request) override {
        const Value short_form = request[speak_] ? speak_ : request[subvocalize_] ? subvocalize_ : Value();
        stages.note(request, short_form);
        if (is_clear(request)) {
            request_clear();
            return true;
        }
        const Value command = request[symbols::cmd] ? request[symbols::cmd] : short_form;
        const bool known = command == speak_ || command == subvocalize_;
        const Value text = known ? request[request[symbols::cmd] ? string_ : command.symbol()] : Value();
        if (text.is_string())
            schedule(command == speak_ ? Kind::speak : Kind::subvocalize, 0, priority::normal, text);
        else
            simulation.warn("a +vocal> request was dropped because it had no string to speak or subvocalize");
        return text.is_string();
    }

    void handle(const Event& event) override {
        if (!event.argument.is_string()) return Effector::handle(event);
        const std::string_view text = simulation.names().string_text(event.argument);
        switch (const auto kind = event.as<Kind>()) {
        case Kind::speak:
        case Kind::subvocalize:
            trace(kind == Kind::speak ? "speak" : "subvocalize", text);
            if (!jammed("vocal")) prepare({kind == Kind::speak, event.argument});
            return;
        case Kind::voice: return schedule(Kind::output, 0, priority::normal, event.argument);
        case Kind::output:
            trace("output-speech", text, traced::Result());
            return simulation.respond({.kind = Response::Kind::speech, .text = std::string(text)});
        }
    }

private:
    enum class Kind : std::uint8_t { speak, subvocalize, voice, output };
    static constexpr float stage_time = 0.05F; ///< to prepare a feature, and to initiate

    Time perform(const Utterance& utterance) override {
        const Time start = duration_ms(initiation_time), length = audio_.articulation_time(utterance.text);
        const Time onset = simulation.now() + start;
        if (utterance.aloud) {
            audio_.add_word(utterance.text, self_, onset, length);
            schedule(Kind::voice, start, priority::normal, utterance.text);
        } else {
            audio_.add({.kind = word_,
                        .content = utterance.text,
                        .location = internal_,
                        .onset = onset,
                        .duration = length,
                        .detect_delay = inner_detect_delay_});
        }
        return start + length;
    }

    Audio& audio_;
    const Symbol speak_, subvocalize_, string_, self_, internal_, word_;
    Time inner_detect_delay_ = 0;
};

void check_vocal_request(const RequestOutline& outline, CompileContext& context) {
    Names& names = context.names();
    const Request& request = outline.request;
    if (request[symbols::cmd] || !(request[names.symbol("speak")] || request[names.symbol("subvocalize")]))
        check_command(outline, "vocal", {{"speak", {"string"}}, {"subvocalize", {"string"}}, {"clear"}},
                      context);
    for (const char* slot : {"string", "speak", "subvocalize"})
        if (const Value text = request[names.symbol(slot)];
            text && !text.is_string() && !is_variable(text, names))
            context.warning(outline.where,
                            "this +vocal> request will do nothing: what is said must be in double quotes");
}

} // namespace

const ModuleDeclaration& speech_module() {
    static const ModuleDeclaration declaration{
        .name = "speech",
        .buffers = {{.name = "vocal", .queries = stage_queries(), .check_request = check_vocal_request}},
        .parameters = {used_by(
            {"+vocal>"}, duration_parameter(":subvocalize-detect-delay", "0.3",
                                            "From the onset of inner speech until hearing can find it."))},
        .prelude = "(chunk-type speech-command (cmd \"speech command\"))\n" +
                   command_types("speech-command", {"speak string speak", "subvocalize string subvocalize"}),
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return std::make_unique<Speech>(simulation);
        },
        .adjustable = true,
    };
    return declaration;
}

} // namespace cogspan
