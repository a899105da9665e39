#pragma once

#include "lab/fit/estimates.hpp"
#include "lab/fit/free_parameters.hpp"
#include "lab/search/search.hpp"

namespace cogspan {

/// What a search found, in the parameters' own units, and what must be said of it. It has no scores yet.
FitStatistics findings(const FreeParameters& parameters, const SearchResult& found);

} // namespace cogspan
