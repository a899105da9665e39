#include "declarative/memory.hpp"

#include "kernel/random.hpp"

#include <algorithm>
#include <utility>

namespace cogspan {
namespace {

std::uint64_t slot_key(Slot slot) {
    return slot.value.key() * 0x9E3779B97F4A7C15 + static_cast<std::uint64_t>(slot.name);
}

std::uint64_t contents_hash(ChunkView chunk) {
    std::uint64_t hash = 0;
    for (const Slot& slot : chunk) hash += Random::mix(slot_key(slot));
    return hash;
}

/// 2 matches 2.0, but in ACT-R the two do not merge.
constexpr auto merges_with = [](const Slot& a, const Slot& b) {
    return a == b && (a.value.identical(b.value) || a.value.is_integer() == b.value.is_integer());
};

} // namespace

[[gnu::always_inline]] inline std::optional<std::uint32_t> Memory::find_contents(ChunkView wanted,
                                                                                 std::uint64_t hash) const {
    return by_contents_.find(
        hash, [&](std::uint32_t i) { return std::ranges::equal(chunk(newest_[i]), wanted, merges_with); });
}

ChunkId Memory::equal_or_none(ChunkView chunk, Symbol like) const {
    if (chunk.size() > most_slots_) return none;
    if (const auto id = find(like); id && std::ranges::equal(this->chunk(*id), chunk, merges_with))
        return newest_[entries_[*id].contents];
    const auto contents = find_contents(chunk, contents_hash(chunk));
    return contents ? newest_[*contents] : none;
}

[[gnu::always_inline]] inline std::optional<std::uint32_t> Memory::find_posting(Slot slot) const {
    return by_slot_.find(Random::mix(slot_key(slot)),
                         [&](std::uint32_t i) { return postings_[i].slot == slot; });
}

std::span<const ChunkId> Memory::holders(Slot slot) const {
    const auto posting = find_posting(slot);
    return posting ? list(postings_[*posting]) : std::span<const ChunkId>();
}

std::size_t Memory::holding_count(Symbol name) const {
    std::size_t count = 0;
    for_each_holding(name, [&](Symbol, std::span<const ChunkId> holders) { count += holders.size(); });
    return count;
}

Memory::SymbolUse& Memory::use_of(Symbol symbol) {
    const auto index = static_cast<std::size_t>(symbol);
    if (index >= symbols_.size()) symbols_.resize(index + 1);
    return symbols_[index];
}

std::uint32_t Memory::post(Slot slot, ChunkId id) {
    auto index = find_posting(slot);
    if (!index) {
        index = by_slot_.push(Random::mix(slot_key(slot)));
        postings_.push_back({slot});
        if (slot.value.is_symbol())
            postings_.back().next_of_value = std::exchange(use_of(slot.value.symbol()).first_posting, *index);
    }
    Posting& posting = postings_[*index];
    if (posting.size == posting.capacity) {
        const auto first = static_cast<std::uint32_t>(pool_.size());
        posting.capacity = std::max(1U, 2 * posting.capacity);
        pool_.resize(first + posting.capacity);
        std::copy_n(pool_.begin() + posting.first, posting.size, pool_.begin() + first);
        posting.first = first;
    }
    pool_[posting.first + posting.size++] = id;
    return *index;
}

std::uint32_t Memory::shape_of(ChunkView chunk) {
    std::uint64_t hash = 0;
    for (const Slot& slot : chunk) hash = Random::mix(hash + static_cast<std::uint64_t>(slot.name));
    const auto same_slots = [&](std::uint32_t i) {
        return std::ranges::equal(shape_slots_[i], chunk, {}, {}, &Slot::name);
    };
    if (const auto shape = by_shape_.find(hash, same_slots)) return *shape;
    shapes_.emplace_back();
    shape_slots_.emplace_back();
    for (const Slot& slot : chunk) shape_slots_.back().push_back(slot.name);
    return by_shape_.push(hash);
}

void Memory::reserve(std::size_t chunks, std::size_t slots, std::size_t symbols) {
    entries_.reserve(chunks);
    slots_.reserve(slots);
    posting_of_slot_.reserve(slots);
    postings_.reserve(slots);
    symbols_.reserve(symbols);
}

ChunkId Memory::add(Symbol name, ChunkView chunk, Symbol ancestor) {
    const ChunkId id = size();
    most_slots_ = std::max(most_slots_, chunk.size());
    const std::uint64_t hash = contents_hash(chunk);
    auto contents = find_contents(chunk, hash);
    if (!contents) {
        contents = by_contents_.push(hash);
        newest_.push_back(none);
    }
    if (ancestor != symbols::nil) heirs_.push_back(id);
    entries_.push_back({name, ancestor, static_cast<std::uint32_t>(slots_.size()),
                        static_cast<std::uint32_t>(chunk.size()), shape_of(chunk), *contents,
                        std::exchange(newest_[*contents], id)});
    shapes_[entries_.back().shape].push_back(id);
    use_of(name).chunk = id;
    for (const Slot& slot : chunk) {
        slots_.push_back(slot);
        posting_of_slot_.push_back(post(slot, id));
    }
    return id;
}

void Memory::truncate(ChunkId count) {
    // Emptied postings and shapes stay, since the next run is likely to need them again.
    for (; size() > count; entries_.pop_back()) {
        const Entry& entry = entries_.back();
        for (; slots_.size() > entry.first_slot; slots_.pop_back(), posting_of_slot_.pop_back())
            --postings_[posting_of_slot_.back()].size;
        if (entry.ancestor != symbols::nil) heirs_.pop_back();
        shapes_[entry.shape].pop_back();
        use_of(entry.name).chunk = none;
        newest_[entry.contents] = entry.older_equal;
        if (entry.older_equal == none) {
            newest_.pop_back();
            by_contents_.truncate(newest_.size());
        }
    }
}

} // namespace cogspan
