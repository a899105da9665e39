#include "lab/experiment/run_record.hpp"

#include "lab/data/input_files.hpp"
#include "lab/measures/comparison_json.hpp"
#include "lab/tasks/task.hpp"
#include "support/text.hpp"

#include "support/paths.hpp"

namespace cogspan {
namespace {

JsonRecord setting_record(const std::string& value) {
    const std::optional<double> number = parse_number(value);
    return number ? JsonRecord(*number) : JsonRecord(value);
}

JsonRecord model_record(const ModelRun& run) {
    JsonRecord parameters = JsonRecord::object();
    for (const Parameters::Entry& entry : run.simulated.model->parameters.entries())
        parameters[entry.declaration.name] = setting_record(entry.value);
    // Globals, and the parameters of productions.
    for (const Setting& setting : run.simulated.settings)
        if (!setting.name.starts_with(':')) parameters[setting.name] = setting_record(setting.value);
    return {{"model", shown_path(run.experiment.model.name)},
            {"comparisons",
             comparisons_json(with_both_directions(compare(run.simulated.summary, run.experiment.human)))},
            {"parameters", parameters}};
}

} // namespace

std::string run_record(std::span<const ModelRun> runs, const std::vector<std::string>& warnings) {
    JsonRecord record;
    record["experiment"] = shown_path(runs[0].experiment.source.path);
    record["seed"] = runs[0].simulated.seed;
    record["subjects"] = runs[0].simulated.tallies.people.size();
    std::map<std::string, std::string> hashes;
    for (const ModelRun& run : runs) hashes.merge(input_hashes(run.experiment.source.files));
    record["inputs"] = with_shown_paths(hashes);
    record["warnings"] = warnings;
    record["method"] = runs[0].experiment.task->method();
    record["data_sets"] = data_sets_json(runs[0].experiment.human);
    if (runs.size() == 1)
        record.update(model_record(runs[0]));
    else
        for (const ModelRun& run : runs) record["models"][run.name] = model_record(run);
    return record_text(record);
}

} // namespace cogspan
