#pragma once

#include "lab/fit/dispatcher.hpp"
#include "lab/fit/findings.hpp"
#include "lab/fit/targets.hpp"

namespace cogspan {

struct FitOptions {
    std::vector<std::string> free;      ///< NAME=LOW:HIGH
    std::vector<std::string> free_each; ///< the same, with a value for each study
    std::vector<Setting> settings;      ///< of a free parameter, its start
    LossOptions loss;
    std::optional<std::uint64_t> seed;
    std::optional<std::size_t> subjects; ///< in each evaluation
    std::optional<std::size_t> final_subjects;
    std::optional<std::size_t> evaluations;
    std::size_t resamples = 1000; ///< the most groups of people that a jackknife leaves out
    bool local = false;           ///< leaves out the survey
    bool per_participant = false;
    std::string hold_out; ///< as make_folds() takes it, if anything
    std::optional<std::size_t> folds;
    std::size_t jobs = 0;
    std::vector<Diagnostic> warnings; ///< on the settings, for the results
};

/// Each study at some estimates, on a seed that no search used.
struct FinalRuns {
    std::vector<Study::Run> runs;
    std::vector<Study::Outcome> outcomes;
};

/// A fit to some of the data, scored on the rest.
struct FoldResult {
    std::string held_out;
    std::vector<std::pair<std::string, double>> estimates;
    std::vector<std::string> refitted; ///< the own parameters of experiments that were held out whole
    Scores scores;
    std::vector<std::vector<Comparison>> comparisons; ///< by study
    bool finished = true;
};

struct FitResult {
    FitStatistics statistics;
    std::vector<UnitEstimate> profiles; ///< by parameter
    FinalRuns final;
    std::vector<FoldResult> folds;
    std::vector<FitStatistics> participants; ///< none, or one for each of Fit::participants()
};

/// Fits one study, or several jointly.
class Fit {
public:
    /// Checks everything, with one small run of each study. Throws InputError.
    Fit(Studies studies, FitOptions options);

    /// For run(). It must not outlive the fit.
    Dispatcher dispatcher(Dispatcher::Options options = {}) const;
    /// Of all the data together, then of each fold and each participant.
    FitResult run(Dispatcher& dispatcher) const;
    /// One run of a study, or one participant's whole fit: the same on any machine.
    std::string run_piece(const std::string& request, std::size_t jobs) const;

    const Studies& studies() const { return studies_; }
    const FitOptions& options() const { return options_; }
    const FreeParameters& parameters() const { return parameters_; }
    const std::vector<Participant>& participants() const { return participants_; }
    std::uint64_t seed() const { return options_.seed.value_or(studies_.front()->seed); }
    const Targets& targets() const { return portions_.front().targets; }
    /// How many people an evaluation simulates in that study.
    std::size_t subjects(std::size_t study) const;
    std::size_t final_subjects(std::size_t study) const;

private:
    struct Figures {
        std::string name;
        Targets targets;
    };
    /// A run of one study: only the parameters that apply to it count.
    struct StudyRun {
        std::size_t study = 0;
        UnitPoint point;
        std::uint64_t seed = 0;
    };
    struct Goal {
        const Targets& targets;
        UnitPoint start;
        std::vector<bool> is_free; ///< the others keep their start
        bool intervals = true;
        Random random;
        std::function<std::vector<Predictions>(std::span<const StudyRun>)> simulate;
        std::function<void(std::string_view stage, double loss, std::size_t runs)> announce;
    };

    void check_options() const;
    void add_folds();
    Predictions predict(const Targets& targets, const Participant* participant, const StudyRun& run,
                        std::size_t jobs) const;
    SearchResult seek(const Goal& goal) const;
    /// For one of `portions_`, whose runs the dispatcher makes.
    Goal dispatched_goal(std::size_t portion, Dispatcher& dispatcher) const;
    FinalRuns run_final(const Targets& targets, const Participant* participant, const UnitPoint& point,
                        Random random, std::size_t jobs) const;
    Scores score(const Targets& targets, const FinalRuns& final, const SearchResult& found) const;
    FoldResult run_fold(std::size_t fold, Dispatcher& dispatcher) const;
    FitStatistics run_participant(std::size_t index, const UnitPoint& start, std::size_t jobs) const;

    Studies studies_;
    FitOptions options_;
    FreeParameters parameters_;
    std::vector<Participant> participants_;
    std::vector<Summary> pilots_;
    std::vector<Figures> portions_; ///< all the data, then the training and the test of each fold
};

} // namespace cogspan
