#pragma once

#include "lab/data/data_reader.hpp"
#include "lab/report/output_folder.hpp"

namespace cogspan {

struct ScoreRequest {
    std::vector<std::string> paths; ///< files or folders, which make one data set
    DataOptions options;            ///< for those; and for the human data, where they have such columns
    std::vector<std::string> by;    ///< the columns that are conditions
    std::vector<std::string> human; ///< trials or summaries to compare them with
    /// The text of every file, by path. If there are any, nothing is read from disk.
    std::map<std::string, std::string> files;
};

struct Scored {
    ScoreRequest request; ///< with its files filled in
    Scores scores;
    Summary summary;
    std::vector<HumanData> human;
    std::vector<Diagnostic> warnings;
};

/// Every measure of some files of trials. Throws InputError.
Scored score(ScoreRequest request);

/// For a terminal.
std::string results_text(const Scored& scored);

/// Writes summary.csv, run.json and the report.
void write_results(OutputFolder& folder, const Scored& scored);

} // namespace cogspan
