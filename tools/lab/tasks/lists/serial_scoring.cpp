// Where each response of serial recall stands, against where it should.

#include "lab/tasks/lists/sheet.hpp"
#include "support/ranges.hpp"

#include <algorithm>

namespace cogspan {
namespace {

/// A list's answers beside the right ones, by output position from 0.
class SerialAttempt {
public:
    SerialAttempt(const RecalledList& list, ScoreSheet& sheet)
        : list_(list), sheet_(sheet), length_(static_cast<int>(list.length())) {}

    void score() {
        sheet_.row(measures::list_accuracy).add_case(list_.is_whole());
        sheet_.row(measures::item_accuracy).add(static_cast<double>(list_.placed()) / length_);
        std::vector<RecallOutcome> outcomes;
        for (std::size_t at = 0; at < std::max(list_.length(), list_.answers.size()); ++at)
            outcomes.push_back(list_.outcome(at));
        for (const auto& [outcome, measure] :
             {std::pair(RecallOutcome::correct, &measures::position_accuracy),
              {RecallOutcome::omission, &measures::omission_rate},
              {RecallOutcome::intrusion, &measures::intrusion_rate},
              {RecallOutcome::repetition, &measures::repetition_rate},
              {RecallOutcome::transposition, &measures::transposition_rate}}) {
            ScoreSheet::Rows& rows = sheet_.rows(*measure, 1, length_);
            for (int at = 0; at < length_; ++at) rows[at + 1].add_case(outcomes[at] == outcome);
        }
        score_transpositions(outcomes);
        score_sequel();
        if (list_.layout.pair) score_pair(list_.layout.pair->first, list_.layout.pair->second);
    }

private:
    RecalledList::Item target(std::size_t at) const { return list_.presented[list_.due(at)]; }
    RecalledList::Item given(std::size_t at) const { return list_.given(at); }

    /// The item's nearest place. Where it has several, those that it did not fill come first.
    int home_of(int at) const {
        std::tuple nearest(true, INT32_MAX, 0);
        for (int home = 0; home < length_; ++home)
            if (target(home) == given(at))
                nearest = std::min(nearest, {given(home) == given(at), std::abs(home - at), home});
        return std::get<2>(nearest);
    }

    std::size_t place_in_group(std::size_t at) const {
        std::size_t place = list_.due(at);
        for (auto size = list_.layout.group_sizes.begin(); place >= *size; ++size) place -= *size;
        return place;
    }

    void score_transpositions(std::span<const RecallOutcome> outcomes) {
        const bool is_grouped = list_.layout.group_sizes.size() > 1;
        sheet_.rows(measures::transposition_share, 1, length_ - 1);
        if (is_grouped) sheet_.row(measures::interposition_share);
        for (int at = 0; at < std::ssize(outcomes); ++at) {
            if (outcomes[at] != RecallOutcome::transposition) continue;
            const int home = home_of(at);
            sheet_.add_to_share(measures::transposition_share, std::abs(home - at));
            if (is_grouped)
                sheet_.row(measures::interposition_share)
                    .add_case(at < length_ && place_in_group(at) == place_in_group(home));
        }
    }

    /// What follows the list's first error, if that is an item given one place early.
    void score_sequel() {
        Tally& fill_ins = sheet_.row(measures::fill_in_ratio);
        int at = 0;
        while (at < length_ && given(at) == target(at)) ++at;
        if (at + 2 >= length_ || given(at) != target(at + 1) || target(at) == target(at + 2)) return;
        if (given(at + 1) == target(at) || given(at + 1) == target(at + 2))
            fill_ins.add_case(given(at + 1) == target(at));
    }

    void score_pair(std::size_t first, std::size_t second) {
        const RecalledList::Item a = list_.presented[first], b = list_.presented[second];
        const int lag = static_cast<int>(second - first);
        const std::size_t all = list_.answers.size();
        sheet_.row(measures::pair_position_accuracy, lag)
            .add_case(given(list_.due(first)) == a && given(list_.due(second)) == b);
        sheet_.row(measures::pair_item_accuracy, lag)
            .add_case(list_.times_given(a, all) > 0 && list_.times_given(b, all) > (a == b ? 1 : 0));
    }

    const RecalledList& list_;
    ScoreSheet& sheet_;
    const int length_;
};

} // namespace

void score_serial_order(const RecalledList& list, ScoreSheet& sheet) { SerialAttempt(list, sheet).score(); }

} // namespace cogspan
