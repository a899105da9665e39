#include "lab/fit/fit_results.hpp"
#include "lab/jobs/job.hpp"
#include "support/ranges.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

class FitJob : public SearchJob {
public:
    FitJob() : SearchJob("fit", "Estimate parameters from human data, with intervals") {
        options
            .add("EXPERIMENTS", paths_, "FILE", "Experiments (.json) or conditioning designs, fitted jointly")
            .required = true;
        options.add("--free", plan_.free, "NAME=LOW:HIGH",
                    "A parameter to estimate; EXPERIMENT/NAME is one experiment's own");
        options.add("--free-each", plan_.free_each, "NAME=LOW:HIGH",
                    "The same, with a value for each experiment");
        options.add_flag("--per-participant", plan_.per_participant,
                         "Also fit each person in the trial data");
        options.add(
            "--hold-out", plan_.hold_out, "WHAT",
            "Also score the fit on data that it did not see: people, experiments or a condition's levels, in "
            "turn; or only some, as in length=8,9");
        options.add_count("--folds", plan_.folds, "In how many turns they are held out (default: 5)");
        options.add_flag("--local", plan_.local,
                         "Start only from the files' values, with no survey of the ranges");
        options.add_count("--evaluations", plan_.evaluations,
                          "The most runs of each experiment in one search (default: as needed)");
        options.add_count("--subjects", plan_.subjects,
                          "Simulated people in each run (default: a tenth of the experiment's)");
        options.add_count("--final-subjects", plan_.final_subjects,
                          "Simulated people in the run that gives AIC and BIC (default: the experiment's)");
        options.add_count("--resamples", resamples_,
                          "The most groups of people that the jackknife leaves out");
    }

    std::string run_piece(const std::string& request) override { return prepared().run_piece(request, 1); }

private:
    const Fit& prepared() {
        const std::lock_guard lock(preparing_);
        if (fit_) return *fit_;
        if (plan_.free.empty() && plan_.free_each.empty())
            throw UsageError("--free or --free-each is required");
        Studies studies;
        for (const std::string& path : paths_) {
            const Study& study = *studies.emplace_back(open_study(path));
            for (const Setting& setting : earlier_estimates(0, study.name, study.model, plan_.warnings))
                plan_.settings.push_back({study.name + '/' + setting.name, setting.value});
        }
        append(plan_.settings, settings_);
        plan_.loss = loss_options();
        plan_.seed = seed_;
        plan_.resamples = resamples_.value_or(plan_.resamples);
        plan_.jobs = jobs_.value_or(0);
        return fit_.emplace(studies, plan_);
    }

    JobResults work() override {
        const Fit& fit = prepared();
        OutputFolder* folder = open_folder(input_paths(files_read_), fit_files(fit));
        Dispatcher::Options how{.journal = out_ ? *out_ + "/fit.journal" : "", .show_progress = true};
        if (host.spread) how.spread = [&](const Pieces& pieces) { host.spread(pieces, files_read_); };
        Dispatcher dispatcher = fit.dispatcher(how);
        if (dispatcher.recovered() > 0)
            host.tell(
                {{{Severity::note, fmt::format("resuming, with {} runs finished", dispatcher.recovered())}}});
        const FitResult result = fit.run(dispatcher);
        dispatcher.progress().wipe();
        host.tell(fit_warnings(fit, result));
        JobResults results{.tables = fit_tables(fit, result)};
        if (folder != nullptr) write_fit(*folder, fit, result, results.tables);
        commit();
        dispatcher.remove_journal();
        results.text = text(results.tables);
        return results;
    }

    std::string text(const FitTables& tables) const {
        const auto part = [&](const char* title, const char* name) {
            return tables.contains(name) ? title + tables.at(name).text() + '\n' : "";
        };
        return fmt::format(
            "{}{}{}{}{}To use the estimates, pass --parameters {}/fit.json{}{}\n", part("", "parameters"),
            part("These fit about as well:\n", "rivals"), part("On a fresh seed:\n", "comparisons"),
            part("On what was held out:\n", "folds"), part("", "scores"), out_.value_or("."),
            model_.empty() ? "" : " --model " + model_, learner_.empty() ? "" : " --learner " + learner_);
    }

    std::vector<std::string> paths_;
    FitOptions plan_;
    std::optional<std::uint64_t> resamples_ = plan_.resamples;
    std::optional<Fit> fit_;
};

} // namespace

std::unique_ptr<Job> fit_job() { return std::make_unique<FitJob>(); }

} // namespace cogspan
