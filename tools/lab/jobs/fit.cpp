#include "lab/fit/fit.hpp"

#include "lab/jobs/job.hpp"
#include "support/ranges.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

/// What the final runs had, for each experiment.
Table settings_table(const Fit& fit, const FitResult& result) {
    Table table({text_column("experiment"), text_column("name"), text_column("value")});
    for (std::size_t study = 0; study < result.runs.size(); ++study)
        for (const Setting& setting : result.runs[study].run.settings)
            table.add_row({fit.studies()[study]->name, setting.name, setting.value});
    return table;
}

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
        options.add_flag("--per-participant", per_participant_, "Also fit each person in the trial data");
        options.add_flag("--local", plan_.local, "Search only from the files' values, with no global stage");
        options.add_count("--evaluations", plan_.evaluations,
                          "Runs of each experiment (default: 60, and 40 a parameter)");
        options.add_count("--subjects", plan_.subjects,
                          "Simulated people in each run (default: a tenth of the experiment's)");
        options.add_count("--final-subjects", plan_.final_subjects,
                          "Simulated people in the run that gives AIC and BIC (default: the experiment's)");
        options.add_count("--resamples", resamples_, "Bootstrap resamples");
    }

    std::string run_piece(std::size_t participant, const UnitPoint& start) override {
        Progress unseen(false, "", 0);
        return json_text(prepared().run_participant(participant, start, unseen).json());
    }

private:
    const Fit& prepared() {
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
        if (host.spread && !per_participant_)
            throw UsageError("an executor runs the fits to each participant; add per_participant=True");
        const Fit& fit = prepared();
        if (per_participant_) fit.participants();
        OutputFolder* folder = open_folder(input_paths(files_read_), fit_files(fit));
        FitResult result = fit.run(true);
        if (per_participant_)
            result.participants =
                host.spread ? fit_elsewhere(fit, result.point) : fit.run_participants(result.point, true);
        host.tell(fit_warnings(fit, result));
        if (folder != nullptr) write_fit(*folder, fit, result);
        commit();

        JobResults results;
        results.tables = {{"parameters", result.statistics.table()},
                          {"scores", result.statistics.criteria()},
                          {"comparisons", fit_comparisons(fit, result)},
                          {"settings", settings_table(fit, result)}};
        if (per_participant_) results.tables["participants"] = participant_table(fit, result);
        results.text = fmt::format(
            "{}\nOn a fresh seed:\n{}\n{}\nTo use the estimates, pass --parameters {}/fit.json{}{}\n",
            results.tables["parameters"].text(), results.tables["comparisons"].text(),
            results.tables["scores"].text(), out_.value_or("."), model_.empty() ? "" : " --model " + model_,
            learner_.empty() ? "" : " --learner " + learner_);
        return results;
    }

    std::vector<FitStatistics> fit_elsewhere(const Fit& fit, const UnitPoint& start) const {
        std::vector<FitStatistics> fits(fit.participants().size());
        Progress progress(true, "Fitting each participant", fits.size());
        const auto keep = [&](std::size_t participant, const std::string& json) {
            fits.at(participant) = FitStatistics::from_json(json);
            progress.advance();
        };
        host.spread({fits.size(), [](std::size_t) { return false; }, keep, files_read_, start});
        return fits;
    }

    std::vector<std::string> paths_;
    FitOptions plan_;
    std::optional<std::uint64_t> resamples_ = plan_.resamples;
    bool per_participant_ = false;
    std::optional<Fit> fit_;
};

} // namespace

std::unique_ptr<Job> fit_job() { return std::make_unique<FitJob>(); }

} // namespace cogspan
