#pragma once

#include "lab/fit/grid.hpp"
#include "lab/fit/journal.hpp"
#include "lab/fit/targets.hpp"

namespace cogspan {

class OutputFolder;

struct SweepOptions {
    std::vector<std::string> vary; ///< as Grid reads them
    std::optional<std::size_t> samples;
    std::vector<Setting> settings;
    Scoring scoring;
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
    /// Checks the settings without running any. Throws InputError.
    Sweep(std::shared_ptr<const Study> study, SweepOptions options);

    const std::shared_ptr<const Study>& study() const { return study_; }
    const Grid& grid() const { return grid_; }

    /// The journal in `folder`, with whatever this same sweep has finished there before.
    std::unique_ptr<Journal> open_journal(const OutputFolder& folder) const;
    /// A cell's record for the journal, the same on any machine.
    std::string run_cell(std::size_t cell, std::size_t jobs) const;
    /// Runs the cells that the journal lacks.
    void run(Journal& journal, const Monitor& monitor) const;
    /// Writes sweep.csv, summary.csv, sweep.json and the report from a full journal, a cell at a time.
    SweepResult write(OutputFolder& folder, const Journal& journal) const;

private:
    std::string description() const;
    Study::Run base_run() const;

    std::shared_ptr<const Study> study_;
    SweepOptions options_;
    Grid grid_;
    std::vector<std::string> labels_; ///< of the dimensions, with their units
};

} // namespace cogspan
