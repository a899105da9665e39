#pragma once

#include "lab/search/quadratic.hpp"
#include "lab/search/sampler.hpp"
#include "lab/search/stencil.hpp"

namespace cogspan {

/// How every prediction changes with the parameters, by central differences. The two runs of a difference
/// share a seed, and each part is run only along its own parameters.
class Slopes {
public:
    /// Takes 2 `repeats` evaluations for each of the problem's dimensions. There is a stencil for each part.
    Slopes(Sampler& sampler, const Sample& centre, std::span<const Stencil> stencils, Index repeats);

    /// A row for each figure, a column for each parameter.
    const Matrix& jacobian() const { return jacobian_; }
    /// Long enough for each difference to stand above the noise, and short enough to be nearly straight.
    const std::vector<Stencil>& better_stencils() const { return better_; }
    /// Whether a step was much longer than that, or many figures got no slope.
    bool is_coarse() const { return is_coarse_; }
    /// The squared length of a move, in steps of the stencil, is move' metric move.
    Matrix metric() const;
    /// The most steps of the stencil that the move makes along one of them.
    double reach(const Vector& move) const;

    /// How far the noise of two runs on one seed is correlated, a difference apart. `run_noise` is what that
    /// of one adds to a loss with these weights.
    double shared_noise(const Vector& weights, double run_noise) const;
    /// What the noise in the Jacobian J adds to J' diag(weights) J.
    Matrix noise_in_curvature(const Vector& weights) const;
    /// The covariance of J' pull that comes of it.
    Matrix noise_in_gradient(const Vector& pull) const;

private:
    /// Those of one part. Each has a column, or in `duals` a row.
    struct Differences {
        const Problem::Part* part = nullptr;
        Matrix to_axes;            ///< a move, in steps along the axes of its stencil
        Matrix duals;              ///< the pseudo-inverse of the steps, as the bounds left them
        Matrix slopes;             ///< over the part's own parameters
        Matrix bends;              ///< what is left of the mean of the two runs, beside the centre
        std::vector<Matrix> noise; ///< of half of each difference, as in a Sample
        double missing = 0;        ///< the share of the figures' differences that no run gave

        /// From the two runs of each.
        Differences(const Problem::Part& part, const Sample& centre, std::span<const Problem::Run> runs,
                    std::span<const Predictions> results);
        Stencil better_stencil(const Objective& objective, const Sample& centre) const;
    };

    template <class Variance>
    Matrix spread(Variance variance) const;

    std::vector<Differences> parts_;
    Matrix jacobian_;
    std::vector<Stencil> better_;
    bool is_coarse_ = false;
};

/// The loss near a sample, were the predictions straight lines: the model of Gauss and Newton.
struct Linearised {
    Linearised(const Objective& objective, const Slopes& slopes, const Sample& sample);

    Vector weights;  ///< each figure's precision
    Vector pull;     ///< half of d loss / d prediction
    Matrix response; ///< J' W, which is d gradient / d prediction
    Quadratic loss;
};

} // namespace cogspan
