#include "lab/fit/counting.hpp"

#include <algorithm>

namespace cogspan {

bool pools_other_rows(const SummaryRow& row, const Summary& summary) {
    const auto gaps = std::ranges::count(row.levels, "");
    const auto is_within = [&](const SummaryRow& other) {
        return other.measure == row.measure && !std::isnan(other.value) &&
               std::ranges::count(other.levels, "") < gaps &&
               std::ranges::equal(row.levels, other.levels,
                                  [](const auto& a, const auto& b) { return a.empty() || a == b; });
    };
    return gaps != 0 && std::ranges::any_of(summary.rows, is_within);
}

std::string division_key(const SummaryRow& row, const Summary& summary) {
    if (row.measure->divided_by.empty()) return {};
    std::string key(row.measure->name);
    for (std::size_t i = 0; i < row.levels.size(); ++i)
        if (summary.conditions[i] != row.measure->divided_by) key += '\0' + row.levels[i];
    return key;
}

} // namespace cogspan
