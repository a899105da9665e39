#include "lab/search/search.hpp"

#include "lab/search/conclusion.hpp"
#include "lab/search/survey.hpp"
#include "support/ranges.hpp"
#include "support/table.hpp"

namespace cogspan {
namespace {

/// Shares of the planned evaluations. Descents have the rest, and may go over it if no limit is given.
constexpr double survey_share = 0.15, close_look_share = 0.3, profile_share = 0.25;
/// A later descent is given up if it would need this many more rounds like its last to catch up with the
/// best.
constexpr double hopeless_rounds = 10;
constexpr std::size_t most_leads = 3; ///< of one set of profiles
/// A lead that is this near to the end of a descent, in every range, is taken to be on its way there.
constexpr double same_hollow = 1.0 / 16;

struct Effort {
    Index repeats; ///< of the differences, for each dimension
    Index runs;    ///< at each point

    std::size_t evaluations(std::size_t dimensions) const { return 2 * repeats * dimensions + runs; }
};
/// Three runs are the fewest from which a point's noise can be told.
constexpr Effort rough{1, 3}, middling{2, 8};

/// The slopes' need of runs grows with their number, and the centre's does not.
Effort close_effort(std::size_t evaluations, std::size_t dimensions) {
    const auto runs =
        std::max(2 * rough.runs, static_cast<Index>(evaluations / (1 + std::sqrt(dimensions / 2.0))));
    return {std::max<Index>(2, (evaluations - runs) / (2 * dimensions)), runs};
}

/// Whether more runs would narrow an interval that says something.
bool is_noisy(const Optimum& optimum) {
    return (optimum.monte_carlo_share.array() > noisy_share && optimum.half_width.array() < vague_half_width)
        .any();
}

class Search {
public:
    Search(const Problem& problem, const Budget& budget, Random random)
        : problem_(problem), budget_(budget), dimensions_(problem.dimensions()),
          planned_(budget.evaluations.value_or(Budget::usual_evaluations(dimensions_))),
          sampler_(problem, budget.evaluations.value_or(Budget::most_evaluations(dimensions_)), random),
          close_(close_effort(share(close_look_share), dimensions_)) {}

    SearchResult run() {
        announce("survey", planned_);
        descend_from(survey(sampler_, budget_.global ? share(survey_share) : 0));
        Profiles profiles;
        for (std::size_t traced = SIZE_MAX; budget_.intervals && traced != best_index();) {
            look_again(best_index());
            traced = best_index();
            announce("profiles", for_profiles());
            profiles = trace_profiles(sampler_, best(), for_profiles());
            follow(profiles.leads);
        }
        SearchResult result = conclude({&best(), profiles.parameters}, trace_others());
        result.evaluations = sampler_.used();
        result.is_finished = result.is_finished && is_finished_;
        return result;
    }

private:
    std::size_t share(double part) const { return static_cast<std::size_t>(part * planned_); }
    std::size_t close_look() const { return close_.evaluations(dimensions_); }
    std::size_t for_profiles() const { return budget_.intervals ? share(profile_share) : 0; }
    std::size_t best_index() const {
        return std::ranges::min_element(optima_, {}, &Optimum::least_loss) - optima_.begin();
    }
    const Optimum& best() const { return optima_[best_index()]; }

    void announce(std::string_view stage, std::size_t evaluations) const {
        problem_.announce(stage, least_loss_, evaluations);
    }

    /// The first descent of all may take what was meant for the profiles.
    void descend_from(std::vector<Sample> starts) {
        const bool is_of_leads = !optima_.empty();
        std::vector<Descent> descents;
        for (Sample& start : starts) {
            const std::size_t reserve = is_of_leads ? 0 : close_look() + (ends_.empty() ? 0 : for_profiles());
            Descent descent(sampler_, std::move(start));
            if (!descend(descent, rough, reserve) && is_of_leads) is_finished_ = false;
            if (!descent.has_started()) continue;
            ends_.push_back(descent.centre());
            descents.push_back(std::move(descent));
        }
        std::ranges::stable_sort(descents, {},
                                 [](const Descent& descent) { return descent.centre().plain_loss; });
        for (Descent& descent : descents) {
            if (is_contender(descent) && descent.centre().is_noisy() && close_.repeats > middling.repeats)
                descend(descent, middling, close_look() + for_profiles());
            if (!is_contender(descent)) continue;
            optima_.push_back(look_closely(descent, close_with_spare(&descents.back() - &descent + 1)));
            descents_.push_back(std::move(descent));
            least_loss_ = best().least_loss();
        }
    }

    /// Until it is finished, hopeless or at a known optimum. Returns false if the evaluations ran out.
    bool descend(Descent& descent, Effort effort, std::size_t reserve) {
        const double to_beat = least_rough_loss_;
        for (int rounds = 0;; ++rounds) {
            announce("descent", close_look() + for_profiles() + 2 * dimensions_);
            const double before = descent.centre().plain_loss;
            if (!descent.round(effort.repeats, effort.runs, reserve)) return false;
            const Sample& now = descent.centre();
            if (effort.runs == rough.runs) least_rough_loss_ = std::fmin(least_rough_loss_, now.plain_loss);
            if (optima_.empty()) least_loss_ = std::fmin(least_loss_, std::max(now.loss, 0.0));
            const bool is_hopeless =
                rounds > 1 && now.plain_loss - to_beat > hopeless_rounds * std::abs(before - now.plain_loss);
            if (descent.is_finished() || is_hopeless || is_known(now)) return true;
        }
    }

    /// What the descents left of the planned evaluations is shared among so many looks.
    Effort close_with_spare(std::size_t looks) const {
        constexpr double for_steps = 4.0 / 3;
        const double spare =
            static_cast<double>(planned_ - for_profiles()) - static_cast<double>(sampler_.used());
        return close_effort(std::max<double>(spare / looks / for_steps, share(close_look_share)),
                            dimensions_);
    }

    bool is_known(const Sample& end) const {
        return std::ranges::any_of(optima_, [&](const Optimum& optimum) {
            return optimum.holds(end) && !optimum.is_beaten_by(end);
        });
    }

    bool is_contender(const Descent& descent) const {
        return optima_.empty() ||
               (!is_known(descent.centre()) && best().admits(descent.centre(), descent.promise()));
    }

    /// Steps are judged on a third of the runs, and their end gets all.
    Optimum look_closely(Descent& descent, Effort effort) {
        if (!descent.centre().is_noisy()) effort = rough;
        const Index step_runs = std::max(effort.runs / 3, rough.runs);
        bool has_looked = false;
        do {
            announce("close look", effort.evaluations(dimensions_) + for_profiles());
            if (!descent.round(effort.repeats, step_runs, effort.runs - step_runs)) break;
            has_looked = true;
        } while (!descent.is_finished());
        Sample centre = descent.centre();
        if (has_looked) sampler_.fill(centre, effort.runs);
        Optimum optimum(problem_, descent, std::move(centre));
        optimum.is_finished = optimum.is_finished && has_looked;
        return optimum;
    }

    /// With twice the runs, if the simulation's noise rules an interval and the evaluations allow it.
    void look_again(std::size_t index) {
        const Effort twice{2 * close_.repeats, 2 * std::max(close_.runs, optima_[index].centre.runs())};
        if (is_noisy(optima_[index]) && sampler_.affords(2 * twice.evaluations(dimensions_) + for_profiles()))
            optima_[index] = look_closely(descents_[index], twice);
    }

    /// Those that fit about as well as the best, each once.
    std::vector<Traced> trace_others() {
        std::vector<Traced> others;
        for (const Optimum& other : optima_) {
            const auto holds_it = [&](const Traced& known) { return known.optimum->holds(other.centre); };
            if (budget_.intervals && &other != &best() && !holds_it({&best()}) &&
                std::ranges::none_of(others, holds_it) && best().admits(other.centre, other.gain))
                others.push_back({&other, trace_near(sampler_, other)});
        }
        std::ranges::stable_sort(others, {}, [](const Traced& other) { return other.optimum->least_loss(); });
        return others;
    }

    void follow(const std::vector<Reading>& leads) {
        std::vector<Sample> starts;
        for (const Reading& lead : leads) {
            const auto is_near = [&](const Vector& other) {
                return (other - lead.refitted).cwiseAbs().maxCoeff() < same_hollow;
            };
            const auto leads_to = [&](const Sample& end) { return is_near(end.point) && !best().holds(end); };
            if (starts.size() == most_leads || std::ranges::any_of(followed_, is_near) ||
                (lead.rise >= 0 && std::ranges::any_of(ends_, leads_to)))
                continue;
            starts.push_back({lead.refitted});
            followed_.push_back(lead.refitted);
        }
        descend_from(std::move(starts));
    }

    const Problem& problem_;
    const Budget& budget_;
    std::size_t dimensions_;
    std::size_t planned_;
    Sampler sampler_;
    Effort close_;
    std::vector<Sample> ends_; ///< of the descents
    std::vector<Vector> followed_;
    std::vector<Optimum> optima_;
    std::vector<Descent> descents_; ///< that led to those
    double least_loss_ = no_value;
    double least_rough_loss_ = no_value;
    bool is_finished_ = true;
};

} // namespace

SearchResult search(const Problem& problem, const Budget& budget, Random random) {
    return Search(problem, budget, random).run();
}

} // namespace cogspan
