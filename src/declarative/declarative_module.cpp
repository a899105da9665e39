#include "declarative/retrieval.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

void check_retrieval(const RequestOutline& outline, CompileContext& context) {
    for (const SlotTest& test : outline.request.parameters) {
        const bool variable = context.names().print(test.value).starts_with('=');
        if (const auto fault = retrieval_parameter_fault(test, context.names()); fault && !variable)
            context.error(outline.where, *fault);
    }
}

std::vector<ParameterDeclaration> activation_parameters() {
    constexpr Range moderate{.low = -1e6, .high = 1e6};
    constexpr Range scale{.low = 0, .high = 1e6};
    const std::vector<std::string> retrieval = {"+retrieval>", "+blending>", ":declarative-stuffing"};
    const std::vector<std::string> finsts = {":recently-retrieved", "recently-retrieved"};
    return {
        used_by(retrieval, needs(":esc", duration_parameter(
                                             ":lf", "1", "Latency factor F, rounded to whole ms", {0, 1e6}))),
        used_by(retrieval, needs(":esc", number_parameter(":le", "1", {0, 1e6}, "Latency exponent f"))),
        used_by(retrieval, needs(":esc", number_parameter(":rt", "0", moderate, "Retrieval threshold"))),
        needs(":esc", number_parameter(":blc", "0", moderate, "Base-level constant")),
        needs(":esc", number_parameter(":bll", "nil", {.low = 0, .high = 5, .low_excluded = true},
                                       "Base-level decay d, usually 0.5; nil for no learning")),
        {.name = ":ol",
         .accepts = accepts::flag | accepts::integer,
         .initial = "t",
         .range = {.low = 1},
         .help = "Optimised learning: t approximates all references, nil none, and k all but the newest k",
         .needs = {":bll"}},
        used_by(retrieval,
                needs(":esc", number_parameter(":ans", "nil", scale,
                                               "Activation noise s, drawn afresh for each retrieval"))),
        needs(":esc", number_parameter(":pas", "nil", scale,
                                       "Permanent activation noise s, drawn once for each chunk")),
        needs(":esc", word_parameter(":association", "fan", {"fan"}, "The rule for spreading activation")),
        {.name = ":word-cues",
         .accepts = accepts::word | accepts::nil,
         .initial = "perceived",
         .choices = {"perceived", "all"},
         .help = "Which words are sources by what they say: those in the visual and aural buffers, or also "
                 "every string in any buffer. With nil, a word is a source only by its place and look",
         .needs = {":association=hebbian", ":association=attention-network"}},
        needs(":association=fan",
              number_parameter(":mas", "nil", moderate,
                               "Maximum associative strength S of the fan rule; nil for no spreading")),
        {.name = ":nsji",
         .accepts = accepts::flag | accepts::word,
         .choices = {"warn"},
         .help = "With t, the fan rule may give negative strengths; otherwise they become 0",
         .needs = {":mas"}},
        used_by(retrieval, needs(":esc", number_parameter(":mp", "nil", moderate,
                                                          "Mismatch penalty; nil for exact matching"))),
        needs(":mp", number_parameter(":ms", "0", moderate, "Similarity of a value to itself")),
        needs(":mp", number_parameter(":md", "-1", moderate,
                                      "Similarity of different values, unless set-similarities gives it")),
        duration_parameter(
            ":declarative-stuffing", "nil",
            "How often the most active chunk is put in the retrieval buffer unasked; nil for never",
            {0.001, 1e6}),
        used_by(finsts, whole_parameter(":declarative-num-finsts", "4", {.low = 1},
                                        "How many chunks can be marked as recently retrieved")),
        used_by(finsts,
                duration_parameter(":declarative-finst-span", "3", "How long such a mark lasts", positive)),
    };
}

ModuleDeclaration declare_declarative() {
    ModuleDeclaration module{
        .name = "declarative",
        .buffers = {{.name = "retrieval",
                     .implicitly_queried = false,
                     .request_parameters = {":recently-retrieved", ":mp-value", ":rt-value"},
                     .queries = {{"recently-retrieved", {"t", "nil"}}},
                     .check_request = check_retrieval,
                     .style = BufferStyle::retrieval}},
        .parameters = activation_parameters(),
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return std::make_unique<DeclarativeModule>(simulation);
        },
        .adjustable = true};
    constexpr unsigned several = accepts::additions;
    append(
        module.parameters,
        std::array{
            needs(":esc", hook_parameter(":bl-hook", "(chunk): a number replaces its base level")),
            needs(":association",
                  hook_parameter(":spreading-hook", "(chunk): a number replaces its spreading activation")),
            needs(":mas",
                  hook_parameter(":sji-hook", "(source, chunk): a number replaces the fan rule's strength")),
            needs(":mas", hook_parameter(
                              ":w-hook",
                              "(buffer, slot): a number replaces that source's weight under the fan rule")),
            needs(":mp",
                  hook_parameter(":sim-hook",
                                 "(requested value, chunk's value): a number replaces their similarity")),
            flag_parameter(":cache-sim-hook-results", "nil",
                           "Ask :sim-hook about each pair of values only once, even over resets"),
            needs(":mp", hook_parameter(":partial-matching-hook",
                                        "(chunk, the request's chunk-spec): a number replaces its mismatch")),
            needs(":esc", hook_parameter(":noise-hook", "(chunk): a number replaces its noise")),
            needs(":esc", hook_parameter(":activation-offsets",
                                         "(chunk): a number is added to its activation", several)),
            hook_parameter(":retrieval-request-hook", "(the request's chunk-spec): told of each retrieval",
                           several),
            hook_parameter(":retrieval-set-hook",
                           "(a list of the candidates, the best first): (chunk seconds) is retrieved, or a "
                           "number fails after that many seconds",
                           several),
            hook_parameter(":retrieved-chunk-hook", "(chunk, or nil): told of each retrieval's result",
                           several),
            hook_parameter(":chunk-add-hook",
                           "(chunk): told of each new chunk that a run or a driver adds to memory", several),
            hook_parameter(":chunk-merge-hook", "(chunk): told of each chunk that merges with one in memory",
                           several)});
    return module;
}

} // namespace

std::optional<std::string> retrieval_parameter_fault(const SlotTest& parameter, const Names& names) {
    const Value value = parameter.value;
    const std::string name = lower_case(names.text(parameter.slot));
    const auto unless = [&](bool sound, std::string_view allowed) {
        return sound ? std::nullopt
                     : std::optional(fmt::format("{} takes {}, not {}", name, allowed, names.print(value)));
    };
    if (name == ":mp-value") return unless(!value || value.is_number(), "a number or nil");
    if (name == ":rt-value") return unless(value.is_number(), "a number");
    return unless(!value || value == symbols::t || names.print(value) == "RESET", "t, nil or reset");
}

const ModuleDeclaration& declarative_module() {
    static const ModuleDeclaration declaration = declare_declarative();
    return declaration;
}

} // namespace cogspan
