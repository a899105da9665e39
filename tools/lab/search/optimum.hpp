#pragma once

#include "lab/search/descent.hpp"
#include "lab/search/sampling_error.hpp"

namespace cogspan {

/// An interval is mostly noise if the simulation gives more than this share of its variance.
constexpr double noisy_share = 0.5;

/// Two optima within one interval count as two only if they are this share of the range apart.
constexpr double least_distance = 0.1;
/// With a wider interval, the slopes say little of a parameter.
constexpr double vague_half_width = 0.4;

/// The end of a descent, and what the data say of the parameters near it, were the predictions straight lines
/// there: the sandwich covariance of Huber (1967) and White (1982), with the simulation's error added.
class Optimum {
public:
    /// `centre` is the descent's, with as many runs as can be had.
    Optimum(const Problem& problem, const Descent& descent, Sample centre);

    /// Whether these runs are at this optimum, for all that they can show.
    bool holds(const Sample& other) const;
    /// Whether they fit about as well or better, once a further descent has `gained` that much.
    bool admits(const Sample& other, double gained) const;
    bool is_beaten_by(const Sample& other) const;

    const Problem* problem;
    Sample centre;
    Matrix jacobian;
    bool is_finished;

    Vector estimate;
    double gain = 0;    ///< of the last step, from the centre to the estimate
    Quadratic loss;     ///< from the centre
    Quadratic bowl;     ///< from the estimate, which is its least
    Matrix influence;   ///< d estimate / d figure
    Matrix flexibility; ///< the inverse of the curvature

    double shared_noise = 0; ///< as Slopes has it
    double stated_loss = 0;  ///< what the stated errors of the figures would add up to

    // For each parameter:
    Vector half_width;        ///< of the 95% interval
    Vector threshold;         ///< what the loss gains at its ends, with the others refitted
    Vector monte_carlo_error; ///< the part of the standard error that the simulation adds
    Vector monte_carlo_share; ///< of the variance
    Vector run_error;         ///< the standard error of an estimate from a single run

    double least_loss() const { return centre.loss - gain; }

private:
    SamplingError sampling_;
    double dispersion_ = 0; ///< what one figure's sampling error adds to the loss
};

} // namespace cogspan
