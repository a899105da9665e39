#pragma once

#include "lab/experiment/results.hpp"
#include "lab/measures/comparison.hpp"
#include "lab/report/report.hpp"

namespace cogspan {

/// How one or more models agree with people over several experiments. It keeps no trials, so its memory does
/// not grow with them.
class Scoreboard {
public:
    /// With a folder, each experiment's tables are written there as it is added.
    explicit Scoreboard(OutputFolder* folder);

    /// The models' runs of one experiment.
    void add(std::span<const ModelRun> runs);
    /// Writes scoreboard.csv and the report, and returns the text for a terminal.
    std::string finish();

private:
    /// One measure of one experiment, with its data sets and directions together.
    struct Score {
        std::string experiment;
        std::string model;
        Comparison comparison;
    };

    Table scores_table() const;
    Table means_table() const;

    OutputFolder* folder_;
    std::size_t jobs_ = 1;
    std::vector<Score> scores_;
    std::vector<Diagnostic> warnings_;
    Report details_{""};
};

} // namespace cogspan
