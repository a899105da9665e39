#pragma once

#include "lab/search/optimum.hpp"

#include <map>

namespace cogspan {

/// What some runs say of the profile of one parameter, at their value of it.
struct Reading {
    double rise = 0;       ///< of the loss above the optimum's, with the other parameters refitted
    double unrefitted = 0; ///< the same where the runs were made
    double rest = 0;       ///< the part of both that no move of the parameters would mend
    Vector refitted;
    double shift = 0;          ///< how far from the estimate the predictions look to be, in that parameter
    double steepness = 1;      ///< the root of the rise, over that which the optimum's slopes give
    bool is_undecided = false; ///< more runs might put it on the other side of the threshold
    bool is_off_ridge = false; ///< the refit gained so much that it should be tried
};

/// Reads a profile through the simulation's noise, which adds far more to the loss of a run than the
/// threshold is. The part of the loss that the optimum's slopes span has little of that noise, and the other
/// part counts only as far as it is clear of it. With no noise, the two add up to the plain loss.
class Gauge {
public:
    Gauge(const Optimum& optimum, Index parameter) : optimum_(&optimum), parameter_(parameter) {}

    /// With no runs: what the slopes alone say of that point.
    Reading expect(const Vector& point) const;
    Reading read(const Sample& sample);

private:
    struct Parts {
        Vector shift;          ///< from the centre, to where the slopes would give the nearest predictions
        double rest = 0;       ///< of the loss, which that shift does not account for
        bool has_gaps = false; ///< the centre stands in for some figures
    };
    /// What so many runs show at the centre itself.
    struct Scatter {
        Matrix shifts; ///< its outer_square() is their covariance
        double mean_rest = 0;
        double rest_error = 0;
    };

    Parts split(const Vector& predicted, const Vector& point, Index runs) const;
    const Scatter& scatter(Index runs);
    Vector refit(const Vector& point, const Vector& shift, double damping) const;

    const Optimum* optimum_;
    Index parameter_;
    std::map<Index, Scatter> scatters_;
};

} // namespace cogspan
