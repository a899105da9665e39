#pragma once

#include "kernel/declaration.hpp"
#include "lab/experiment/experiment.hpp"
#include "lab/run/progress.hpp"

namespace cogspan {

/// A real person, who may have trials in several data sets.
struct Participant {
    std::string name;
    std::string file;  ///< as in TalliesByPerson::Person
    std::string label; ///< the name, after the file's where others share it
};

/// What can be swept or fitted: an experiment with its model, a conditioning design with its learner, or a
/// function of the host's.
class Study {
public:
    struct Run {
        std::vector<Setting> settings;
        std::uint64_t seed = 0;
        std::size_t subjects = 0;
        std::size_t jobs = 1;
        const Participant* participant = nullptr; ///< whose session everyone gets, if the design has it
    };
    struct Outcome {
        Summary summary;
        std::vector<Diagnostic> warnings;
        TalliesByPerson tallies; ///< of the simulated people behind the summary
    };
    struct Quantity {
        std::optional<double> value;
        std::string unit;
    };

    virtual ~Study() = default;

    /// May be called from several threads at once.
    virtual Outcome run(const Run& run) const = 0;
    /// What `name` is under `settings`, without running. Throws InputError if they are not allowed.
    virtual Quantity inspect(std::span<const Setting> settings, const std::string& name) const = 0;

    std::string name;
    std::string model; ///< its file's name, or the learner's
    std::uint64_t seed = 1;
    std::size_t subjects = 1;
    std::size_t rotation = 1; ///< as in Task
    std::vector<HumanData> human;
    std::map<std::string, std::string> hashes; ///< of every input, by path
    std::string variant;                       ///< what else the results depend on, such as the learner
    std::vector<Diagnostic> warnings;
    bool is_opaque = false; ///< only a run shows what it measures, and whether it has changed
};

using Studies = std::vector<std::shared_ptr<const Study>>;

/// `prepare` binds the host's functions in each new Simulation.
std::shared_ptr<const Study> experiment_study(Experiment experiment, Catalogue catalogue,
                                              std::function<void(Simulation&)> prepare = {});

/// An empty `learner` is the first of all_learners(). Fills in `source.files`.
std::shared_ptr<const Study> conditioning_study(ExperimentSource& source, const std::string& learner);

/// The numbers of LOW:HIGH or LOW:HIGH:STEP, or none if `text` is not numbers and colons.
std::vector<double> colon_numbers(std::string_view text);
/// A number as the value of a Setting, to that many significant digits.
std::string setting_text(double value, int digits = 6);

/// Runs the study, and adds to any InputError which values of the `varied` parameters caused it.
Study::Outcome run_varied(const Study& study, Study::Run run, std::span<const Setting> varied);

/// Adds those of `more` that `warnings` lacks. Two on one subject, as those of two cells may be, are one.
void merge_warnings(std::vector<Diagnostic>& warnings, std::span<const Diagnostic> more);

} // namespace cogspan
