#include "lab/fit/search.hpp"

#include "lab/fit/sobol.hpp"
#include "lab/fit/uncertainty.hpp"
#include "lab/run/parallel.hpp"
#include "support/ranges.hpp"

#include <algorithm>
#include <map>

namespace cogspan {
namespace {

/// The loss on one seed. A part is not simulated again while its own parameters stay the same.
class CommonRandomLoss {
public:
    CommonRandomLoss(const Problem& problem, std::uint64_t seed, std::size_t jobs)
        : problem_(problem), seed_(seed), jobs_(jobs), known_(problem.parts.size()) {}

    double operator()(std::span<const double> point) {
        std::vector<double> predicted;
        for (std::size_t part = 0; part < known_.size(); ++part) {
            UnitPoint own;
            for (const std::size_t i : problem_.parts[part].parameters) own.push_back(point[i]);
            const auto [entry, added] = known_[part].try_emplace(own);
            if (added) entry->second = problem_.predict(part, point, seed_, jobs_);
            append(predicted, entry->second);
        }
        ++evaluations_;
        problem_.spend(1);
        return problem_.objective.loss(predicted);
    }

    std::size_t evaluations() const { return evaluations_; }

private:
    const Problem& problem_;
    std::uint64_t seed_;
    std::size_t jobs_;
    std::vector<std::map<UnitPoint, std::vector<double>>> known_;
    std::size_t evaluations_ = 0;
};

/// A trust-region search on response surfaces. Each round samples a region, moves to the least loss of its
/// surface if the simulation bears that out, and shapes the next region by what the data can resolve.
class Refinement {
public:
    /// Runs at each centre, on the same seeds every time. They measure the noise, and judge a move.
    static constexpr std::size_t replicates = 3;

    Refinement(const Problem& problem, const Budget& budget, const UnitPoint& start, Random random)
        : problem_(problem), budget_(budget), random_(random), centre_(replicate(to_vector(start))),
          shape_(Matrix::Identity(start.size(), start.size()) * 0.1 * 0.1) {}

    void round(std::size_t pairs) {
        region_.emplace(position(), shape_ * scale_ * scale_);
        explore(pairs);
        std::vector<SampledPoint> samples = explored_;
        append(samples, centre_);
        surface_.emplace(problem_, *region_, samples);

        const Objective& objective = problem_.objective;
        const Vector target =
            surface_->minimum(objective, objective.observed(), position(), region_->walls(reach));
        const Information information(problem_, *surface_, target, random_.branch(++rounds_));
        std::vector<SampledPoint> candidate = replicate(target);
        // Changes of the loss smaller than this are within the data's sampling error.
        const double slack = information.dispersion * static_cast<double>(target.size() + 2);
        if (clearly_worse(candidate, slack)) {
            scale_ /= 2;
            settled_ = false;
            return;
        }
        const Vector beyond =
            surface_->minimum(objective, objective.observed(), target, region_->walls(2 * reach));
        settled_ = objective.loss(to_span(information.predicted)) -
                       objective.loss(to_span(surface_->predict(beyond))) <
                   slack;
        centre_ = std::move(candidate);
        scale_ = std::min(scale_ * 1.5, 1.0);
        reshape(information);
    }

    SearchResult conclude() const {
        return {bootstrap_estimates(problem_, region_.value(), surface_.value(), position(), budget_,
                                    random_.branch(0)),
                settled_};
    }

private:
    static constexpr double reach = 1.5;
    static constexpr double narrowest = 0.005, widest = 0.25;

    const Vector& position() const { return centre_.front().point; }

    void simulate(std::span<SampledPoint> samples) const {
        parallel_for(samples.size(), budget_.jobs, [&](std::size_t i, std::size_t) {
            std::vector<double> predicted;
            for (std::size_t part = 0; part < problem_.parts.size(); ++part)
                append(predicted, problem_.predict(part, to_span(samples[i].point), samples[i].seed, 1));
            samples[i].predicted = to_vector(predicted);
            problem_.spend(1);
        });
    }

    std::vector<SampledPoint> replicate(const Vector& point) const {
        std::vector<SampledPoint> samples;
        Random seeds(Random(random_).next());
        for (std::size_t i = 0; i < replicates; ++i) samples.push_back({point, seeds.next()});
        simulate(samples);
        return samples;
    }

    /// Opposite points share a seed, so that its noise drops out of the slopes.
    void explore(std::size_t pairs) {
        const std::size_t first = explored_.size();
        for (std::size_t i = 0; i < pairs; ++i) {
            const std::size_t pair = first / 2 + i;
            Random draws = random_.branch(0).branch(3).branch(pair);
            // Signs are drawn, since Sobol's points line up while they are few. The square root moves them
            // towards the edge of the region.
            Vector offsets = to_vector(sobol_point(problem_.start.size(), pair + 1));
            for (double& offset : offsets) offset = (draws.below(2) == 0 ? 1 : -1) * std::sqrt(offset);
            const std::uint64_t seed = draws.next();
            explored_.push_back({region_->place(offsets), seed});
            explored_.push_back({region_->place(-offsets), seed});
        }
        simulate(std::span(explored_).subspan(first));
    }

    bool clearly_worse(std::span<const SampledPoint> candidate, double slack) const {
        Vector rises(replicates);
        for (std::size_t i = 0; i < replicates; ++i)
            rises[i] = problem_.objective.loss(to_span(candidate[i].predicted)) -
                       problem_.objective.loss(to_span(centre_[i].predicted));
        const double error = std::sqrt((rises.array() - rises.mean()).square().mean() / (replicates - 1));
        return rises.mean() > slack + 3 * error;
    }

    /// What the noise of one evaluation adds to the loss.
    double noise(const Vector& precisions) const {
        double total = 0;
        for (std::size_t i = 0; i < replicates; ++i) {
            const Eigen::ArrayXd gaps = centre_[i].predicted - centre_[(i + 1) % replicates].predicted;
            total += (gaps.isNaN().select(0, gaps.square()) * precisions.array()).sum();
        }
        return total / (2 * replicates);
    }

    /// Wide enough to hold the bootstrap's refits, and for the parameters' effects to stand above the noise.
    void reshape(const Information& information) {
        const double least = information.dispersion;
        const Matrix flexibility =
            map_eigenvalues(information.curvature, [&](double c) { return 1 / std::max(c, least); });
        const Matrix covariance = product(product(flexibility, information.scatter), flexibility);
        shape_ =
            map_eigenvalues(9 * covariance + (noise(information.precisions) / 2 + least) * flexibility,
                            [](double v) { return std::clamp(v, narrowest * narrowest, widest * widest); });
    }

    const Problem& problem_;
    const Budget& budget_;
    Random random_;
    std::vector<SampledPoint> centre_;
    std::vector<SampledPoint> explored_;
    Matrix shape_;
    double scale_ = 1;
    std::size_t rounds_ = 0;
    bool settled_ = false;
    std::optional<Region> region_;
    std::optional<Surface> surface_;
};

} // namespace

SearchResult search(const Problem& problem, const Budget& budget, Random random) {
    const std::size_t dimensions = problem.start.size();
    CommonRandomLoss common(problem, random.next(), budget.jobs);
    const LossFunction loss = std::ref(common);
    Minimum best{problem.start, loss(problem.start)};
    if (budget.global) best = minimise_globally(loss, best, budget.evaluations * 3 / 20);
    best = minimise_locally(loss, best, budget.evaluations * 3 / 20);

    Refinement refinement(problem, budget, best.point, random.branch(0));
    std::size_t left = budget.evaluations - common.evaluations() - Refinement::replicates;
    const std::size_t round_cost = Refinement::replicates + 2 * (dimensions + 4 + dimensions / 4);
    for (std::size_t rounds = std::clamp<std::size_t>(left / round_cost, 2, 10); rounds > 0; --rounds) {
        const std::size_t pairs = (left / rounds - Refinement::replicates) / 2;
        refinement.round(pairs);
        left -= 2 * pairs + Refinement::replicates;
    }
    SearchResult found = refinement.conclude();
    problem.spend(left);
    return found;
}

} // namespace cogspan
