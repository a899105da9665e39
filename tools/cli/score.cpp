#include "lab/jobs/score.hpp"

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "lab/data/input_files.hpp"

namespace cogspan::cli {
namespace {

struct ScoreArguments {
    ScoreRequest request;
    std::string out;
};

void declare_score(Subcommand& command, ScoreArguments& arguments) {
    ScoreRequest& request = arguments.request;
    command.add("TRIALS", request.paths, "Files or folders of trials: a row per item, per list or per trial")
        .required()
        .called("FILE");
    command.keep_together("TRIALS");
    command.add("--out", arguments.out, "Folder for the results").required().called("DIR");
    command.add("--by", request.by, "A column that is a condition; repeatable").called("COLUMN");
    command
        .add("--human", request.human, "Trials, a folder of them or a summary, to compare with; repeatable")
        .called("FILE");
    command.add_data_options(request.options);
}

void score_file(const ScoreArguments& arguments) {
    const Scored scored = score(arguments.request);
    OutputFolder folder(arguments.out, input_paths(scored.request.files));
    print_diagnostics(scored.warnings);
    write_results(folder, scored);
    print_diagnostics(folder.commit());
    print(results_text(scored));
    print("\nThe results and report.html are in " + folder.path() + '\n');
}

} // namespace

void add_score_command(CommandLine& line) {
    line.add("score", "Compute the measures of anyone's trial data", declare_score, score_file);
}

} // namespace cogspan::cli
