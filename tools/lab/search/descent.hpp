#pragma once

#include "lab/search/slopes.hpp"

namespace cogspan {

/// Levenberg and Marquardt's way down from one start, on a loss that is known only to within its noise.
class Descent {
public:
    Descent(Sampler& sampler, Sample start);

    /// Measures the slopes anew, and steps while they lead down. It leaves `reserve` evaluations, and returns
    /// false if that left too few to start.
    bool round(Index repeats, Index runs, std::size_t reserve);

    bool has_started() const { return slopes_.has_value(); }
    /// Whether the last round left nothing to gain that its runs could show.
    bool is_finished() const { return is_finished_; }
    /// What the slopes still promised then.
    double promise() const { return promise_; }
    const Sample& centre() const { return centre_; }
    const Slopes& slopes() const { return slopes_.value(); }

private:
    enum class Stop { converged, blocked, stale };

    Stop step_down(Index runs, std::size_t reserve);
    double tolerance(const Linearised& local) const;

    Sampler* sampler_;
    Sample centre_;
    std::vector<Stencil> stencils_;
    std::optional<Slopes> slopes_;
    double caution_;
    double promise_ = 0;
    int coarse_rounds_ = 0;
    bool is_finished_ = false;
};

/// A change of the loss that is within the rounding of the human figures.
double rounding_loss(const Objective& objective, const Vector& weights);

} // namespace cogspan
