#include "lab/tasks/serial_recall/design.hpp"

#include "lab/limits.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

#include <fmt/core.h>
#include <numeric>
#include <set>

namespace cogspan {
namespace {

Time read_duration(const Json& seconds) { return clock_ms(seconds.number(0, limits::interval_seconds)); }

constexpr std::size_t most_list_kinds = 10'000;

std::vector<std::string> list_keys_and(std::vector<std::string> keys) {
    keys.insert(keys.end(), {"items", "repeats", "lengths", "directions", "lists", "grouping", "boxes",
                             "timing", "end_at_length", "pools", "template", "same_list"});
    return keys;
}

char read_item(const Json& item) {
    const std::string key = lower_case(item.spelling());
    if (key.size() != 1 || key.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") != std::string::npos)
        throw item.mismatch(
            "single letters or digits, such as [\"a\", \"b\"], since each is answered by its key");
    return item.spelling()[0];
}

std::string read_pool(const Json& items) {
    std::string pool;
    for (const Json& item : items.some_elements()) {
        if (lower_case(pool).find(lower_case(std::string(1, read_item(item)))) != std::string::npos)
            throw item.error(
                fmt::format("\"{}\" is here twice; to let items recur, set \"repeats\"", item.spelling()));
        pool += read_item(item);
    }
    return pool;
}

void read_timing(const Json& json, RecallTiming& timing) {
    const std::pair<const char*, Time*> fields[] = {
        {"ready_s", &timing.ready}, {"item_s", &timing.item},
        {"gap_s", &timing.gap},     {"group_pause_s", &timing.group_pause},
        {"delay_s", &timing.delay}, {"rest_s", &timing.rest}};
    std::vector<std::string> keys{"recall_s"};
    for (const auto& field : fields) keys.emplace_back(field.first);
    json.allow_keys(keys);
    for (const char* key : {"item_s", "recall_s"})
        if (const Json* value = json.find(key); value != nullptr && read_duration(*value) == 0)
            throw value->mismatch("at least 0.001");
    for (const auto& [key, time] : fields)
        if (const Json* value = json.find(key)) *time = read_duration(*value);
    if (const Json* value = json.find("recall_s")) timing.recall = read_duration(*value);
}

/// Reads one condition, whose keys win over the design's.
class ConditionReader {
public:
    ConditionReader(const Json& design, const Json& condition) : design_(design), condition_(condition) {}

    void add_kinds(std::vector<ListKind>& kinds) const {
        const ListKind common = read_common();
        for (const std::size_t length : lengths()) {
            ListKind kind = common;
            kind.family = kinds.size();
            kind.pools = pools(length);
            kind.grouping = grouping(length);
            check_supply(kind);
            for (const bool backward : directions()) {
                kind.backward = backward;
                kinds.push_back(kind);
            }
            if (kinds.size() > most_list_kinds)
                throw condition_.error(
                    fmt::format("this is past the limit of {} kinds of list", most_list_kinds));
        }
    }

private:
    const Json* find(std::string_view key) const {
        const Json* own = condition_.find(key);
        return own != nullptr ? own : design_.find(key);
    }

    ListKind read_common() const {
        ListKind kind;
        if (&condition_ != &design_) kind.condition = condition_.at("name").text();
        if (const Json* value = find("lists")) kind.lists = value->count(1, limits::trials_per_person);
        if (const Json* value = find("same_list")) kind.same_list = value->flag();
        if (const Json* value = find("boxes")) kind.boxes = value->flag();
        if (const Json* value = find("end_at_length")) kind.end_at_length = value->flag();
        for (const Json* level : {&design_, &condition_})
            if (const Json* timing = level->find("timing")) read_timing(*timing, kind.timing);
        if (const Json* value = find("repeats")) {
            if (value->kind() != Json::Kind::flag && value->spelling() != "apart")
                throw value->mismatch("false, true or \"apart\"");
            if (value->spelling() != "false")
                kind.repeats =
                    value->spelling() == "true" ? ListKind::Repeats::freely : ListKind::Repeats::apart;
        }
        return kind;
    }

    std::vector<bool> directions() const {
        const Json* value = find("directions");
        if (value == nullptr) return {false};
        std::vector<bool> all;
        for (const Json& direction : value->some_elements()) {
            all.push_back(direction.choice({"forward", "backward"}) == 1);
            if (std::count(all.begin(), all.end(), all.back()) > 1)
                throw direction.error("this direction is here twice");
        }
        return all;
    }

    std::vector<std::size_t> group_sizes() const {
        std::vector<std::size_t> sizes;
        if (const Json* value = find("grouping"); value != nullptr && value->kind() == Json::Kind::array)
            for (const Json& size : value->some_elements())
                sizes.push_back(size.count(1, limits::list_length));
        return sizes;
    }

    /// The condition's own word on the length comes before the design's.
    std::vector<std::size_t> lengths() const {
        for (const Json* level : {&condition_, &design_}) {
            if (const Json* value = level->find("lengths")) {
                std::vector<std::size_t> all;
                for (const Json& length : value->some_elements()) {
                    all.push_back(length.count(1, limits::list_length));
                    if (std::ranges::count(all, all.back()) > 1)
                        throw length.error(
                            "this length is here twice; \"lists\" sets how many there are of each");
                }
                return all;
            }
            if (const Json* value = level->find("template"))
                return {checked(*value, value->some_elements().size())};
            if (const Json* value = level->find("grouping"); value != nullptr && !group_sizes().empty()) {
                const std::vector<std::size_t> sizes = group_sizes();
                return {checked(*value, std::accumulate(sizes.begin(), sizes.end(), std::size_t{0}))};
            }
        }
        throw condition_.error("\"lengths\" is missing from this object");
    }

    static std::size_t checked(const Json& origin, std::size_t length) {
        if (length > limits::list_length)
            throw origin.error(
                fmt::format("this is past the limit of {} items in a list", limits::list_length));
        return length;
    }

    std::vector<std::size_t> grouping(std::size_t length) const {
        const Json* value = find("grouping");
        if (value == nullptr) return {length};
        if (value->kind() != Json::Kind::array) {
            if (value->kind() != Json::Kind::text)
                throw value->mismatch(R"("none", "threes" or sizes such as [3, 3])");
            return value->choice({"none", "threes"}) == 0 ? std::vector{length} : groups_of_three(length);
        }
        std::vector<std::size_t> sizes = group_sizes();
        if (const std::size_t sum = std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
            sum != length)
            throw value->error(fmt::format("these groups hold {} items, but a list has {}", sum, length));
        return sizes;
    }

    std::vector<std::string> pools(std::size_t length) const {
        const Json* pattern = find("template");
        const Json* items = find("items");
        const Json* named = find("pools");
        if (pattern == nullptr) {
            if (const Json* own = condition_.find("pools");
                own != nullptr && condition_.find("conditions") == nullptr)
                throw own->error(R"("pools" has no effect without a "template")");
            return std::vector(length, items != nullptr ? read_pool(*items) : "123456789");
        }
        if (const Json* own = condition_.find("items");
            own != nullptr && condition_.find("template") != nullptr)
            throw own->error(R"("items" has no effect beside a "template", which names its own)");
        if (pattern->elements().size() != length)
            throw pattern->error(fmt::format("this template has {} places, but a list has {}",
                                             pattern->elements().size(), length));
        std::vector<std::string> all;
        for (const Json& place : pattern->elements()) {
            const Json* pool = named != nullptr ? named->find(place.spelling()) : nullptr;
            if (pool == nullptr && place.spelling().size() != 1)
                throw place.mismatch("single letters or digits, or names from \"pools\"");
            all.push_back(pool != nullptr ? read_pool(*pool) : std::string(1, read_item(place)));
        }
        return all;
    }

    /// Refuses a list that could run out of items, whatever is drawn.
    void check_supply(const ListKind& kind) const {
        std::set<char> keys;
        std::set<char> items;
        for (std::size_t at = 0; at < kind.length(); ++at) {
            const std::string& pool = kind.pools[at];
            for (const char item : pool) items.insert(item);
            for (const char key : lower_case(pool)) keys.insert(key);
            if (pool.size() == 1 || kind.repeats == ListKind::Repeats::freely) continue;
            const bool apart = kind.repeats == ListKind::Repeats::apart;
            std::size_t rivals = 0;
            for (std::size_t other = 0; other < kind.length(); ++other) {
                const bool settled = other < at || kind.pools[other].size() == 1;
                const bool in_reach = !apart || other + 1 == at || other == at + 1;
                if (settled && in_reach && kind.pools[other].find_first_of(pool) != std::string::npos)
                    ++rivals;
            }
            if (rivals >= pool.size())
                throw blame().error(
                    fmt::format("a list of {} can run out of its {} items; give more items, or "
                                "set \"repeats\" to true",
                                kind.length(), pool.size()));
        }
        if (keys.size() != items.size())
            throw blame().error("two items differ only in case, so they share a key");
    }

    const Json& blame() const {
        for (const char* key : {"template", "lengths", "grouping"})
            if (const Json* value = find(key)) return *value;
        return condition_;
    }

    const Json& design_;
    const Json& condition_;
};

} // namespace

std::string ListKind::draw(Random random) const {
    std::string list;
    for (const std::string& pool : pools) list += pool.size() == 1 ? pool[0] : ' ';
    for (std::size_t at = 0; at < length(); ++at) {
        if (list[at] != ' ') continue;
        const std::size_t first = repeats == Repeats::apart && at > 0 ? at - 1 : 0;
        const std::string_view taken = repeats == Repeats::never ? list
                                       : repeats == Repeats::apart
                                           ? std::string_view(list).substr(first, at + 2 - first)
                                           : std::string_view();
        std::string free = pools[at];
        std::erase_if(free, [&](char item) { return taken.find(item) != std::string_view::npos; });
        list[at] = free.at(random.below(free.size()));
    }
    return list;
}

std::vector<std::size_t> groups_of_three(std::size_t length) {
    std::vector<std::size_t> sizes;
    for (; length > 4; length -= 3) sizes.push_back(3);
    sizes.push_back(length);
    return sizes;
}

RecallDesign read_recall_design(const Json& json) {
    json.allow_keys(list_keys_and({"reset", "order", "blocks", "by_block", "conditions"}));
    RecallDesign design;
    if (const Json* value = json.find("reset")) design.reset = value->flag();
    if (const Json* value = json.find("order")) design.shuffled = value->choice({"shuffled", "given"}) == 0;
    if (const Json* value = json.find("blocks")) design.blocks = value->count(1, limits::trials_per_person);
    if (const Json* value = json.find("by_block")) design.by_block = value->flag();
    if (const Json* conditions = json.find("conditions")) {
        for (const Json& condition : conditions->some_elements()) {
            condition.allow_keys(list_keys_and({"name"}));
            if (condition.at("name").text().empty()) throw condition.at("name").mismatch("some text");
            ConditionReader(json, condition).add_kinds(design.kinds);
        }
    } else {
        ConditionReader(json, json).add_kinds(design.kinds);
    }

    // A pause that no list has a place for would be passed over.
    const auto has_pause = [](const ListKind& kind) { return kind.timing.group_pause > 0; };
    const auto is_grouped = [&](const ListKind& kind) { return has_pause(kind) && kind.grouping.size() > 1; };
    if (std::ranges::any_of(design.kinds, has_pause) && std::ranges::none_of(design.kinds, is_grouped))
        throw json.error(
            R"("group_pause_s" has no effect, since no list with that pause has groups; give a "grouping")");

    std::size_t lists = 0;
    for (const ListKind& kind : design.kinds) lists += kind.lists * design.blocks;
    if (lists > limits::trials_per_person)
        throw json.error(
            fmt::format("{} lists a person is past the limit of {}", lists, limits::trials_per_person));
    return design;
}

} // namespace cogspan
