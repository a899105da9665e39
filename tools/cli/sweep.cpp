#include "lab/fit/sweep.hpp"

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/study_options.hpp"
#include "lab/report/output_folder.hpp"

#include <fmt/core.h>

namespace cogspan::cli {
namespace {

struct SweepCommand : StudyOptions {
    std::string experiment;
    std::vector<std::string> vary;
    std::optional<std::uint64_t> samples;
    std::optional<std::uint64_t> subjects;
};

void declare_sweep(Subcommand& command, SweepCommand& options) {
    command.add("experiment", options.experiment, "An experiment (.json) or a conditioning design")
        .required();
    command
        .add("--vary", options.vary, "NAME=LOW:HIGH:STEP, NAME=A,B,C, or NAME=LOW:HIGH to sample; repeatable")
        .required()
        .called("NAME=VALUES");
    command.add("--samples", options.samples, "Sobol samples of the ranges that have no step");
    command.add("--subjects", options.subjects, "Simulated people in each cell (default: the experiment's)");
    options.declare(command);
}

void run_sweep(const SweepCommand& options) {
    const auto study = options.open(options.experiment);
    std::vector<Diagnostic> warnings;
    std::vector<Setting> settings = options.earlier_estimates(*study, warnings);
    settings.insert(settings.end(), options.settings.begin(), options.settings.end());
    const Scoring scoring = options.scoring();
    const Sweep sweep(study, {options.vary, options.samples, settings, scoring, options.seed,
                              options.subjects, options.jobs, warnings});
    OutputFolder folder(options.out, options.inputs({study}));
    const auto journal = sweep.open_journal(folder);
    const std::size_t cells = sweep.grid().size();
    if (journal->finished() > 0)
        print_diagnostics({{{Severity::note, fmt::format("resuming, with {} of {} cells finished",
                                                         journal->finished(), cells)}}});
    sweep.run(*journal, {.show_progress = true});
    const SweepResult result = sweep.write(folder, *journal);
    print_diagnostics(result.warnings);
    print_diagnostics(folder.commit());
    journal->remove();
    if (result.best.rows() > 0) print("The best cells:\n" + result.best.text() + '\n');
    print(fmt::format("{} cells are in {}/sweep.csv; the report is {}/report.html\n", cells, options.out,
                      options.out));
}

} // namespace

void add_sweep_command(CommandLine& line) {
    line.add("sweep", "Run an experiment over a grid or a sample of parameter values", declare_sweep,
             run_sweep);
}

} // namespace cogspan::cli
