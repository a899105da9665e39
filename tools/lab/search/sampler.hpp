#pragma once

#include "kernel/random.hpp"
#include "lab/search/matrix.hpp"
#include "lab/search/problem.hpp"

namespace cogspan {

/// Some runs at one point. The n-th run has the same seed at every point: common random numbers.
struct Sample {
    Vector point;
    /// If given, only the parts that depend on this parameter are run. The others' figures are missing.
    std::optional<std::size_t> only_for;
    Matrix values; ///< a row for each figure, a column for each run
    Matrix cases;
    Vector mean;
    Matrix noise;          ///< its outer_square() is the covariance of the mean
    double plain_loss = 0; ///< of the mean
    double loss = 0;       ///< less what its noise adds

    Index runs() const { return values.cols(); }
    bool is_noisy() const { return !noise.isZero(0); }
    /// The mean of `count` runs from `first` on, going round after the last.
    Vector pooled(Index first, Index count) const;
};

/// The objective's precision for each of these predictions, and 0 for one that is missing.
Vector precisions(const Objective& objective, const Vector& predicted);
/// With 0 for NaN.
Vector or_zero(const Vector& values);
/// The standard error of a.loss - b.loss.
double difference_error(const Objective& objective, const Sample& a, const Sample& b);

/// Makes the runs of a search, and counts them. An evaluation is one run of every part.
class Sampler {
public:
    struct Order {
        Sample* sample;
        Index runs; ///< that it is to have
    };

    Sampler(const Problem& problem, std::size_t limit, Random random);

    const Problem& problem() const { return problem_; }
    std::size_t used() const;
    /// Whether the limit leaves that many more.
    bool affords(std::size_t evaluations) const { return used() + evaluations <= limit_; }

    std::vector<Predictions> run(std::span<const Problem::Run> runs);
    /// Adds the runs that the samples lack, all in one batch.
    void fill(std::span<const Order> orders);
    void fill(Sample& sample, Index runs) { fill({{{&sample, runs}}}); }
    Sample sample(Vector point, Index runs);
    /// One that no other run has.
    std::uint64_t fresh_seed() { return fresh_seeds_.next(); }

private:
    const Problem& problem_;
    std::size_t limit_;
    Random common_seeds_;
    Random fresh_seeds_;
    std::vector<std::size_t> used_; ///< by part
};

} // namespace cogspan
