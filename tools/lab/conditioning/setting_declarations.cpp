#include "lab/conditioning/settings.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

constexpr Range share{0, 1};
constexpr Range rate{0, 1, true};
constexpr Range modest{0, 1000};
constexpr unsigned trial_learners = learners::rescorla_wagner | learners::pearce;

SettingDeclaration number(std::string name, double initial, Range range, std::string help,
                          unsigned heeded_by = learners::network) {
    return {{.name = std::move(name),
             .initial = fmt::format("{}", initial),
             .range = range,
             .help = std::move(help)},
            heeded_by};
}

SettingDeclaration whole(std::string name, int initial, Range range, std::string help) {
    SettingDeclaration setting = number(std::move(name), initial, range, std::move(help));
    setting.parameter.accepts = accepts::integer;
    return setting;
}

SettingDeclaration word(std::string name, std::string initial, std::vector<std::string> choices,
                        std::string help, unsigned heeded_by = learners::network) {
    return {{.name = std::move(name),
             .accepts = accepts::word,
             .initial = std::move(initial),
             .choices = std::move(choices),
             .help = std::move(help)},
            heeded_by};
}

SettingDeclaration structural(SettingDeclaration setting) {
    setting.scope = SettingScope::group;
    return setting;
}

SettingDeclaration policy(std::string name, const std::vector<std::string>& choices, std::string help) {
    SettingDeclaration setting =
        word(std::move(name), choices.front(), choices, std::move(help), learners::network | trial_learners);
    setting.scope = SettingScope::design;
    return setting;
}

/// Its default follows from another setting, as settings.cpp works out.
SettingDeclaration derived(std::string name, std::string rule, Range range, std::string help,
                           unsigned heeded_by = learners::network) {
    SettingDeclaration setting = number(std::move(name), 0, range, std::move(help), heeded_by);
    setting.parameter.initial = std::move(rule);
    return setting;
}

} // namespace

std::span<const SettingDeclaration> conditioning_settings() {
    constexpr NetworkRates paper;
    constexpr Range start{0, limits::trial_moments};
    constexpr Range end{1, limits::trial_moments};
    constexpr Range size{1, limits::conditioning_elements};
    static const SettingDeclaration settings[] = {
        number("cs.intensity", 1, modest, "a stimulus's strongest input; it also scales its salience",
               learners::network | trial_learners),
        structural(word("cs.modality", "none", {}, "stimuli of one modality inhibit one another")),
        whole("cs.onset", 20, start, "the moment at which a stimulus comes on"),
        whole("cs.offset", 50, end, "the moment at which it goes off"),
        number("us.intensity", 2, modest, "the US's strongest input; it also gives lambda its default",
               learners::network | trial_learners),
        whole("us.onset", 50, start, "the moment at which the US comes on"),
        whole("us.offset", 60, end, "the moment at which it goes off"),
        number("context.intensity", 0.5, modest, "the context's strongest input, all through every trial"),
        whole("moments", 150, end, "the length of a trial"),

        structural(whole("elements", 20, size, "of each stimulus, the US and the context")),
        structural(number("connection_probability", 0.5, share, "that one element has a link to another")),
        structural(word("within_links", "on", {"on", "off"}, "links between the elements of one stimulus")),
        word("attention", "on", {"on", "off"}, "off holds every attention unit at 0"),
        derived("w", "1.6/elements", modest, "how strongly attention units suppress one another"),
        number("k_a", paper.k_a, modest, "how strongly attention suppresses inhibition"),
        number("d", paper.d, {1e-9, 1000}, "the constant in every normaliser"),
        number("delta_rise", paper.rise, rate, "how fast a unit rises to its potential"),
        number("delta_fall", paper.fall, rate, "how fast it falls"),
        number("beta_e", paper.beta_e, modest, "learning from a rise in the target's excitation"),
        number("beta_i", paper.beta_i, modest, "unlearning from a rise in its inhibition"),
        number("k_alpha", paper.k_alpha, rate, "how fast associability follows excitation"),
        number("k_v", paper.k_v, rate, "how fast a link's velocity follows its drive"),

        number("cs.alpha", 0.5, share, "a stimulus's salience at intensity 1", trial_learners),
        number("context.alpha", 0, share, "the context's salience", trial_learners),
        number("beta", 0.3, share, "the learning rate", trial_learners),
        derived("beta_minus", "beta", share, "the learning rate on trials without the US", trial_learners),
        derived("lambda", "us.intensity/2", modest, "the strength that the US supports", trial_learners),
        structural(word("unique_cue", "off", {"on", "off"}, "gives each compound a cue of its own",
                        learners::rescorla_wagner)),
        number("unique_cue.alpha", 0.5, share, "that cue's salience", learners::rescorla_wagner),

        policy("own_values", {"refuse", "keep", "replace"},
               "what a user's setting does where a group or a phase has its own value"),
        policy("unused_settings", {"refuse", "ignore"}, "what a setting does that no chosen learner uses"),
    };
    return settings;
}

} // namespace cogspan
