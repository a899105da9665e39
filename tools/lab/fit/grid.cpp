#include "lab/fit/grid.hpp"

#include "lab/fit/study.hpp"
#include "lab/search/sobol.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

using DimensionKind = Grid::Dimension::Kind;

InputError too_many_cells() {
    return InputError(fmt::format("this sweep is over the limit of {} cells; take longer steps, or samples",
                                  Grid::most_cells));
}

Grid::Dimension read_dimension(const std::string& text) {
    const auto refusal = [&](std::string_view fault) {
        return InputError(fmt::format("cannot vary '{}': {}", text, fault));
    };
    const Setting setting = parse_setting(text);
    Grid::Dimension dimension{.name = setting.name};
    if (setting.value.find(':') == std::string::npos) {
        for (const std::string& word : split(setting.value, ',')) {
            if (word.empty()) throw refusal("one of its values is empty");
            if (contains(dimension.words, word)) throw refusal(word + " is there twice");
            dimension.words.push_back(word);
            dimension.numeric = dimension.numeric && parse_number(word);
        }
        dimension.levels = dimension.words.size();
        return dimension;
    }

    const std::vector<double> numbers = colon_numbers(setting.value);
    if (numbers.size() != 2 && numbers.size() != 3)
        throw refusal("write NAME=LOW:HIGH:STEP, NAME=A,B,C, or NAME=LOW:HIGH with --samples");
    dimension.kind = numbers.size() == 2 ? DimensionKind::sampled : DimensionKind::stepped;
    dimension.low = numbers[0];
    dimension.high = numbers[1];
    if (dimension.low > dimension.high) throw refusal("LOW is above HIGH");
    if (dimension.kind == DimensionKind::sampled) return dimension;
    dimension.step = numbers[2];
    if (dimension.step <= 0) throw refusal("STEP must be above 0");
    const double steps = (dimension.high - dimension.low) / dimension.step + 1e-6;
    if (steps >= Grid::most_cells) throw too_many_cells();
    if (steps < 1 && dimension.low < dimension.high)
        throw refusal("STEP, the last number, is beyond the range");
    dimension.levels = static_cast<std::size_t>(steps) + 1;
    return dimension;
}

} // namespace

std::string Grid::Dimension::level(std::size_t index) const {
    if (kind == Kind::listed) return words[index];
    // Without this, -0.3 + 3 * 0.1 would not be 0, nor 3 * 0.1 be 0.3.
    const double value = low + static_cast<double>(index) * step;
    return setting_text(std::abs(value) < step * 1e-9 ? 0 : value, 12);
}

std::string Grid::Dimension::sample(double share) const { return setting_text(std::lerp(low, high, share)); }

Grid::Grid(std::span<const std::string> vary, std::optional<std::size_t> samples)
    : samples_(samples.value_or(1)) {
    if (vary.empty()) throw InputError("a sweep needs a parameter to vary, such as :ans=0.1:0.5:0.1");
    if (vary.size() > most_dimensions)
        throw InputError(fmt::format("this is over the limit of {} varied parameters", most_dimensions));
    auto cells = static_cast<double>(samples_);
    for (const std::string& text : vary) {
        Dimension dimension = read_dimension(text);
        for (const Dimension& other : dimensions_)
            if (lower_case(other.name) == lower_case(dimension.name))
                throw InputError(
                    fmt::format("{} is varied twice; give it one list of values", dimension.name));
        if (dimension.kind == DimensionKind::sampled && !samples)
            throw InputError(fmt::format("'{0}' has no step; write {0}:STEP, or ask for --samples", text));
        sampled_ += dimension.kind == DimensionKind::sampled ? 1 : 0;
        cells *= static_cast<double>(dimension.levels);
        dimensions_.push_back(std::move(dimension));
    }
    if (samples && (sampled_ == 0 || samples_ == 0))
        throw InputError(
            "sampling needs at least one sample, and a range without a step, such as :ans=0.1:0.5");
    if (cells > most_cells) throw too_many_cells();
    size_ = static_cast<std::size_t>(cells);
}

std::vector<double> Grid::places(std::size_t cell) const {
    std::vector<double> sample =
        sampled_ > 0 ? sobol_point(sampled_, cell % samples_) : std::vector<double>();
    std::vector<double> places(dimensions_.size());
    cell /= samples_;
    for (std::size_t i = places.size(); i-- > 0;) {
        const std::size_t levels = dimensions_[i].levels;
        if (dimensions_[i].kind == DimensionKind::sampled) {
            places[i] = sample.back();
            sample.pop_back();
        } else {
            places[i] = (static_cast<double>(cell % levels) + 0.5) / static_cast<double>(levels);
            cell /= levels;
        }
    }
    return places;
}

std::vector<Setting> Grid::settings(std::size_t cell) const {
    std::vector<Setting> settings;
    for (const double place : places(cell)) {
        const Dimension& dimension = dimensions_[settings.size()];
        settings.push_back(
            {dimension.name, dimension.kind == DimensionKind::sampled
                                 ? dimension.sample(place)
                                 : dimension.level(static_cast<std::size_t>(place * dimension.levels))});
    }
    return settings;
}

} // namespace cogspan
