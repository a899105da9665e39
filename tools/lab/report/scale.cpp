#include "lab/report/scale.hpp"

#include <algorithm>
#include <fmt/printf.h>

namespace cogspan {
namespace {

/// The least of 1, 2 or 5 times a power of ten that divides `span` into at most `most` parts.
double round_step(double span, double most) {
    const double power = std::pow(10, std::floor(std::log10(span / most)));
    for (const double factor : {1, 2, 5})
        if (span / (factor * power) <= most * (1 + 1e-9)) return factor * power;
    return 10 * power;
}

} // namespace

void Extent::include(double value) {
    if (!std::isfinite(value)) return;
    low = std::fmin(low, value);
    high = std::fmax(high, value);
    whole = whole && value == std::trunc(value);
}

std::string Scale::format() const {
    if (step < 1e-5 || std::max(-low, high) >= 1e7) return "%g";
    return fmt::format("%.{}f", std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 1e-9))));
}

std::size_t Scale::label_width() const {
    return std::max(fmt::sprintf(format(), low).size(), fmt::sprintf(format(), high).size());
}

Scale tight_scale(const Axis& axis, Extent data) {
    if (!axis.categories.empty()) return {-0.5, static_cast<double>(axis.categories.size()) - 0.5, 1};
    double low = std::isfinite(axis.low) ? axis.low : std::fmin(data.low, axis.high);
    double high = std::isfinite(axis.high) ? axis.high : std::fmax(data.high, axis.low);
    if (!std::isfinite(low) || !std::isfinite(high)) return {0, 1, 0.2};
    if (high - low <= 1e-9 * std::abs(low)) {
        const double room = low == 0 || data.whole ? 1 : std::abs(low) / 10;
        high = low + room;
        if (!std::isfinite(axis.low)) low -= room;
    }
    return {low, high, round_step(high - low, 6)};
}

Scale rounded_scale(const Axis& axis, Extent data) {
    Scale scale = tight_scale(axis, data);
    if (!axis.categories.empty()) return scale;
    if (!std::isfinite(axis.low)) scale.low = std::floor(scale.low / scale.step) * scale.step;
    if (!std::isfinite(axis.high)) scale.high = std::ceil(scale.high / scale.step) * scale.step;
    return scale;
}

Scale padded_scale(const Axis& axis, Extent data) {
    Scale scale = tight_scale(axis, data);
    if (!axis.categories.empty()) return scale;
    const double span = scale.high - scale.low;
    if (data.whole && span >= 1) scale.step = span <= 9 ? 1 : scale.step;
    if (!std::isfinite(axis.low)) scale.low -= span / 18;
    if (!std::isfinite(axis.high)) scale.high += span / 18;
    return scale;
}

Scale thinned(Scale scale, double characters) {
    const double room = characters / static_cast<double>(scale.label_width() + 2);
    if (const double span = scale.high - scale.low; span / scale.step > room)
        scale.step = round_step(span, std::max(room, 2.0));
    return scale;
}

} // namespace cogspan
