#include "lab/tasks/lists/recalled_list.hpp"

#include <algorithm>

namespace cogspan {

std::ptrdiff_t RecalledList::times_given(Item item, std::size_t before) const {
    return std::ranges::count(std::span(answers).first(before), item, &Answer::item);
}

RecallOutcome RecalledList::outcome(std::size_t at) const {
    const Item item = given(at);
    const bool is_free = direction == RecallDirection::free;
    if (item == pass) return RecallOutcome::omission;
    if (!is_free && at < length() && item == presented[due(at)]) return RecallOutcome::correct;
    const auto shown = std::ranges::count(presented, item);
    if (shown == 0) return RecallOutcome::intrusion;
    if (times_given(item, at) >= (is_free ? 1 : shown)) return RecallOutcome::repetition;
    return is_free ? RecallOutcome::correct : RecallOutcome::transposition;
}

std::size_t RecalledList::placed() const {
    std::size_t count = 0;
    for (std::size_t at = 0; at < length(); ++at) count += given(at) == presented[due(at)] ? 1 : 0;
    return count;
}

bool RecalledList::is_whole() const {
    for (std::size_t at = length(); at < answers.size(); ++at)
        if (given(at) != pass) return false;
    return placed() == length();
}

std::vector<std::size_t> groups_of_three(std::size_t length) {
    std::vector<std::size_t> sizes;
    for (; length > 4; length -= 3) sizes.push_back(3);
    sizes.push_back(length);
    return sizes;
}

} // namespace cogspan
