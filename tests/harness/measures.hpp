#pragma once

#include "lab/tasks/serial_recall/scoring.hpp"

#include <algorithm>

namespace cogspan {

inline const Measure* recall_measure(std::string_view name) {
    const std::vector<const Measure*> all = recall_measures();
    return all.at(std::ranges::find(all, name, &Measure::name) - all.begin());
}

} // namespace cogspan
