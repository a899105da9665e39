// The order in which free recall goes through a list.

#include "lab/tasks/lists/sheet.hpp"
#include "support/ranges.hpp"

#include <algorithm>

namespace cogspan {
namespace {

constexpr int farthest_lag = 5;

/// `inputs` has each response's input position, from 1; or 0 if it is not a list item's first recall.
void score_starts(std::span<const int> inputs, int length, ScoreSheet& sheet) {
    ScoreSheet::Rows& starts = sheet.rows(measures::first_recall_probability, 1, length);
    for (int input = 1; input <= length; ++input)
        starts[input].add_case(!inputs.empty() && inputs[0] == input);
    sheet.rows(measures::first_correct_share, 1, length);
    if (const auto first = std::ranges::find_if(inputs, std::identity()); first != inputs.end())
        sheet.add_to_share(measures::first_correct_share, *first);
}

/// The lag-CRP. `is_left` says which input positions can still be recalled.
void score_transitions(std::span<const int> inputs, std::vector<bool> is_left, ScoreSheet& sheet) {
    const int length = static_cast<int>(is_left.size());
    const int reach = std::min(farthest_lag, length - 1);
    ScoreSheet::Rows& lags = sheet.rows(measures::lag_crp, -reach, reach);
    for (std::size_t at = 0; at + 1 < inputs.size(); ++at) {
        const int from = inputs[at], to = inputs[at + 1];
        if (from != 0) is_left[from - 1] = false;
        if (from == 0 || to == 0) continue;
        for (int input = std::max(1, from - reach); input <= std::min(length, from + reach); ++input)
            if (is_left[input - 1]) lags[input - from].add_case(input == to);
    }
}

} // namespace

void score_free_order(const RecalledList& list, ScoreSheet& sheet) {
    // An item that was shown twice counts at its first place.
    std::vector<bool> is_first_showing;
    for (const RecalledList::Item item : list.presented)
        is_first_showing.push_back(index_of(list.presented, item) == is_first_showing.size());

    std::vector<int> inputs;
    double intrusions = 0, repetitions = 0;
    for (std::size_t at = 0; at < list.answers.size(); ++at) {
        const RecallOutcome outcome = list.outcome(at);
        intrusions += outcome == RecallOutcome::intrusion ? 1 : 0;
        repetitions += outcome == RecallOutcome::repetition ? 1 : 0;
        inputs.push_back(outcome == RecallOutcome::correct
                             ? static_cast<int>(index_of(list.presented, list.given(at))) + 1
                             : 0);
    }
    sheet.row(measures::intrusions).add(intrusions);
    sheet.row(measures::repetitions).add(repetitions);
    score_starts(inputs, static_cast<int>(list.length()), sheet);
    score_transitions(inputs, std::move(is_first_showing), sheet);
}

} // namespace cogspan
