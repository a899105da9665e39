#include "cli/study_options.hpp"

#include "kernel/files.hpp"
#include "lab/fit/estimates.hpp"
#include "lab/fit/open.hpp"

namespace cogspan::cli {

void StudyOptions::declare(Subcommand& command) {
    command.add("--out", out, "Folder for the results").required().called("DIR");
    command.add("--model", model, "A model in place of the experiment's").called("MODEL");
    command.add("--learner", learner, "For a conditioning design (default: attention-network)")
        .called("NAME");
    command
        .add("--human", human,
             "Trials, a folder of them or a summary, in place of the experiment's; repeatable")
        .called("FILE");
    command.add("--objective", objective, "How misses are scored").one_of(criterion_names());
    command
        .add("--measure", measures,
             "Score only this measure, data set, direction or experiment; join several "
             "names with / to narrow it; repeatable")
        .called("SELECTOR");
    command.add("--weight", weights, "Multiply the loss of what it selects; repeatable").called("SELECTOR=W");
    command.add("--parameters", parameters, "Take parameters from an earlier fit").called("fit.json");
    command.add_settings(settings);
    command.add_seed(seed);
    command.add_jobs(jobs);
    command.add_data_options(data);
}

std::shared_ptr<const Study> StudyOptions::open(const std::string& path) const {
    ExperimentSource source{path, model, human, data};
    return open_study(source, learner);
}

std::vector<std::string> StudyOptions::inputs(const Studies& studies) const {
    std::vector<std::string> paths = study_inputs(studies);
    if (!parameters.empty()) paths.push_back(parameters);
    return paths;
}

std::vector<Setting> StudyOptions::earlier_estimates(const Study& study,
                                                     std::vector<Diagnostic>& warnings) const {
    if (parameters.empty()) return {};
    return read_estimates(read_source(parameters), study.name, study.model, warnings);
}

} // namespace cogspan::cli
