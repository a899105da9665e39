#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "kernel/files.hpp"
#include "lab/conditioning/conditioning.hpp"
#include "lab/data/input_files.hpp"
#include "lab/fit/estimates.hpp"
#include "lab/report/output_folder.hpp"
#include "lab/run/progress.hpp"
#include "support/paths.hpp"

namespace cogspan::cli {
namespace {

struct ConditionOptions {
    std::string design;
    std::string out;
    std::vector<std::string> learners;
    std::uint64_t runs = ConditioningPlan().runs;
    std::vector<std::string> trials;
    std::optional<std::uint64_t> seed;
    std::uint64_t jobs = 0;
    std::string fit;
    std::vector<Setting> settings;
};

void declare_condition(Subcommand& command, ConditionOptions& options) {
    command.add("design", options.design, "A group a line, such as: Blocking | 20A+ | 20AB+ | #B")
        .called("FILE")
        .required();
    command.add("--out", options.out, "Folder for the tables and the report").called("DIR").required();
    command.add("--learner", options.learners, "A learner to run; repeatable (default: all)")
        .one_of({learner_names().begin(), learner_names().end()});
    command.add("--runs", options.runs, "Runs of each group, each with fresh links and orders");
    command
        .add("--trial", options.trials,
             "Show the network's units through this trial; repeatable (default: the first group's first and "
             "last reinforced trials)")
        .called("GROUP:PHASE:TRIAL");
    command.add("--parameters", options.fit, "Use the estimates of a fit.json, with one --learner")
        .called("FILE");
    command.add_seed(options.seed);
    command.add_jobs(options.jobs);
    command.add_settings(options.settings);
}

/// With estimates, the default is that of a fit.
std::vector<std::string> learners(const ConditionOptions& options) {
    return options.learners.empty() && !options.fit.empty() ? std::vector{learner_names().front()}
                                                            : options.learners;
}

std::vector<Setting> all_settings(const ConditionOptions& options, std::vector<Diagnostic>& warnings) {
    if (options.fit.empty()) return options.settings;
    if (options.learners.size() > 1) throw UsageError("--parameters is for one --learner");
    std::vector<Setting> settings = read_estimates(read_source(options.fit), file_stem(options.design),
                                                   learners(options).front(), warnings);
    if (std::erase_if(settings,
                      [](const Setting& setting) { return setting.name.starts_with("response."); }) > 0)
        warnings.push_back(
            {Severity::note,
             "responses are in the learner's own unit, without the fit's response.scale and response.offset",
             options.fit});
    settings.insert(settings.end(), options.settings.begin(), options.settings.end());
    return settings;
}

ConditioningResults run_with_progress(const ConditioningPlan& plan, std::size_t jobs) {
    Progress progress({.show_progress = true}, "Conditioning", plan.steps());
    return condition(plan, jobs, &progress);
}

void run_condition(const ConditionOptions& options) {
    std::vector<Diagnostic> warnings;
    ConditioningPlan plan{.design = read_design(read_source(options.design)), .runs = options.runs};
    plan.learners = learners(options);
    plan.settings = all_settings(options, warnings);
    plan.seed = options.seed.value_or(plan.seed);
    for (const std::string& trial : options.trials) plan.shown.push_back(find_trial(plan.design, trial));

    OutputFolder out(options.out, {options.design, options.fit});
    out.expect({"responses.csv", "summary.csv", "units.csv", "run.json", "report.html"});
    ConditioningResults results = run_with_progress(plan, options.jobs);
    results.warnings.insert(results.warnings.begin(), warnings.begin(), warnings.end());
    print_diagnostics(results.warnings);
    write_results(out, results);
    print_diagnostics(out.commit());
    print(final_responses(results).text());
}

} // namespace

void add_condition_command(CommandLine& line) {
    line.add("condition", "Run a conditioning design on one or more learners", declare_condition,
             run_condition);
}

} // namespace cogspan::cli
