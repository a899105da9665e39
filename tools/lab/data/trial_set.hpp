#pragma once

#include "lab/data/data_file.hpp"
#include "lab/measures/levels.hpp"
#include "lab/measures/summary.hpp"

#include <unordered_map>

namespace cogspan {

/// The files of one data set of trials, and what they have in common: the people and the conditions.
class TrialSet {
public:
    /// Messages on the whole set go to `notes`, under `name`.
    TrialSet(std::string name, std::vector<const DataFile*> files, std::vector<std::string> by,
             Diagnostics& notes)
        : files(std::move(files)), by(std::move(by)), name_(std::move(name)), notes_(notes) {}

    /// Each is given once, however many files call for it.
    void note(std::string message, Severity severity = Severity::note);
    /// Says in `tallies` which file each person belongs to.
    TalliesByPerson with_files(TalliesByPerson tallies) const;

    const std::vector<const DataFile*> files;
    const std::vector<std::string> by;

private:
    friend class TrialColumns;

    std::string name_;
    Diagnostics& notes_;
    std::set<std::string> noted_;
    std::map<std::pair<std::string, std::string>, std::size_t> people_;    ///< by file and name
    std::vector<std::string> homes_;                                       ///< the file of each
    std::map<std::string, std::string> first_homes_;                       ///< by name
    std::map<std::pair<std::string, std::string>, std::string> spellings_; ///< by column and folded label
};

/// The columns that every form of trial data shares, in one file: who, in which conditions, and how fast.
class TrialColumns {
public:
    TrialColumns(TrialSet& set, const DataFile& file, std::span<const std::string> by);

    /// The person's number. A new one is added to `scorer`.
    template <class Scorer>
    std::size_t person(const CsvFile::Row& row, Scorer& scorer) {
        const auto [entry, is_new] = people_.try_emplace(std::string(subject_ ? row.text(*subject_) : ""));
        if (is_new)
            entry->second = enrol(row, [&](const std::string& name) { return scorer.add_person(name); });
        return entry->second;
    }
    Levels levels(const CsvFile::Row& row);

    std::optional<std::size_t> latency_column() const { return latency_; }
    /// The row's latency, or no_value.
    double latency(const CsvFile::Row& row);
    /// Checks a number in the latency column, and turns it into seconds.
    double seconds(const CsvFile::Row& row, std::string_view text);
    /// Refuses times in the wrong unit.
    void finish() const;

private:
    std::optional<std::size_t> find_subject();
    std::size_t enrol(const CsvFile::Row& row, const std::function<std::size_t(const std::string&)>& add);
    void check_spelling(const CsvFile::Row& row, std::size_t column, const std::string& scope,
                        const std::string& label);

    TrialSet& set_;
    const DataFile& file_;
    const bool is_ours_;
    std::optional<std::size_t> subject_;
    std::vector<std::size_t> by_;
    std::optional<std::size_t> latency_;
    double per_second_ = 1;
    std::size_t latencies_ = 0;
    std::size_t long_latencies_ = 0;
    std::size_t short_latencies_ = 0;
    std::unordered_map<std::string, std::size_t> people_; ///< by cell
};

/// No mean time of a response in an experiment is this long, while nearly all are in milliseconds.
constexpr double implausible_seconds = 100;
/// Nor is any this short, while all are in seconds that are taken for milliseconds.
constexpr double least_plausible_seconds = 0.02;

/// Whether the column has one of the usual names for a person.
bool names_people(const DataFile& file, std::size_t column);

} // namespace cogspan
