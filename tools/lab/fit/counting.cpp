#include "lab/fit/counting.hpp"

#include <algorithm>

namespace cogspan {
namespace {

enum class Observed { outcome, time, distance, sequel, strength };

constexpr std::pair<std::string_view, Observed> by_rank[] = {
    {"position_accuracy", Observed::outcome},
    {"list_accuracy", Observed::outcome},
    {"accuracy", Observed::outcome},
    {"response_rate", Observed::outcome},
    {"omission_rate", Observed::outcome},
    {"transposition_rate", Observed::outcome},
    {"intrusion_rate", Observed::outcome},
    {"repetition_rate", Observed::outcome},
    {"correct_latency_s", Observed::time},
    {"latency_s", Observed::time},
    {"transposition_share", Observed::distance},
    {"fill_in_ratio", Observed::sequel},
    {"response", Observed::strength},
};

} // namespace

std::size_t measure_rank(std::string_view measure) {
    const auto* found = std::ranges::find(by_rank, measure, &std::pair<std::string_view, Observed>::first);
    if (found == std::end(by_rank)) throw std::logic_error("a measure has no rank: " + std::string(measure));
    return found - by_rank;
}

bool measures_overlap(std::string_view a, std::string_view b) {
    return by_rank[measure_rank(a)].second == by_rank[measure_rank(b)].second;
}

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
    const bool is_share = measure_named(row.measure).kind == MeasureKind::share;
    if (!is_share && row.measure != "response_rate") return {};
    std::string key = row.measure;
    for (std::size_t i = 0; i < row.levels.size(); ++i)
        if (summary.conditions[i] != (is_share ? "position" : "response")) key += '\0' + row.levels[i];
    return key;
}

} // namespace cogspan
