#include "lab/conditioning/settings.hpp"

#include "support/limits.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace cogspan {
namespace {

/// Names are also taken as the architecture's are written: :within-links for within_links.
std::string setting_key(std::string_view name) {
    std::string key = lower_case(name.substr(name.starts_with(':') ? 1 : 0));
    std::ranges::replace(key, '-', '_');
    return key;
}

std::string switch_word(const std::string& value) {
    for (const char* word : {"true", "yes", "t", "1"})
        if (value == word) return "on";
    for (const char* word : {"false", "no", "nil", "0"})
        if (value == word) return "off";
    return value;
}

/// The more general setting that decides `name` unless that is given itself, or "" if there is none.
std::string parent_setting(const std::string& name) {
    if (name == "lambda") return "us.intensity";
    const std::size_t dot = name.find('.');
    const bool declared = std::ranges::any_of(
        conditioning_settings(), [&](const SettingDeclaration& each) { return each.parameter.name == name; });
    return declared ? "" : "cs" + name.substr(dot);
}

/// Looks up checked values, falling back on the defaults.
struct SettingLookup {
    const DesignSettings::Values& given;

    std::string text(const std::string& name) const {
        if (const auto found = given.find(name); found != given.end()) return found->second.value;
        if (name == "lambda") return fmt::format("{}", number("us.intensity") / 2);
        if (name == "beta_minus") return text("beta");
        // The paper asks for w in inverse proportion to the number of elements.
        if (name == "w") return fmt::format("{}", NetworkRates().w * (20 / number("elements")));
        for (const SettingDeclaration& setting : conditioning_settings())
            if (setting.parameter.name == name) return setting.parameter.initial;
        return text(parent_setting(name));
    }
    double number(const std::string& name) const { return parse_number(text(name)).value(); }
    int whole(const std::string& name) const { return static_cast<int>(number(name)); }
    bool on(const std::string& name) const { return text(name) == "on"; }

    Stimulus stimulus(const std::string& name) const {
        const double intensity = number(name + ".intensity");
        const std::string modality = text(name + ".modality");
        const double salience = intensity * number(name + ".alpha");
        const int onset = whole(name + ".onset");
        const int offset = whole(name + ".offset");
        return {intensity, salience, onset, offset, modality == "none" ? "" : modality};
    }

    NetworkRates rates() const {
        return {.rise = number("delta_rise"),
                .fall = number("delta_fall"),
                .d = number("d"),
                .k_a = number("k_a"),
                .w = number("w"),
                .beta_e = number("beta_e"),
                .beta_i = number("beta_i"),
                .k_alpha = number("k_alpha"),
                .k_v = number("k_v"),
                .attention = on("attention")};
    }

    Conditions conditions() const {
        Conditions made;
        made.usual_cs = stimulus("cs");
        made.us.intensity = number("us.intensity");
        made.us.onset = whole("us.onset");
        made.us.offset = whole("us.offset");
        made.context.intensity = number("context.intensity");
        made.context.salience = number("context.alpha");
        made.context.offset = whole("moments");
        made.rates = rates();
        made.elements = static_cast<std::uint32_t>(whole("elements"));
        made.connection_probability = number("connection_probability");
        made.within_links = on("within_links");
        made.moments = whole("moments");
        made.beta = number("beta");
        made.beta_minus = number("beta_minus");
        made.lambda = number("lambda");
        made.unique_salience = on("unique_cue") ? number("unique_cue.alpha") : 0;
        return made;
    }
};

void check_timing(const Design& design, const Phase& phase, const Conditions& conditions) {
    const auto check = [&](std::string_view name, const Stimulus& stimulus) {
        if (stimulus.onset < stimulus.offset && stimulus.offset <= conditions.moments) return;
        throw InputError(
            locate(design.source, phase.offset,
                   fmt::format("in this phase {0}.onset is {1}, {0}.offset is {2} and moments is "
                               "{3}; a stimulus must go off after it comes on, within the trial",
                               name, stimulus.onset, stimulus.offset, conditions.moments)));
    };
    for (const TrialType& type : phase.types) {
        for (const std::size_t index : type.compound)
            check(design.stimuli[index], conditions.stimuli.at(index));
        if (type.compound.empty()) check("CS", conditions.usual_cs);
        if (type.outcome == Outcome::reinforced) check("US", conditions.us);
    }
}

void check_size(const Design& design, const Group& group, const Conditions& conditions) {
    const std::size_t populations = conditions.stimuli.size() + 2;
    if (populations * conditions.elements <= limits::conditioning_elements) return;
    throw InputError(
        locate(design.source, group.offset,
               fmt::format("this group's stimuli, the US and the context are {} populations of {} "
                           "elements, which is over the limit of {} elements in a network",
                           populations, conditions.elements, limits::conditioning_elements)));
}

} // namespace

DesignSettings::DesignSettings(const Design& design, std::span<const Setting> overrides) : design_(design) {
    for (const SettingDeclaration& setting : conditioning_settings()) {
        const std::string& name = setting.parameter.name;
        declarations_[name] = &setting;
        if (!name.starts_with("cs.")) continue;
        for (const std::string& stimulus : design.stimuli)
            declarations_[lower_case(stimulus) + name.substr(2)] = &setting;
    }
    for (const Setting& setting : overrides) {
        const auto [name, value] = checked(setting);
        overrides_[name] = value;
    }
    if (overrides_.empty()) return;
    const std::string policy = value("own_values");
    keep_own_values_ = policy == "keep";
    if (policy == "refuse") refuse_erasure();
}

const PlacedSetting* DesignSettings::own_source(const std::string& name, const Group& group,
                                                const Phase& phase) const {
    for (const std::string& wanted : {name, parent_setting(name)})
        for (const auto* layer : {&phase.settings, &group.settings})
            if (const auto found = std::ranges::find(*layer, wanted, &Setting::name); found != layer->end())
                return &*found;
    return nullptr;
}

void DesignSettings::refuse_erasure() const {
    for (const auto& [name, value] : overrides_) {
        for (const Group& group : design_.groups) {
            for (const Phase& phase : group.phases) {
                const PlacedSetting* own = own_source(name, group, phase);
                if (own == nullptr || (own->name == name && own->value == value)) continue;
                throw InputError(locate(
                    design_.source, own->offset,
                    fmt::format(
                        "setting {0} for all groups would erase this value of the group '{1}'; --set "
                        "own_values=keep gives yours only to the groups and phases that have none, and "
                        "--set own_values=replace gives it to all",
                        name, group.name)));
            }
        }
    }
}

const SettingDeclaration& DesignSettings::declaration(std::string_view name) const {
    const std::string key = setting_key(name);
    if (const auto found = declarations_.find(key); found != declarations_.end()) return *found->second;

    const std::size_t dot = key.find('.');
    const std::string owner = key.substr(0, dot);
    if (dot != std::string::npos && owner != "us" && owner != "context" &&
        declarations_.contains("cs" + key.substr(dot)))
        throw InputError(fmt::format("there is no setting {:.100}, since the design has no stimulus {:.100}",
                                     name, name.substr(0, name.find('.'))));
    std::vector<std::string> known;
    known.reserve(declarations_.size());
    for (const auto& entry : declarations_) known.push_back(entry.first);
    const std::string advice = key.size() <= limits::design_name_bytes ? suggest(key, known) : "";
    if (!advice.empty()) throw InputError(fmt::format("there is no setting {}{}", name, advice));
    known.clear();
    for (const SettingDeclaration& setting : conditioning_settings()) known.push_back(setting.parameter.name);
    throw InputError(fmt::format(
        "there is no setting {:.100}; there are {}, and a stimulus's name may take the place of cs", name,
        fmt::join(known, ", ")));
}

Setting DesignSettings::checked(const Setting& setting) const {
    ParameterDeclaration parameter = declaration(setting.name).parameter;
    parameter.name = setting_key(setting.name);
    if (setting.value.size() > limits::design_name_bytes)
        throw InputError(fmt::format("the value of {} is over the limit of {} bytes", parameter.name,
                                     limits::design_name_bytes));
    const std::string value = lower_case(setting.value);
    Parameters checker;
    checker.declare(parameter, "conditioning");
    checker.set(parameter.name, parameter.choices.empty() ? value : switch_word(value));
    const std::string& standard = checker.text(parameter.name);
    return {parameter.name, standard};
}

DesignSettings::Values DesignSettings::layered(const Group& group, const Phase& phase) const {
    Values values;
    const auto add = [&](const std::vector<PlacedSetting>& layer, SettingScope place) {
        for (const PlacedSetting& setting : layer) values[setting.name] = {setting.value, place};
    };
    add(design_.settings, SettingScope::design);
    add(group.settings, SettingScope::group);
    add(phase.settings, SettingScope::phase);
    for (const auto& [name, value] : overrides_)
        if (!keep_own_values_ || own_source(name, group, phase) == nullptr)
            values[name] = {value, SettingScope::user};
    return values;
}

unsigned DesignSettings::heeded_by(const std::string& name, const Values& values,
                                   const Compound& stimuli) const {
    // A narrower place is expected to win, so it is a surprise when a more particular name wins from a wider.
    const auto lost_to = [&, place = values.at(name).place](const std::string& particular) {
        const auto found = values.find(particular);
        return found != values.end() && found->second.place < place;
    };
    const auto has_its_own = [&](std::size_t stimulus) {
        return lost_to(lower_case(design_.stimuli[stimulus]) + name.substr(2));
    };
    if (name == "us.intensity" && lost_to("lambda")) return learners::network;
    if (name == "unique_cue.alpha" && !values.contains("unique_cue")) return 0;
    if (name.starts_with("cs.") && !stimuli.empty() && std::ranges::all_of(stimuli, has_its_own)) return 0;
    return declaration(name).heeded_by;
}

std::map<std::string, unsigned> DesignSettings::heeding() const {
    std::map<std::string, unsigned> heeding;
    std::set<std::string> overrides_in_force;
    for (const Group& group : design_.groups) {
        const Compound stimuli = group.stimuli();
        for (const Phase& phase : group.phases) {
            if (phase.types.empty()) continue;
            const Values values = layered(group, phase);
            for (const auto& [name, given] : values) {
                heeding[name] |= heeded_by(name, values, stimuli);
                if (given.place == SettingScope::user) overrides_in_force.insert(name);
            }
        }
    }
    for (const auto& [name, value] : overrides_)
        if (!overrides_in_force.contains(name)) heeding[name] = 0;
    return heeding;
}

std::string DesignSettings::value(std::string_view name) const {
    declaration(name);
    return SettingLookup{layered({}, {})}.text(setting_key(name));
}

Conditions DesignSettings::conditions(const Group& group, const Phase& phase) const {
    const Values values = layered(group, phase);
    const SettingLookup lookup{values};
    Conditions conditions = lookup.conditions();
    for (const std::size_t index : group.stimuli())
        conditions.stimuli[index] = lookup.stimulus(lower_case(design_.stimuli[index]));
    check_size(design_, group, conditions);
    check_timing(design_, phase, conditions);
    return conditions;
}

void check_settings(Design& design) {
    const DesignSettings known(design, {});
    Diagnostics diagnostics;
    const auto check = [&](std::vector<PlacedSetting>& settings, SettingScope place) {
        std::set<std::string> seen;
        for (PlacedSetting& setting : settings) {
            if (diagnostics.errors() > limits::diagnostics) return;
            try {
                static_cast<Setting&>(setting) = known.checked(setting);
                if (!seen.insert(setting.name).second) throw InputError(setting.name + " is set twice");
                const SettingScope scope = known.declaration(setting.name).scope;
                if (place > scope)
                    throw InputError(
                        setting.name +
                        (scope == SettingScope::group
                             ? " cannot change between phases; set it after the group's name"
                             : " holds for the whole design; set it on a line before the groups"));
            } catch (const InputError& error) {
                diagnostics.error(design.source, setting.offset, error.diagnostics().front().message);
            }
        }
    };
    check(design.settings, SettingScope::design);
    for (Group& group : design.groups) {
        check(group.settings, SettingScope::group);
        for (Phase& phase : group.phases) check(phase.settings, SettingScope::phase);
    }
    diagnostics.throw_if_errors();
}

} // namespace cogspan
