#include "procedural/production_index.hpp"

#include "support/ranges.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

namespace cogspan {

ProductionIndex::ProductionIndex(std::span<const Production* const> productions, Matching matching)
    : matching_(matching), untested_(productions.size()) {
    std::vector<Entry> entries;
    for (std::uint32_t i = 0; i < productions.size(); ++i)
        if (!productions[i]->disabled) entries.push_back({i, productions[i]->conditions});
    build(std::move(entries), 0);
}

std::optional<std::pair<ProductionIndex::Place, Value>>
ProductionIndex::constant_test(const Condition& condition) const {
    const Pattern& pattern = condition.pattern;
    if (condition.kind == Condition::Kind::full) return {{{condition.buffer}, symbols::t}};
    if (condition.kind != Condition::Kind::test || pattern.relation != Relation::equal ||
        pattern.slot.is_variable() || pattern.value.is_variable() || matching_ == Matching::partial)
        return {};
    return {{{condition.buffer, pattern.slot.constant.symbol()}, pattern.value.constant}};
}

/// The place whose test is expected to rule out the most productions, if that is at least one.
std::optional<ProductionIndex::Place> ProductionIndex::best_place(const std::vector<Entry>& entries) const {
    struct Tally {
        double testers = 0;
        std::set<std::uint64_t> values;
    };
    std::map<Place, Tally> tallies;
    for (const Entry& entry : entries)
        for (const Condition& condition : entry.conditions)
            if (const auto test = constant_test(condition)) {
                tallies[test->first].testers += 1;
                tallies[test->first].values.insert(test->second.key());
            }
    std::optional<Place> best;
    double most = 1;
    for (const auto& [place, tally] : tallies) {
        // What all the productions want alike is probably there.
        if (tally.values.size() == 1 && tally.testers >= static_cast<double>(entries.size())) continue;
        const double ruled_out = tally.testers * (1 - 1 / static_cast<double>(tally.values.size() + 1));
        if (ruled_out > most) {
            most = ruled_out;
            best = place;
        }
    }
    return best;
}

void ProductionIndex::make_leaf(Node& node, const std::vector<Entry>& entries) {
    node.productions = {static_cast<std::uint32_t>(leaves_.size()),
                        static_cast<std::uint32_t>(entries.size())};
    for (const Entry& entry : entries) {
        leaves_.push_back(entry.production);
        untested_[entry.production] = {static_cast<std::uint32_t>(conditions_.size()),
                                       static_cast<std::uint32_t>(entry.conditions.size())};
        append(conditions_, entry.conditions);
    }
}

std::uint32_t ProductionIndex::build(std::vector<Entry> entries, int depth) {
    constexpr int deepest = 32;
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
    const auto place = depth < deepest ? best_place(entries) : std::nullopt;
    if (!place) {
        make_leaf(nodes_[index], entries);
        return index;
    }

    std::map<std::uint64_t, std::pair<Value, std::vector<Entry>>> groups;
    std::vector<Entry> rest;
    for (Entry& entry : entries) {
        const auto tested = std::ranges::find_if(entry.conditions, [&](const Condition& condition) {
            const auto test = constant_test(condition);
            return test && test->first == *place;
        });
        if (tested == entry.conditions.end()) {
            rest.push_back(std::move(entry));
            continue;
        }
        const Value value = constant_test(*tested)->second;
        entry.conditions.erase(tested);
        // A filled slot shows that the buffer is full.
        std::erase_if(entry.conditions, [&](const Condition& c) {
            return value && c.kind == Condition::Kind::full && c.buffer == place->buffer;
        });
        groups[value.key()].first = value;
        groups[value.key()].second.push_back(std::move(entry));
    }

    Node node{.place = *place,
              .first_branch = static_cast<std::uint32_t>(branches_.size()),
              .branch_bits = static_cast<std::uint32_t>(std::bit_width(3 * groups.size()))};
    branches_.resize(branches_.size() + (std::size_t{1} << node.branch_bits));
    for (auto& [key, group] : groups) {
        const std::uint32_t child = build(std::move(group.second), depth + 1);
        branch(node, group.first) = {group.first, child};
    }
    if (!rest.empty()) node.rest = build(std::move(rest), depth + 1);
    nodes_[index] = node;
    return index;
}

inline ProductionIndex::Branch& ProductionIndex::branch(const Node& node, Value value) {
    // Fibonacci hashing keeps apart symbols that were defined in a row, so the first look nearly always
    // settles it.
    std::size_t at = (value.key() * 0x9E3779B97F4A7C15) >> (64 - node.branch_bits);
    Branch* table = &branches_[node.first_branch];
    while (table[at].value != value && table[at].child != none)
        at = (at + 1) & ((std::size_t{1} << node.branch_bits) - 1);
    return table[at];
}

inline std::uint32_t ProductionIndex::child(const Node& node, std::span<const Buffer> buffers) {
    const Buffer& buffer = buffers[node.place.buffer];
    return branch(node, node.place.slot == symbols::nil ? Value::boolean(buffer.full())
                                                        : buffer.chunk[node.place.slot])
        .child;
}

std::span<const std::uint32_t> ProductionIndex::candidates(std::span<const Buffer> buffers) {
    // Most often there is one way down.
    for (std::uint32_t index = 0; index != none;) {
        const Node& node = nodes_[index];
        if (node.branch_bits == 0) return productions_of(node);
        const std::uint32_t next = child(node, buffers);
        if (next != none && node.rest != none) {
            found_ = {};
            collect(node.rest, buffers);
            collect(next, buffers);
            return found_;
        }
        index = next != none ? next : node.rest;
    }
    return {};
}

void ProductionIndex::collect(std::uint32_t index, std::span<const Buffer> buffers) {
    while (index != none && nodes_[index].branch_bits != 0) {
        const Node& node = nodes_[index];
        const std::uint32_t next = child(node, buffers);
        if (next != none && node.rest != none) collect(node.rest, buffers);
        index = next != none ? next : node.rest;
    }
    if (index == none) return;

    const auto leaf = productions_of(nodes_[index]);
    if (found_.empty()) {
        found_ = leaf;
        return;
    }
    merging_.resize(found_.size() + leaf.size());
    std::ranges::merge(found_, leaf, merging_.begin());
    merged_.swap(merging_);
    found_ = merged_;
}

} // namespace cogspan
