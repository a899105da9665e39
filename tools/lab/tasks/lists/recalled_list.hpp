#pragma once

#include "lab/measures/levels.hpp"
#include "support/table.hpp"

#include <cstdint>
#include <optional>
#include <tuple>

namespace cogspan {

/// What scoring must be told of a list's design, since its items and responses do not show it.
struct ListLayout {
    std::vector<std::size_t> group_sizes;
    /// Two critical input positions, from 0 and in order.
    std::optional<std::pair<std::size_t, std::size_t>> pair;
    std::size_t distractors_per_item = 0;

    friend bool operator<(const ListLayout& a, const ListLayout& b) {
        return std::tie(a.group_sizes, a.pair, a.distractors_per_item) <
               std::tie(b.group_sizes, b.pair, b.distractors_per_item);
    }
};

enum class RecallOutcome { correct, omission, intrusion, repetition, transposition };

/// A list as one person, real or simulated, studied and recalled it.
struct RecalledList {
    using Item = std::uint32_t;
    static constexpr Item pass = 0;
    /// An intrusion of which nothing more is known.
    static constexpr Item stranger = UINT32_MAX;

    struct Answer {
        Item item = pass;
        double latency_s = no_value;
    };

    RecallDirection direction = RecallDirection::forward;
    std::vector<Item> presented;
    std::vector<Answer> answers; ///< in the order given
    ListLayout layout;
    std::vector<bool> judgements; ///< whether each distractor was answered rightly
    bool names_items = true;      ///< false where the data have only input positions
    bool follows_last = true;     ///< whether it came straight after the person's last list

    std::size_t length() const { return presented.size(); }
    /// The input position that is due at an output position in serial recall. Both count from 0.
    std::size_t due(std::size_t at) const {
        return direction == RecallDirection::backward ? length() - 1 - at : at;
    }
    Item given(std::size_t at) const { return at < answers.size() ? answers[at].item : pass; }
    /// How often the item is among the first so many answers.
    std::ptrdiff_t times_given(Item item, std::size_t before) const;
    /// Of an output position. Free recall has no transpositions, and counts an item once.
    RecallOutcome outcome(std::size_t at) const;
    /// How many items were given in their places.
    std::size_t placed() const;
    /// Whether all were, with no item after them.
    bool is_whole() const;
};

/// Anderson et al.'s (1998) groups: threes, and a last one of two to four.
std::vector<std::size_t> groups_of_three(std::size_t length);

} // namespace cogspan
