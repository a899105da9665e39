#include "compilation/precedents.hpp"

#include "kernel/random.hpp"

namespace cogspan {
namespace {

/// Whether any two of them are alike.
template <class Range, class Key>
bool has_twins(const Range& range, Key key) {
    for (auto one = range.begin(); one != range.end(); ++one)
        for (auto other = range.begin(); other != one; ++other)
            if (key(*one) == key(*other)) return true;
    return false;
}

/// As when =X takes the suffix 10 and =X1 the suffix 0.
bool joins_variables(const Renaming& renaming) {
    return has_twins(renaming, [](const auto& entry) { return std::string_view(entry.second); });
}

/// Rule::sort() orders what is otherwise alike by the names of its variables.
bool is_ordered_by_names(const std::vector<RulePart>& side) {
    const auto has_doubtful_order = [](const RulePart& part) {
        return std::ranges::any_of(part.specs,
                                   [](const SlotSpec& spec) { return spec.slot.is_variable(); }) ||
               has_twins(part.specs,
                         [](const SlotSpec& spec) { return std::pair(spec.relation, spec.slot.value); });
    };
    const auto place = [](const RulePart& part) {
        return std::tuple(part.kind, part.buffer, part.has_buffer() ? nullptr : &part);
    };
    return std::ranges::any_of(side, has_doubtful_order) || has_twins(side, place);
}

} // namespace

std::size_t Precedents::Hash::operator()(const Occasion& occasion) const {
    std::uint64_t hash = 0;
    for (const Value value : occasion) hash = hash * 0x9E3779B97F4A7C15 + value.key();
    return Random::mix(hash);
}

const std::string* Precedents::find(const Occasion& occasion, const Renaming& renaming) const {
    const auto found = keys_.find(occasion);
    return found != keys_.end() && !joins_variables(renaming) ? &found->second : nullptr;
}

void Precedents::note(const Occasion& occasion, const Renaming& renaming, const Rule& sorted,
                      const std::string& key, std::size_t most) {
    const auto is_in_key = [&](const auto& entry) { return key.find(entry.second) != std::string::npos; };
    if (!renaming.empty() && (joins_variables(renaming) || std::ranges::any_of(renaming, is_in_key) ||
                              is_ordered_by_names(sorted.left) || is_ordered_by_names(sorted.right)))
        return;
    if (keys_.size() >= most) keys_.clear();
    keys_[occasion] = key;
}

} // namespace cogspan
