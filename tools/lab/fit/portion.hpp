#pragma once

#include "lab/fit/study.hpp"

namespace cogspan {

/// What a fit sees of one data set.
struct Seen {
    Summary summary;                 ///< with the data set's rows; those out of sight have no value
    std::vector<std::size_t> people; ///< behind it, if the data set has trials
};

/// Some of the human data: what is seen of each data set, if anything.
using Portion = std::function<std::optional<Seen>(std::size_t study, const HumanData&)>;

Seen all_of(const HumanData& data);
/// The trials of those people for whom `is_chosen` holds. Nothing, if there are none.
std::optional<Seen> trials_of(const HumanData& data,
                              const std::function<bool(const TalliesByPerson::Person&)>& is_chosen);

/// Those who have trials in the studies' data, in order of appearance.
std::vector<Participant> participants_in(const Studies& studies);
Portion own_trials(const Participant& participant);

} // namespace cogspan
