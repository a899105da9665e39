#pragma once

#include "lab/search/profile.hpp"
#include "lab/search/search.hpp"

namespace cogspan {

/// An optimum with its profiles, if they were traced.
struct Traced {
    const Optimum* optimum = nullptr;
    std::vector<Profile> profiles;
};

/// The estimates at the `best` optimum, with intervals that hold the `others`, which fit about as well.
SearchResult conclude(const Traced& best, std::span<const Traced> others);

} // namespace cogspan
