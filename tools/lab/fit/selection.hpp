#pragma once

#include "lab/search/objective.hpp"

#include <array>
#include <string>

namespace cogspan {

/// Which human figures count, and how. A selector is words joined by '/', each the name of an experiment, a
/// data set, a measure or a direction; it picks the series that has them all.
struct LossOptions {
    Criterion criterion = Criterion::likelihood;
    std::vector<std::string> measures; ///< selectors; if there are none, every series may count
    std::vector<std::string> weights;  ///< SELECTOR=WEIGHT; the later of two wins
};

/// Throws InputError for an unknown name.
Criterion criterion_named(const std::string& name);
const std::vector<std::string>& criterion_names();

/// Applies LossOptions's selectors to one series after another, and notices those that pick nothing.
class Selection {
public:
    /// The experiment, the data set, the measure and the direction.
    using Labels = std::array<std::string, 4>;
    struct Choice {
        double weight = 1;     ///< 0 if it is not selected
        bool is_named = false; ///< the user asked for its measure by name
    };

    explicit Selection(const LossOptions& loss);

    Choice choose(const Labels& labels);
    void require_all_used() const;

private:
    struct Rule {
        std::string selector;
        std::optional<double> weight;
        bool used = false;
    };

    bool otherwise_;
    std::vector<Rule> rules_;
    std::vector<std::string> known_;
};

} // namespace cogspan
