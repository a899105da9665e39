#include "lab/jobs/score.hpp"

#include "lab/data/input_files.hpp"
#include "lab/experiment/run_record.hpp"
#include "lab/measures/comparison_report.hpp"
#include "lab/measures/left_out.hpp"
#include "support/csv.hpp"

#include "support/paths.hpp"
#include <fmt/format.h>

namespace cogspan {
namespace {

std::vector<Contender> as_contender(const Scored& scored) {
    const std::vector<std::string>& paths = scored.request.paths;
    std::vector<Contender> contenders;
    contenders.emplace_back(paths.size() == 1 ? file_stem(paths[0]) : "data", scored.summary, scored.human);
    return contenders;
}

} // namespace

Scored score(ScoreRequest request) {
    Scored scored{std::move(request)};
    const ScoreRequest& asked = scored.request;
    InputFiles files(scored.request.files);
    Diagnostics notes;
    DataReader reader(asked.options, files, notes);
    scored.scores = reader.score(asked.paths, asked.by);
    scored.summary = scored.scores.summary();
    if (scored.summary.table().rows() == 0)
        throw InputError(
            Diagnostic{.message = "no measure can be had, as the columns that would give one are empty",
                       .file = asked.paths[0]});
    scored.human = read_human_data(asked.human, reader, scored.summary.conditions);
    reader.finish();
    require_matching_levels(scored.summary, scored.human);
    for (const Diagnostic& warning : comparison_warnings(as_contender(scored), scored.human))
        notes.add(warning);
    scored.warnings = notes.list();
    return scored;
}

std::string results_text(const Scored& scored) { return comparison_text(as_contender(scored), scored.human); }

void write_results(OutputFolder& folder, const Scored& scored) {
    const ScoreRequest& asked = scored.request;
    folder.write("summary.csv", to_csv(scored.summary.table()));
    Report report(asked.paths.size() == 1 ? "Scores of " + file_name(asked.paths[0])
                                          : fmt::format("Scores of {} files", asked.paths.size()));
    report.warnings(scored.warnings);
    report.paragraph(fmt::format("People: {}.", scored.scores.people.size()));
    report_data_options(report, asked.options.spelled());
    const std::vector<Contender> contender = as_contender(scored);
    report_comparison(report, contender, scored.human);
    report_measures(report, contender);
    folder.write("run.json", run_record(scored, report.write(folder)));
}

} // namespace cogspan
