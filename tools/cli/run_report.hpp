#pragma once

#include "cli/timeline.hpp"

namespace cogspan::cli {

/// The page that `run --report` writes: the timeline, and the links at the end of the run.
std::string run_report(const Simulation& simulation, std::string_view description,
                       std::span<const Diagnostic> warnings, const Timeline& timeline);

/// Throws InputError unless `path` can be written, and holds nothing or such a page.
void require_place_for_report(const std::string& path);

} // namespace cogspan::cli
