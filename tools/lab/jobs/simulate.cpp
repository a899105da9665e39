#include "lab/experiment/scoreboard.hpp"
#include "lab/jobs/job.hpp"
#include "lab/measures/comparison_report.hpp"
#include "support/paths.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <set>

namespace cogspan {
namespace {

class SimulateJob : public Job {
public:
    SimulateJob()
        : Job("simulate", "Run simulated people through an experiment, and compare them with real ones") {
        options.add("EXPERIMENT", paths_, "FILE", "An experiment file; several give one scoreboard")
            .required = true;
        options.add("--model", models_, "FILE",
                    "In place of the file's; several are compared, and may each have their --parameters");
        options.add_count("--subjects", subjects_, "How many people to simulate");
        add_run_options(/*fit_for_each_model=*/true);
        add_data_options();
    }

private:
    /// An experiment with one of the models.
    struct Entry {
        Experiment experiment;
        SimulateOptions plan;
    };
    using Entries = std::vector<Entry>;

    JobResults work() override {
        if (fits_.size() > 1 && fits_.size() != models_.size())
            throw UsageError("give --parameters once, or once for each --model");
        std::vector<Entries> all;
        std::vector<std::string> inputs;
        for (const std::string& path : paths_) {
            Entries& entries = all.emplace_back();
            for (const std::string& model : models_.empty() ? std::vector<std::string>{""} : models_) {
                if (std::ranges::count(models_, model) > 1)
                    throw UsageError("--model " + model + " is given twice");
                Experiment experiment = load_experiment(source(path, model));
                SimulateOptions planned = plan(experiment, entries.size());
                append(inputs, input_paths(experiment.source.files));
                // A fault in the last of them should not wait for the others' runs.
                Diagnostics given_later;
                if (all.size() > 1 || !entries.empty())
                    compile_model(experiment, host.catalogue, planned.settings, given_later);
                entries.push_back({std::move(experiment), std::move(planned)});
            }
        }
        return all.size() == 1 ? run_one(all[0], inputs) : run_several(all, inputs);
    }

    /// The runs refer to what this adds to `simulated`.
    std::vector<ModelRun> run_models(const Entries& entries, std::deque<Simulated>& simulated) {
        const auto path_of = [](const Entry& entry) { return entry.experiment.model.name; };
        std::vector<ModelRun> runs;
        for (const std::string& name : short_names(collect(entries, path_of))) {
            const Entry& entry = entries[runs.size()];
            runs.push_back({name, entry.experiment,
                            simulated.emplace_back(simulate(entry.experiment, host.catalogue, entry.plan))});
        }
        host.tell(results_warnings(runs));
        return runs;
    }

    JobResults run_several(const std::vector<Entries>& all, const std::vector<std::string>& inputs) {
        if (host.wants_tables) throw UsageError("give one experiment at a time, since their tables differ");
        if (!human_.empty())
            throw UsageError("--human is for one experiment; give each of several its data in its own file");
        std::set<std::string> names;
        for (const Entries& entries : all)
            if (const std::string& name = entries[0].experiment.name; !names.insert(lower_case(name)).second)
                throw UsageError("two experiments are named " + name + "; rename one, or leave it out");
        Scoreboard scoreboard(open_folder(inputs, {"scoreboard.csv", "report.html"}));
        for (const Entries& entries : all) {
            std::deque<Simulated> simulated;
            scoreboard.add(run_models(entries, simulated));
        }
        JobResults results{scoreboard.finish()};
        commit();
        return results;
    }

    JobResults run_one(const Entries& entries, const std::vector<std::string>& inputs) {
        OutputFolder* folder = open_folder(inputs, {"trials.csv", "summary.csv", "run.json", "report.html"});
        std::deque<Simulated> simulated;
        const std::vector<ModelRun> runs = run_models(entries, simulated);
        if (folder != nullptr) write_results(*folder, runs);
        commit();

        const std::vector<Contender> contenders = contenders_of(runs);
        JobResults results{comparison_text(contenders, entries[0].experiment.human)};
        if (!host.wants_tables) return results;
        results.tables["trials"] = runs.size() > 1 ? joint_trials(runs) : std::move(simulated[0].trials);
        results.tables["summary"] = joint_summary(contenders).table();
        results.tables["people"] = joint_people(runs);
        results.tables["comparisons"] = comparison_table(contenders);
        return results;
    }

    SimulateOptions plan(Experiment& experiment, std::size_t index) {
        std::vector<Setting> settings =
            earlier_estimates(index, experiment.name, file_name(experiment.model.name), experiment.warnings);
        append(settings, settings_);
        return {.settings = settings,
                .seed = seed_,
                .subjects = subjects_,
                .jobs = jobs_.value_or(0),
                .show_progress = true,
                .prepare = host.prepare};
    }

    std::vector<std::string> paths_;
    std::vector<std::string> models_;
    std::optional<std::uint64_t> subjects_;
};

} // namespace

std::unique_ptr<Job> simulate_job() { return std::make_unique<SimulateJob>(); }

} // namespace cogspan
