#pragma once

#include "kernel/random.hpp"
#include "kernel/time.hpp"

#include <optional>
#include <string>
#include <vector>

namespace cogspan {

class Json;

struct RecallTiming {
    Time ready = 0;
    Time item = 1000;
    Time gap = 0;
    Time group_pause = 0;
    Time delay = 0;
    std::optional<Time> recall;
    Time rest = 1000;
};

/// The lists of one condition, length and direction. An item is the character that the screen shows.
struct ListKind {
    enum class Repeats { never, freely, apart };

    std::string condition;
    std::size_t family = 0; ///< shared by the kinds that differ only in direction
    bool backward = false;
    std::size_t lists = 1;             ///< in each block
    std::vector<std::string> pools;    ///< for each position, the items that it may have
    std::vector<std::size_t> grouping; ///< the groups' sizes
    Repeats repeats = Repeats::never;
    bool same_list = false;
    bool boxes = false;
    bool end_at_length = false;
    RecallTiming timing;

    std::size_t length() const { return pools.size(); }
    std::string draw(Random random) const;
};

struct RecallDesign {
    std::vector<ListKind> kinds;
    std::size_t blocks = 1;
    bool by_block = false;
    bool shuffled = true;
    bool reset = true;

    bool has_conditions() const { return !kinds.front().condition.empty(); }
};

RecallDesign read_recall_design(const Json& design);

/// Anderson et al.'s (1998) groups: threes, and a last one of two to four.
std::vector<std::size_t> groups_of_three(std::size_t length);

} // namespace cogspan
