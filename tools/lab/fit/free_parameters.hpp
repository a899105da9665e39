#pragma once

#include "lab/fit/study.hpp"
#include "lab/search/problem.hpp"

namespace cogspan {

/// A fit's parameters, free and fixed, and which studies each applies to. A name applies to all of them
/// unless it starts with one study's name and a slash, as in span/:ans.
class FreeParameters {
public:
    struct Parameter {
        std::string label; ///< with its study, if it has one
        std::string name;
        std::optional<std::size_t> study;
        double low = 0;
        double high = 0;
        std::string unit;

        double value(double unit_value) const { return std::lerp(low, high, unit_value); }
        bool applies_to(std::size_t index) const { return !study || study == index; }
    };

    static constexpr std::size_t most_in_one = 40, most_in_all = 120;

    /// `shared` and `each` are NAME=LOW:HIGH. Throws InputError unless every value in range is allowed.
    FreeParameters(const Studies& studies, std::span<const std::string> shared,
                   std::span<const std::string> each, std::span<const Setting> settings);

    const std::vector<Parameter>& list() const { return list_; }
    /// The most that apply to one study.
    std::size_t most_in_a_study() const;
    /// What the files and the settings make of them, or the middle of the range.
    const UnitPoint& start() const { return start_; }
    const std::vector<Setting>& fixed(std::size_t study) const { return fixed_[study]; }
    std::vector<Setting> settings(std::size_t study, std::span<const double> point) const;

private:
    void add(Parameter parameter);
    void check(const Studies& studies, Parameter& parameter);

    std::vector<Parameter> list_;
    UnitPoint start_;
    std::vector<std::vector<Setting>> fixed_;
};

} // namespace cogspan
