#include "lab/fit/free_parameters.hpp"

#include "support/text.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <numbers>

namespace cogspan {
namespace {

/// Takes a study's name and its slash off the front of `name`.
std::optional<std::size_t> take_study(const Studies& studies, std::string& name) {
    for (std::size_t i = 0; i < studies.size(); ++i)
        if (lower_case(name).starts_with(lower_case(studies[i]->name) + '/')) {
            name.erase(0, studies[i]->name.size() + 1);
            return i;
        }
    return {};
}

FreeParameters::Parameter read_free(const Studies& studies, const std::string& text) {
    Setting setting = parse_setting(text);
    const std::vector<double> bounds = colon_numbers(setting.value);
    if (bounds.size() != 2 || bounds[0] >= bounds[1] || !std::isfinite(bounds[1] - bounds[0]))
        throw InputError(fmt::format("'{}' is not a free parameter; write NAME=LOW:HIGH with LOW below HIGH, "
                                     "as in :ans=0.05:0.6",
                                     text));
    const auto study = take_study(studies, setting.name);
    return {.label = (study ? studies[*study]->name + '/' : "") + setting.name,
            .name = setting.name,
            .study = study,
            .low = bounds[0],
            .high = bounds[1]};
}

} // namespace

FreeParameters::FreeParameters(const Studies& studies, std::span<const std::string> shared,
                               std::span<const std::string> each, std::span<const Setting> settings)
    : fixed_(studies.size()) {
    for (Setting setting : settings) {
        const auto only = take_study(studies, setting.name);
        for (std::size_t study = 0; study < studies.size(); ++study)
            if (!only || only == study) fixed_[study].push_back(setting);
    }
    for (const std::string& text : shared) add(read_free(studies, text));
    for (const std::string& text : each)
        for (const auto& study : studies) add(read_free(studies, study->name + '/' + text));
    if (list_.empty()) throw InputError("a fit needs a free parameter, such as :ans=0.05:0.6");
    for (Parameter& parameter : list_) check(studies, parameter);
}

void FreeParameters::add(Parameter parameter) {
    for (const Parameter& other : list_)
        if (lower_case(other.name) == lower_case(parameter.name) &&
            (!other.study || parameter.applies_to(*other.study)))
            throw InputError(fmt::format("{} is free twice; give it one range", parameter.label));
    list_.push_back(std::move(parameter));
    if (list_.size() > most_in_all || most_in_a_study() > most_in_one)
        throw InputError(
            fmt::format("this is over the limit of {} free parameters for one experiment, or {} in all",
                        most_in_one, most_in_all));
}

std::size_t FreeParameters::most_in_a_study() const {
    std::size_t most = 0;
    for (std::size_t study = 0; study < fixed_.size(); ++study)
        most = std::max<std::size_t>(
            most, std::ranges::count_if(list_, [&](const Parameter& own) { return own.applies_to(study); }));
    return most;
}

void FreeParameters::check(const Studies& studies, Parameter& parameter) {
    std::optional<double> start;
    for (std::size_t study = 0; study < studies.size(); ++study) {
        if (!parameter.applies_to(study)) continue;
        // The fraction finds out a parameter that takes only whole numbers.
        for (const double place : {0.0, 1.0, std::numbers::inv_pi}) {
            std::vector<Setting> tried = fixed_[study];
            tried.push_back({parameter.name, setting_text(parameter.value(place))});
            parameter.unit = studies[study]->inspect(tried, parameter.name).unit;
        }
        if (!start) start = studies[study]->inspect(fixed_[study], parameter.name).value;
    }
    const double place = start ? (*start - parameter.low) / (parameter.high - parameter.low) : 0.5;
    start_.push_back(std::clamp(place, 0.0, 1.0));
}

std::vector<Setting> FreeParameters::settings(std::size_t study, std::span<const double> point) const {
    std::vector<Setting> settings;
    for (std::size_t i = 0; i < list_.size(); ++i)
        if (list_[i].applies_to(study))
            settings.push_back({list_[i].name, setting_text(list_[i].value(point[i]))});
    return settings;
}

} // namespace cogspan
