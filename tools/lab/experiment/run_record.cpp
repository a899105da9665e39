#include "lab/experiment/run_record.hpp"

#include "lab/data/input_files.hpp"
#include "lab/measures/comparison_json.hpp"
#include "lab/tasks/task.hpp"
#include "support/text.hpp"
#include "support/version.hpp"

#include "support/paths.hpp"
#include <nlohmann/json.hpp>

namespace cogspan {
namespace {

using Record = nlohmann::ordered_json;

Record new_record() { return {{"format", 1}, {"version", std::string(version())}}; }

std::string record_text(const Record& record) {
    // A path need not be UTF-8.
    return record.dump(2, ' ', false, Record::error_handler_t::replace) + '\n';
}

Record setting_record(const std::string& value) {
    const std::optional<double> number = parse_number(value);
    return number ? Record(*number) : Record(value);
}

Record comparisons_record(const Summary& summary, std::span<const HumanData> human) {
    return comparisons_json(with_both_directions(compare(summary, human)));
}

Record model_record(const ModelRun& run) {
    Record parameters = Record::object();
    for (const Parameters::Entry& entry : run.simulated.model->parameters.entries())
        parameters[entry.declaration.name] = setting_record(entry.value);
    // Globals, and the parameters of productions.
    for (const Setting& setting : run.simulated.settings)
        if (!setting.name.starts_with(':')) parameters[setting.name] = setting_record(setting.value);
    return {{"model", shown_path(run.experiment.model.name)},
            {"comparisons", comparisons_record(run.simulated.summary, run.experiment.human)},
            {"parameters", parameters}};
}

} // namespace

std::string run_record(std::span<const ModelRun> runs, const std::vector<std::string>& warnings) {
    Record record = new_record();
    record["experiment"] = shown_path(runs[0].experiment.source.path);
    record["seed"] = runs[0].simulated.seed;
    record["subjects"] = runs[0].simulated.scores.people.size();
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

std::string run_record(const Scored& scored, const std::vector<std::string>& warnings) {
    Record record = new_record();
    std::vector<std::string> paths;
    std::ranges::transform(scored.request.paths, std::back_inserter(paths), shown_path);
    record["trials"] = paths.size() == 1 ? Record(paths[0]) : Record(paths);
    record["columns"] = scored.request.options.columns;
    record["options"] = scored.request.options.spelled();
    record["by"] = scored.request.by;
    record["subjects"] = scored.scores.people.size();
    record["inputs"] = with_shown_paths(input_hashes(scored.request.files));
    record["warnings"] = warnings;
    record["data_sets"] = data_sets_json(scored.human);
    record["comparisons"] = comparisons_record(scored.summary, scored.human);
    return record_text(record);
}

} // namespace cogspan
