#pragma once

#include "lab/fit/estimates.hpp"
#include "lab/fit/targets.hpp"

namespace cogspan {

/// From the simulated people of a run of each study. The noise of a run adds to any loss, the more so the
/// fewer its people, and the jackknife takes that out (Quenouille 1956). It leaves out at most `resamples`
/// groups.
Scores score_runs(const Targets& targets, std::span<const Study::Outcome> outcomes, std::size_t parameters,
                  std::size_t resamples);

} // namespace cogspan
