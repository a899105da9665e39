#pragma once

#include "lab/fit/grid.hpp"
#include "lab/fit/journal.hpp"
#include "lab/fit/targets.hpp"
#include "support/json_record.hpp"

namespace cogspan {

class OutputFolder;

struct SweepOptions {
    std::vector<std::string> vary; ///< as Grid reads them
    std::optional<std::size_t> samples;
    std::vector<Setting> settings;
    LossOptions loss;
    std::optional<std::uint64_t>
        seed; ///< every cell has the same, so that they differ only by their settings
    std::optional<std::size_t> subjects;
    std::size_t jobs = 0;
    std::vector<Diagnostic> warnings; ///< on the settings, for the results
};

struct SweepResult {
    Table best; ///< the ten cells of least loss; none if there are no human figures
    std::vector<Diagnostic> warnings;
};

/// Runs a study in every cell of a grid.
class Sweep {
public:
    /// Checks the settings, and runs one person of a study that is opaque. Throws InputError.
    Sweep(std::shared_ptr<const Study> study, SweepOptions options);

    const Grid& grid() const { return grid_; }

    /// For its journal: the same for two sweeps only if they give the same results.
    std::string identity() const;
    /// A cell's record for the journal, the same on any machine.
    std::string run_cell(std::size_t cell, std::size_t jobs) const;
    /// Runs the cells that the journal lacks.
    void run(Journal& journal, bool show_progress) const;
    /// Reads a full journal, a cell at a time. A `folder` gets sweep.csv, summary.csv, sweep.json and the
    /// report, and `table` gets the text of sweep.csv. Either may be null.
    SweepResult gather(const Journal& journal, OutputFolder* folder, std::string* table) const;

private:
    JsonRecord description() const;
    Study::Run base_run() const;

    std::shared_ptr<const Study> study_;
    SweepOptions options_;
    Grid grid_;
    std::vector<std::string> labels_; ///< of the dimensions, with their units
    std::string pilot_;               ///< the summary of that person
};

} // namespace cogspan
