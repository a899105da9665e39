#include "lab/learners/phase_settings.hpp"

#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace setting {

LearnerSetting number(std::string name, double initial, Range range, std::string help) {
    return {{.name = std::move(name),
             .initial = fmt::format("{}", initial),
             .range = range,
             .help = std::move(help)}};
}

LearnerSetting whole(std::string name, int initial, Range range, std::string help) {
    LearnerSetting setting = number(std::move(name), initial, range, std::move(help));
    setting.parameter.accepts = accepts::integer;
    return setting;
}

LearnerSetting word(std::string name, std::string initial, std::vector<std::string> choices,
                    std::string help) {
    return {{.name = std::move(name),
             .accepts = accepts::word,
             .initial = std::move(initial),
             .choices = std::move(choices),
             .help = std::move(help)}};
}

LearnerSetting derived(std::string name, double (*derive)(const PhaseSettings&), Range range,
                       std::string help) {
    LearnerSetting setting = number(std::move(name), 0, range, std::move(help));
    setting.derive = derive;
    return setting;
}

LearnerSetting for_whole_group(LearnerSetting setting) {
    setting.scope = SettingScope::group;
    return setting;
}

LearnerSetting cs_intensity() { return number("cs.intensity", 1, modest, "how strong a stimulus is"); }
LearnerSetting us_intensity() { return number("us.intensity", 2, modest, "how strong the US is"); }

} // namespace setting

std::string PhaseSettings::text(const std::string& name) const {
    const LearnerSetting& setting = *declarations.at(name);
    for (const std::string* key : {&name, &setting.parameter.name})
        if (const auto found = given.find(*key); found != given.end()) return found->second.value;
    return setting.derive != nullptr ? fmt::format("{}", setting.derive(*this)) : setting.parameter.initial;
}

double PhaseSettings::number(const std::string& name) const { return parse_number(text(name)).value(); }

std::string PhaseSettings::prefix(std::size_t stimulus) const { return lower_case(design.stimuli[stimulus]); }

} // namespace cogspan
