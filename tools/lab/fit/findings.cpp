#include "lab/fit/findings.hpp"

#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

/// As a share of a parameter's range.
constexpr double next_to_nothing = 0.002;

std::vector<ParameterEstimate> in_own_units(const FreeParameters& parameters,
                                            std::span<const UnitEstimate> units) {
    const auto rounded = [](double value) { return parse_number(setting_text(value)).value(); };
    std::vector<ParameterEstimate> all;
    for (const UnitEstimate& unit : units) {
        const FreeParameters::Parameter& parameter = parameters.list()[all.size()];
        all.push_back(
            {.name = parameter.label,
             .estimate = rounded(parameter.value(unit.value)),
             .low = rounded(parameter.value(unit.low)),
             .high = rounded(parameter.value(unit.high)),
             .monte_carlo_error = rounded(unit.monte_carlo_error * (parameter.high - parameter.low)),
             .at_bound = std::min(unit.value, 1 - unit.value) < next_to_nothing,
             .identified = unit.identified});
    }
    return all;
}

std::string rival_warning(const FitStatistics& statistics, const Rival& rival, const UnitRival& unit) {
    const auto values = [&](const std::vector<ParameterEstimate>& estimates) {
        return collect(unit.distant, [&](std::size_t i) {
            return fmt::format("{}={}", estimates[i].name, setting_text(estimates[i].estimate, 4));
        });
    };
    return fmt::format(
        "there is a rival optimum: {} fits about as well as {}, and the intervals take in both; add "
        "data that tell them apart",
        fmt::join(values(rival.parameters), " with "), fmt::join(values(statistics.parameters), " with "));
}

} // namespace

FitStatistics findings(const FreeParameters& parameters, const SearchResult& found) {
    FitStatistics statistics{.parameters = in_own_units(parameters, found.parameters),
                             .evaluations = found.evaluations,
                             .finished = found.is_finished};
    std::vector<std::string>& warnings = statistics.warnings;
    if (!found.is_finished)
        warnings.push_back(
            fmt::format("the search is unfinished after {} evaluations, so its estimates and intervals "
                        "are not to be relied on; raise --evaluations",
                        found.evaluations));
    for (const UnitRival& unit : found.rivals) {
        statistics.rivals.push_back(
            {unit.rise, in_own_units(parameters, unit.parameters),
             collect(unit.distant, [&](std::size_t i) { return parameters.list()[i].label; })});
        warnings.push_back(rival_warning(statistics, statistics.rivals.back(), unit));
    }

    std::vector<std::string> noisy;
    for (std::size_t i = 0; i < found.parameters.size(); ++i) {
        const UnitEstimate& unit = found.parameters[i];
        const FreeParameters::Parameter& parameter = parameters.list()[i];
        // Only a finished search can put it down to the data.
        if (!unit.identified && found.is_finished)
            warnings.push_back(fmt::format(
                "the data cannot pin down {} between {} and {}{}; fix it, or add data that depend on it",
                parameter.label, parameter.low, parameter.high,
                unit.partner ? ": " + parameters.list()[*unit.partner].label + " can make up for it" : ""));
        if (unit.identified && statistics.parameters[i].at_bound)
            warnings.push_back(fmt::format("{} is at its {} bound, {}; a wider range may fit better",
                                           parameter.label, unit.value < 0.5 ? "lower" : "upper",
                                           unit.value < 0.5 ? parameter.low : parameter.high));
        else if (unit.identified && unit.is_noisy && unit.high - unit.low > next_to_nothing)
            noisy.push_back(parameter.label);
    }
    if (!noisy.empty())
        warnings.push_back(
            fmt::format("the interval of {} is mostly the simulation's noise; more subjects would narrow it",
                        fmt::join(noisy, ", ")));
    return statistics;
}

} // namespace cogspan
