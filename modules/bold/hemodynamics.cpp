#include "bold/hemodynamics.hpp"

#include "support/diagnostics.hpp"

#include <algorithm>
#include <cmath>

namespace cogspan {

std::vector<ParameterDeclaration> Hemodynamics::parameters() {
    constexpr Range seconds{0.001, 1e4}, weight{0, 1e6};
    const auto exponent = [](std::string name, std::string help) {
        ParameterDeclaration parameter = whole_parameter(std::move(name), "nil", {2, 100}, std::move(help));
        parameter.accepts |= accepts::nil;
        return parameter;
    };
    return {
        duration_parameter(":bold-inc", "2", "The time from one scan to the next", seconds),
        duration_parameter(":bold-settle", "40", "How long a demand goes on having an effect", seconds),
        word_parameter(
            ":bold-param-mode", "act-r", {"act-r", "spm"},
            "With spm, the exponents are shapes, which are 1 more, and the greater weight is scaled to 1"),
        exponent(":bold-exp", "The exponent of the response's rise; nil for 5, or 6 under spm"),
        exponent(":neg-bold-exp", "The exponent of its undershoot; nil for 15, or 16 under spm"),
        duration_parameter(":bold-scale", "1", "The time scale of the rise", seconds),
        duration_parameter(":neg-bold-scale", "1", "The time scale of the undershoot", seconds),
        number_parameter(":bold-positive", "6", weight, "The weight of the rise"),
        number_parameter(":bold-negative", "1", weight, "The weight of the undershoot")};
}

Hemodynamics::Hemodynamics(const Parameters& parameters, const std::string& file)
    : scan_(parameters.number(":bold-inc")), settling_(parameters.number(":bold-settle")) {
    const bool spm = parameters.text(":bold-param-mode") == "spm";
    const double positive = parameters.number(":bold-positive"),
                 negative = parameters.number(":bold-negative");
    const double whole = spm ? std::max(positive, negative) : positive - negative;
    if (whole == 0)
        throw InputError(file, ":bold-positive and :bold-negative leave no response to scale; change one");
    const auto exponent = [&](std::string_view name, double usual) {
        const auto given = parameters.optional_number(name);
        return given ? *given - (spm ? 1 : 0) : usual;
    };
    rise_ = {exponent(":bold-exp", 5), parameters.number(":bold-scale"), positive / whole};
    dip_ = {exponent(":neg-bold-exp", 15), parameters.number(":neg-bold-scale"), negative / whole};
}

/// (t / b)^a e^(-t / b) / (b a!)
double Hemodynamics::Gamma::at(double lag) const {
    const double x = lag / scale;
    return x > 0 ? weight * std::exp(exponent * std::log(x) - x) / (scale * std::tgamma(exponent + 1)) : 0;
}

/// By ACT-R's trapezoids: two to a step, and no step longer than a scan.
double Hemodynamics::area(double least_lag, double greatest_lag) const {
    // What has been going on for long adds nothing more.
    const double fades = 50 * std::max((rise_.exponent + 1) * rise_.scale, (dip_.exponent + 1) * dip_.scale);
    const double steps = std::ceil((greatest_lag - least_lag) / scan_),
                 step = (greatest_lag - least_lag) / steps;
    double sum = 0;
    for (std::int64_t k = 0; static_cast<double>(k) < steps; ++k) {
        const double lag = least_lag + static_cast<double>(k) * step;
        if (lag > fades) break;
        sum += (at(lag) + 2 * at(lag + step / 2) + at(lag + step)) * step / 4;
    }
    return sum;
}

double Hemodynamics::response(std::span<const std::pair<double, double>> demands, double time,
                              bool pointwise) const {
    auto demand = std::ranges::partition_point(demands, [&](const auto& each) {
        return (pointwise ? each.first : each.second) <= time - settling_;
    });
    double sum = 0;
    for (; demand != demands.end() && demand->first <= time; ++demand)
        sum += pointwise ? at(time - demand->first)
                         : area(time - std::min(time, demand->second), time - demand->first);
    return sum;
}

} // namespace cogspan
