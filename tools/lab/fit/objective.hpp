#pragma once

#include "kernel/random.hpp"

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace cogspan {

enum class Criterion {
    likelihood, ///< binomial for counts; as wls for other figures
    wls,        ///< squared errors, each over its figure's variance
    rmse,       ///< the sum of each series' mean squared error
};

/// One human figure.
struct Observation {
    std::size_t series = 0; ///< one measure of one data set
    double value = 0;
    bool share = false; ///< of n cases
    std::optional<double> n;
    std::optional<double> se;
    double weight = 1;
    bool counted = true; ///< in the likelihood; false where another figure tells of the same observations
};

double standard_normal(Random& random);

struct Likelihood {
    double log_likelihood = 0;
    std::size_t variances = 0; ///< estimated on the way: one for each series that states no errors
    double observations = 0;   ///< for BIC: the cases of each count, and 1 for each other figure
};

/// How far predictions lie from the human figures. Both come in the order of the observations; a prediction
/// is NaN where the model gave none.
class Objective {
public:
    Objective(Criterion criterion, std::vector<Observation> observations);

    std::size_t size() const { return observations_.size(); }
    const std::vector<double>& observed() const { return observed_; }

    double loss(std::span<const double> predicted) const { return loss(observed_, predicted); }
    /// Against other figures, such as resampled ones. Fills `slopes`, if given, with d loss / d prediction.
    double loss(std::span<const double> observed, std::span<const double> predicted,
                std::span<double> slopes = {}) const;
    /// Near `predicted`, the loss grows by this times the square of the prediction's error.
    double precision(std::size_t index, double predicted) const;

    /// What stands in for a missing prediction. It is as wrong as the `worst` of those that its series has,
    /// so that giving up does not pay; with none, it is as wrong as can be.
    double stand_in(std::size_t index, std::optional<double> worst = {}) const;

    /// Figures that a repeat of the study might give. `noise` has a draw of variance 1 for each, correlated
    /// as their sampling errors are. What the predictions miss beyond the stated errors counts as error too.
    std::vector<double> resample(std::span<const double> predicted, std::span<const double> noise,
                                 std::size_t free_parameters, Random& random) const;

    /// Unweighted. `simulated` is the number of cases behind each prediction.
    Likelihood likelihood(std::span<const double> predicted, std::span<const double> simulated) const;

private:
    struct Series {
        std::size_t size = 0;
        double spread = 0;
        double largest = 0;
        double case_variance = 0; ///< pooled over its figures
        bool errors_stated = true;
    };

    void describe_series();
    double variance_of(const Observation& observation) const;
    bool binomial(std::size_t index) const;
    std::vector<double> filled(std::span<const double> predicted) const;
    std::vector<double> misfits(std::span<const double> predicted) const;

    Criterion criterion_;
    std::vector<Observation> observations_;
    std::vector<double> observed_;
    std::vector<double> variances_;
    std::vector<Series> series_;
};

} // namespace cogspan
