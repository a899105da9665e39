#pragma once

#include "lab/data/data_options.hpp"
#include "support/diagnostics.hpp"

#include <optional>
#include <set>

namespace cogspan {

/// What became of the user's options over all of a command's files, so that none is ignored.
struct OptionUse {
    std::set<std::string> applied;                  ///< the options, as spelled, whose column some file had
    std::set<std::string> matched;                  ///< the filters and recodings whose value some cell had
    std::map<std::string, std::string> near_misses; ///< cells that are their value, but written otherwise
    std::set<std::string> columns;                  ///< of the files, for suggestions
    std::map<std::string, std::set<std::string>> values; ///< some in each filter's column, likewise

    /// Refuses an option that had no effect or nearly matched a value, and notes those that matched none.
    void require_all_used(const DataOptions& options, Diagnostics& notes) const;
    /// What to say of one whose column no file had, if there is one.
    std::optional<std::string> unused_option(const DataOptions& options) const;
    std::string unmatched_filter(const DataOptions::Filter& filter) const;

private:
    std::set<std::string> values_of(const DataOptions::Filter& filter) const;
};

/// For a message: some of them, and a count of the rest.
std::string first_few(std::vector<std::string> names);

} // namespace cogspan
