#pragma once

#include "cli/timeline.hpp"
#include "support/table.hpp"

namespace cogspan::cli {

/// The page that `run --report` writes: the timeline, any BOLD response, and the links at the end of the run.
std::string run_report(const Simulation& simulation, std::string_view description,
                       std::span<const Diagnostic> warnings, const Timeline& timeline, const Table& bold);

/// Throws InputError unless `path` can be written, and holds nothing or such a page.
void require_place_for_report(const std::string& path);

} // namespace cogspan::cli
