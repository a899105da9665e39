#pragma once

#include "declarative/single_precision.hpp"
#include "kernel/parameters.hpp"
#include "kernel/time.hpp"

namespace cogspan {

/// The log strength of a history of uses that fade by a power law, in the form that :ol chooses.
class Decay {
public:
    static constexpr float least_age_ms = 50;
    static constexpr float unreferenced_level = -999999; ///< ACT-R's stand-in for ln 0

    Decay(float rate, const Parameters& parameters)
        : rate(rate),
          per_second(single::log(static_cast<float>(std::pow(0.001, -static_cast<double>(rate))))),
          timed(parameters.on(":ol") ? static_cast<std::size_t>(parameters.optional_number(":ol").value_or(0))
                                     : all) {}

    /// ln(n T^-d / (1 - d))
    float optimised(float count, Time creation, Time now) const {
        const float lifetime = std::max(static_cast<float>(now - creation), least_age_ms) / 1000;
        return single::log(count * single::pow(lifetime, -rate) / (1 - rate));
    }

    /// ln(sum of t^-d), with Petrov's (2006) approximation for the uses that are not timed. `list_times`
    /// gives its argument each time, the newest first, for as long as that returns true.
    template <class ListTimes>
    float summed(float count, Time creation, Time now, ListTimes list_times) const {
        const auto age = [&](double time) { return static_cast<double>(now) - time; };
        float sum = 0;
        std::size_t terms = 0;
        double oldest = 0;
        list_times([&](double time) {
            sum += single::pow(std::max<double>(age(time), least_age_ms), -rate);
            oldest = time;
            return ++terms < timed;
        });
        if (timed != all && count > static_cast<float>(timed)) {
            const float rise = 1 - rate;
            const auto integral = [&](double time) { return single::pow(std::max(age(time), 0.0), rise); };
            const auto start = static_cast<double>(creation);
            sum += (count - static_cast<float>(timed)) * (integral(start) - integral(oldest)) /
                   (std::max(static_cast<float>(oldest - start), least_age_ms) * rise);
        }
        return sum > 0 ? single::log(sum) + per_second : unreferenced_level;
    }

    static constexpr std::size_t all = ~std::size_t{0};

    float rate;
    float per_second;  ///< turns the logarithm of a sum over ages in ms into one over seconds
    std::size_t timed; ///< how many of the newest uses count by their own times
};

} // namespace cogspan
