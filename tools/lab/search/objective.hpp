#pragma once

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
    std::optional<double> variance; ///< to weight it by, in place of what its series suggests
    std::optional<double> people;   ///< over whom `se` is, if that is known and they are several
    bool counted = true; ///< in the likelihood; false where another figure tells of the same observations
    /// In a summary, the figures that share this may come from the same people, whom we cannot tell apart.
    std::optional<std::size_t> cohort;
};

/// What a model predicts for some figures: NaN where it gave none.
struct Predictions {
    std::vector<double> values;
    std::vector<double> cases; ///< how many simulated observations are behind each
};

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
    const Observation& observation(std::size_t index) const { return observations_[index]; }

    /// Fills `slopes`, if given, with d loss / d prediction.
    double loss(std::span<const double> predicted, std::span<double> slopes = {}) const;
    /// Near `predicted`, the loss grows by this times the square of the prediction's error.
    double precision(std::size_t index, double predicted) const;
    /// With a stand-in for each missing prediction. It is as wrong as the worst of those that its series has,
    /// so that giving up does not pay; with none, it is as wrong as can be.
    std::vector<double> filled(std::span<const double> predicted) const;

    /// What the figure is weighted by under wls: smoothed, and assumed if none is stated.
    double variance(std::size_t index) const { return variances_[index]; }
    /// Of its sampling error, as far as the data state it.
    double stated_variance(std::size_t index) const;
    /// For each figure, what the predictions of its series miss beyond the stated errors and their own
    /// `noise`, which is a variance too.
    std::vector<double> unexplained_variances(std::span<const double> predicted,
                                              std::span<const double> noise,
                                              std::size_t free_parameters) const;

    /// Unweighted.
    Likelihood likelihood(std::span<const double> predicted) const;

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
    double stand_in(std::size_t index, std::optional<double> worst) const;
    std::vector<double> misfits(std::span<const double> predicted, std::span<const double> noise = {}) const;

    Criterion criterion_;
    std::vector<Observation> observations_;
    std::vector<double> observed_;
    std::vector<double> variances_;
    std::vector<Series> series_;
};

} // namespace cogspan
