#include "lab/jobs/replay_options.hpp"

#include "kernel/files.hpp"
#include "lab/fit/estimates.hpp"
#include "support/paths.hpp"
#include "support/ranges.hpp"

#include <fmt/core.h>

namespace cogspan {

void ReplayOptions::declare(Options& options) {
    const std::size_t first = options.list.size();
    options.add_count("--subject", subject, "The person, as numbered in trials.csv (default: 1)");
    options.add_count("--list", list, "The list, as numbered in trials.csv (default: all)");
    options.add_count("--trial", trial, "The same, in a table of trials");
    options.add("--model", model, "FILE", "A model in place of the experiment's");
    options.add("--parameters", fit, "FILE", "Take parameters from the fit.json of an earlier fit");
    options.add_count("--subjects", subjects, "How many people were simulated, if not the file's number");
    for (std::size_t i = first; i < options.list.size(); ++i) options.list[i].group = "Inside an experiment";
}

void ReplayOptions::refuse_for_model() const {
    const std::pair<const char*, bool> options[] = {
        {"--subject", subject.has_value()},   {"--list", list.has_value()}, {"--trial", trial.has_value()},
        {"--subjects", subjects.has_value()}, {"--model", !model.empty()},  {"--parameters", !fit.empty()}};
    for (const auto& [name, is_given] : options)
        if (is_given)
            throw UsageError(
                fmt::format("{} is for an experiment; give its .json file in place of the model", name));
}

std::unique_ptr<Replay> ReplayOptions::open(const std::string& path, const Catalogue& catalogue,
                                            std::span<const Setting> settings,
                                            std::optional<std::uint64_t> seed,
                                            std::function<void(Simulation&)> prepare) const {
    if (subjects && !subject)
        throw UsageError("--subjects says how many people were simulated; choose one of them with --subject");
    Experiment experiment = load_experiment({.path = path, .model = model});
    const std::string_view name = experiment.task->parts().name;
    const bool has_lists = name == "list";
    if (has_lists ? trial : list)
        throw UsageError(fmt::format("this experiment has {0}s, so give --{0} in place of --{1}", name,
                                     has_lists ? "trial" : "list"));

    SimulateOptions options{.seed = seed, .subjects = subjects, .prepare = std::move(prepare)};
    if (!fit.empty())
        options.settings = read_estimates(read_source(fit), experiment.name, file_name(experiment.model.name),
                                          experiment.warnings);
    append(options.settings, settings);
    return std::make_unique<Replay>(std::move(experiment), catalogue, options, subject.value_or(1),
                                    has_lists ? list : trial);
}

} // namespace cogspan
