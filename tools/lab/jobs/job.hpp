#pragma once

#include "lab/fit/dispatcher.hpp"
#include "lab/fit/function_study.hpp"
#include "lab/fit/targets.hpp"
#include "lab/jobs/options.hpp"
#include "lab/report/output_folder.hpp"

namespace cogspan {

/// What the program that runs a job gives it.
struct Host {
    Catalogue catalogue;
    std::function<void(std::span<const Diagnostic>)> tell; ///< takes warnings and notes as they come
    std::function<void(Simulation&)> prepare;              ///< binds the model's host functions
    /// Has other processes do the pieces, by Job::run_piece() with these files. Without it, they run here.
    std::function<void(const Pieces&, const FileTexts&)> spread;
    FileTexts files; ///< as InputFiles takes these two
    FileTexts tables;
    bool wants_tables = false;                    ///< those that may be large are made only then
    std::optional<ExperimentFunction> experiment; ///< for a sweep or a fit, in place of a file
};

struct JobResults {
    std::string text; ///< for a terminal
    std::map<std::string, Table> tables;
    std::string csv; ///< a sweep's table, which its cells wrote
};

/// One of simulate, score, condition, sweep, fit and compare, as both the command line and Python run it.
class Job {
public:
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    virtual ~Job() = default;

    /// Once the options are taken. With an --out, the results are written there too. Throws InputError.
    JobResults run();
    /// The same on any machine. The options are those of the job that spread it.
    virtual std::string run_piece(const std::string& /*request*/) {
        throw std::logic_error("this job has no pieces");
    }

    const std::optional<std::string>& out() const { return out_; }

    const std::string name;
    const std::string help;
    Options options;
    DataOptions data;
    Host host;

protected:
    Job(std::string name, std::string help);
    virtual JobResults work() = 0;

    void add_data_options();
    /// Those of all jobs that run a model or a learner.
    void add_run_options(bool fit_for_each_model = false);

    /// Before the work, so that a folder which cannot take these files costs no time. Null without an --out.
    OutputFolder* open_folder(std::vector<std::string> inputs, const std::vector<std::string>& results);
    void commit();
    /// What the fit.json of --parameters gives that experiment and model.
    std::vector<Setting> earlier_estimates(std::size_t index, const std::string& experiment,
                                           const std::string& model, std::vector<Diagnostic>& warnings);
    ExperimentSource source(const std::string& path, const std::string& model) const {
        return {path, model, human_, data, host.files, host.tables};
    }

    std::optional<std::string> out_;
    std::vector<std::string> human_;
    std::vector<std::string> fits_;
    std::vector<Setting> settings_;
    std::optional<std::uint64_t> seed_;
    std::optional<std::uint64_t> jobs_;
    FileTexts files_read_;

private:
    std::optional<double> figure_width_ = FigureStyle().width;
    std::vector<std::string> labels_;
    std::optional<OutputFolder> folder_;
};

/// A sweep or a fit.
class SearchJob : public Job {
protected:
    SearchJob(std::string name, std::string help);

    /// The host's experiment, if it has one; else a file's if the path ends in .json, or a conditioning
    /// design.
    std::shared_ptr<const Study> open_study(const std::string& path);
    LossOptions loss_options() const { return {criterion_named(objective_), measures_, weights_}; }

    std::string model_;
    std::string learner_;
    std::mutex preparing_; ///< a worker's threads may ask for their first pieces at once

private:
    std::string objective_ = "likelihood";
    std::vector<std::string> measures_;
    std::vector<std::string> weights_;
};

std::unique_ptr<Job> simulate_job();
std::unique_ptr<Job> score_job();
std::unique_ptr<Job> condition_job();
std::unique_ptr<Job> sweep_job();
std::unique_ptr<Job> fit_job();
std::unique_ptr<Job> compare_job();
inline constexpr std::array all_jobs{simulate_job, score_job, condition_job, sweep_job, fit_job, compare_job};

} // namespace cogspan
