#pragma once

#include "lab/search/sampler.hpp"

namespace cogspan {

/// The degrees of freedom of a variance that is given, not estimated.
constexpr double known_variance = 1e9;

/// For a 95% interval.
double student_t(double degrees_of_freedom = known_variance);

/// A sum of estimated variances, with the degrees of freedom of Satterthwaite (1946).
class Variance {
public:
    void add(double variance, double degrees_of_freedom);

    double value() const { return value_; }
    double critical_t() const { return doubt_ > 0 ? student_t(value_ * value_ / doubt_) : student_t(); }

private:
    double value_ = 0;
    double doubt_ = 0; ///< the sum of each term's square over its degrees of freedom
};

/// How the human figures would vary over repeats of the study.
class SamplingError {
public:
    /// The model's runs at `fitted` show how figures are correlated, where the data do not.
    SamplingError(const Problem& problem, const Sample& fitted);

    /// Of the sum of the figures, each times its weight.
    Variance of(const Vector& weights) const;
    /// Of each figure alone.
    const Vector& variances() const { return variances_; }

private:
    struct People {
        std::vector<std::size_t> figures;
        Matrix changes; ///< its outer_square() is their covariance
        Matrix shares;
    };

    void split_stated_errors(const Sample& fitted, const std::vector<bool>& is_resampled);

    const Problem* problem_;
    std::vector<People> people_;
    /// The rest have these four kinds of error.
    Matrix like_model_;  ///< a column for each run of the model
    Vector independent_; ///< these three are variances
    Vector personal_;    ///< shared within a cohort
    Vector unexplained_;
    Vector variances_;
};

} // namespace cogspan
