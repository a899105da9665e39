#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "kernel/files.hpp"
#include "lab/data/input_files.hpp"
#include "lab/experiment/results.hpp"
#include "lab/fit/estimates.hpp"
#include "standard/catalogue.hpp"

#include "support/paths.hpp"
#include <algorithm>

namespace cogspan::cli {
namespace {

struct SimulateArguments {
    std::string experiment;
    std::string out;
    std::vector<std::string> models;
    std::vector<std::string> human;
    DataOptions data;
    std::vector<std::string> fits;
    std::vector<Setting> settings;
    std::optional<std::uint64_t> subjects;
    std::optional<std::uint64_t> seed;
    std::uint64_t jobs = 0;
};

void declare_simulate(Subcommand& command, SimulateArguments& arguments) {
    command.add("EXPERIMENT", arguments.experiment, "An experiment file").required().called("FILE");
    command.add("--out", arguments.out, "Folder for the results").required().called("DIR");
    command.add("--model", arguments.models, "In place of the file's; repeat it to compare models")
        .called("FILE");
    command.add("--subjects", arguments.subjects, "How many people to simulate");
    command
        .add("--human", arguments.human,
             "Trials, a folder of them or a summary, in place of the file's; repeatable")
        .called("FILE");
    command
        .add("--parameters", arguments.fits, "Use the estimates of a fit.json; one, or one for each --model")
        .called("FILE");
    command.add_settings(arguments.settings);
    command.add_seed(arguments.seed);
    command.add_jobs(arguments.jobs);
    command.add_data_options(arguments.data);
}

/// One for each model.
std::vector<Experiment> load_with_models(const SimulateArguments& arguments) {
    if (arguments.fits.size() > 1 && arguments.fits.size() != arguments.models.size())
        throw UsageError("give --parameters once, or once for each --model");
    std::vector<Experiment> experiments;
    for (const std::string& model :
         arguments.models.empty() ? std::vector<std::string>{""} : arguments.models) {
        if (std::ranges::count(arguments.models, model) > 1)
            throw UsageError("--model " + model + " is given twice");
        experiments.push_back(
            load_experiment({arguments.experiment, model, arguments.human, arguments.data}));
    }
    return experiments;
}

SimulateOptions options_for(const SimulateArguments& arguments, Experiment& experiment, std::size_t model) {
    SimulateOptions options{.seed = arguments.seed,
                            .subjects = arguments.subjects,
                            .jobs = arguments.jobs,
                            .monitor = {.show_progress = true}};
    if (!arguments.fits.empty())
        options.settings =
            read_estimates(read_source(arguments.fits[model % arguments.fits.size()]), experiment.name,
                           file_name(experiment.model.name), experiment.warnings);
    options.settings.insert(options.settings.end(), arguments.settings.begin(), arguments.settings.end());
    return options;
}

void simulate_experiment(const SimulateArguments& arguments) {
    std::vector<Experiment> experiments = load_with_models(arguments);
    std::vector<std::string> models;
    std::vector<std::string> inputs = arguments.fits;
    std::vector<SimulateOptions> options;
    for (Experiment& experiment : experiments) {
        options.push_back(options_for(arguments, experiment, models.size()));
        models.push_back(experiment.model.name);
        std::ranges::move(experiment.inputs(), std::back_inserter(inputs));
        // A fault in the last model should not wait for the others' runs.
        Diagnostics given_later;
        if (models.size() > 1)
            compile_model(experiment, standard_catalogue(), options.back().settings, given_later);
    }
    OutputFolder folder(arguments.out, inputs);
    prepare_for_simulation(folder);

    std::vector<Simulated> results;
    for (std::size_t i = 0; i < experiments.size(); ++i)
        results.push_back(simulate(experiments[i], standard_catalogue(), options[i]));
    std::vector<ModelRun> runs;
    for (const std::string& name : short_names(models))
        runs.push_back({name, experiments[runs.size()], results[runs.size()]});

    print_diagnostics(results_warnings(runs));
    write_results(folder, runs);
    print_diagnostics(folder.commit());
    print(results_text(runs));
    print("\nThe results and report.html are in " + folder.path() + '\n');
}

} // namespace

void add_simulate_command(CommandLine& line) {
    line.add("simulate", "Run simulated people through an experiment, and compare them with real ones",
             declare_simulate, simulate_experiment);
}

} // namespace cogspan::cli
