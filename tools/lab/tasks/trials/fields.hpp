#pragma once

#include "kernel/time.hpp"
#include "support/csv.hpp"
#include "support/json.hpp"

namespace cogspan {

/// The names of the columns that `json` refers to as "$column", at any depth.
void collect_column_references(const Json& json, std::vector<std::string>& names);

/// An object of the design, as it holds for one row of the table of trials: a value "$column" stands for the
/// row's cell, and an empty cell, or NA, for a key that is not given.
class TrialFields {
public:
    TrialFields(const Json& object, const CsvFile& table, const CsvFile::Row& row)
        : object_(object), table_(table), row_(row) {}

    const Json& object() const { return object_; }
    TrialFields of(const Json& other) const { return {other, table_, row_}; }

    /// Empty if it is not given.
    std::string text(std::string_view key) const;
    /// The same for a text that is shown or said, where NA need not mean an empty cell.
    std::string stimulus(std::string_view key) const;
    std::optional<double> number(std::string_view key, double least, double most) const;
    std::optional<int> integer(std::string_view key, int least, int most) const;
    std::optional<Time> duration(std::string_view key) const;
    std::optional<bool> flag(std::string_view key) const;

    /// Points at the cell if the value comes from one, or else at the design.
    InputError error(std::string_view key, std::string message) const;

private:
    std::optional<std::size_t> column(std::string_view key) const;

    const Json& object_;
    const CsvFile& table_;
    const CsvFile::Row& row_;
};

} // namespace cogspan
