#include "lab/fit/fit.hpp"

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/study_options.hpp"
#include "lab/report/output_folder.hpp"

#include <fmt/core.h>

namespace cogspan::cli {
namespace {

struct FitCommand : StudyOptions {
    std::vector<std::string> experiments;
    FitOptions fit;
    bool per_participant = false;
};

void declare_fit(Subcommand& command, FitCommand& options) {
    FitOptions& fit = options.fit;
    command
        .add("experiments", options.experiments,
             "Experiments (.json) or conditioning designs, fitted jointly")
        .required();
    command
        .add("--free", fit.free,
             "A parameter to estimate; EXPERIMENT/NAME is one experiment's own; repeatable")
        .called("NAME=LOW:HIGH");
    command.add("--free-each", fit.free_each, "The same, with a value for each experiment; repeatable")
        .called("NAME=LOW:HIGH");
    command.add("--per-participant", options.per_participant, "Also fit each person in the trial data");
    command.add("--local", fit.local, "Search only from the files' values, with no global stage");
    command.add("--evaluations", fit.evaluations,
                "Runs of each experiment (default: 60, and 40 a parameter)");
    command.add("--subjects", fit.subjects,
                "Simulated people in each run (default: a tenth of the experiment's)");
    command.add("--final-subjects", fit.final_subjects,
                "Simulated people in the run that gives AIC and BIC (default: the experiment's)");
    command.add("--resamples", fit.resamples, "Bootstrap resamples");
    options.declare(command);
}

void run_fit(const FitCommand& options) {
    if (options.fit.free.empty() && options.fit.free_each.empty())
        throw UsageError("--free or --free-each is required");
    FitOptions chosen = options.fit;
    Studies studies;
    for (const std::string& path : options.experiments) {
        const Study& study = *studies.emplace_back(options.open(path));
        for (const Setting& setting : options.earlier_estimates(study, chosen.warnings))
            chosen.settings.push_back({study.name + '/' + setting.name, setting.value});
    }
    chosen.settings.insert(chosen.settings.end(), options.settings.begin(), options.settings.end());
    chosen.scoring = options.scoring();
    chosen.seed = options.seed;
    chosen.jobs = options.jobs;

    const Fit fit(studies, chosen);
    if (options.per_participant) fit.participants();
    OutputFolder folder(options.out, options.inputs(studies));
    prepare_for_fit(folder, fit);
    FitResult result = fit.run({.show_progress = true});
    if (options.per_participant)
        result.participants = fit.run_participants(result.point, {.show_progress = true});
    write_fit(folder, fit, result);
    print_diagnostics(fit_warnings(fit, result));
    print_diagnostics(folder.commit());
    print(fmt::format("{}\nOn a fresh seed:\n{}\n{}\n", result.estimates.table().text(),
                      fit_comparisons(fit, result).text(), result.estimates.scores().text()));
    std::string model = options.model.empty() ? "" : " --model " + options.model;
    if (!options.learner.empty()) model += " --learner " + options.learner;
    print(fmt::format(
        "The report is {0}/report.html. To use the estimates, pass --parameters {0}/fit.json{1}\n",
        options.out, model));
}

} // namespace

void add_fit_command(CommandLine& line) {
    line.add("fit", "Estimate parameters from human data, with intervals", declare_fit, run_fit);
}

} // namespace cogspan::cli
