#pragma once

#include "lab/fit/study.hpp"
#include "lab/measures/levels.hpp"

namespace cogspan {

/// An experiment that the host program runs itself, as a Python function does.
struct ExperimentFunction {
    /// Those of the human data. They tell which columns of a table of trials are wanted.
    struct Names {
        std::vector<std::string> measures;
        std::vector<std::string> conditions;
    };
    struct Row {
        std::string measure;
        Levels levels;
        double value = 0;
        std::optional<double> n; ///< if the value is the mean of so many observations, and not itself one
    };
    struct Person {
        std::vector<std::string> conditions;
        std::vector<Row> rows;
    };

    std::string name;
    std::string code; ///< as far as it is known, so that a journal can tell that it has changed
    /// May be called from several threads at once. Of two settings with one name, the later counts.
    std::function<Person(std::span<const Setting> settings, std::uint64_t seed, const Names& human)> call;
};

/// Its measures and conditions are those of the function's first table. Fills in `source.files`.
std::shared_ptr<const Study> function_study(ExperimentFunction function, ExperimentSource& source);

} // namespace cogspan
