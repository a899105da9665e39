#pragma once

#include "declarative/spreading.hpp"
#include "kernel/chunk.hpp"
#include "kernel/index_table.hpp"

#include <optional>
#include <span>
#include <vector>

namespace cogspan {

/// The chunks in declarative memory, indexed by name, by contents and by each slot's value.
/// Views and spans are valid until a chunk is added.
class Memory {
public:
    ChunkId size() const { return static_cast<ChunkId>(entries_.size()); }
    Symbol name(ChunkId id) const { return entries_[id].name; }
    /// For a changed copy, the first chunk in the line that it was copied from; otherwise nil.
    Symbol ancestor(ChunkId id) const { return entries_[id].ancestor; }
    /// The chunks that have one.
    std::span<const ChunkId> heirs() const { return heirs_; }
    ChunkView chunk(ChunkId id) const {
        return ChunkView(slots_).subspan(entries_[id].first_slot, entries_[id].slot_count);
    }

    /// The chunk that `value` names, if it is in memory.
    std::optional<ChunkId> find(Value value) const {
        if (!value.is_symbol() || value.id() >= symbols_.size() || symbols_[value.id()].chunk == none)
            return {};
        return symbols_[value.id()].chunk;
    }
    /// A chunk with exactly these slots and values: the newest, if there are several. It is quicker if `like`
    /// names one such.
    std::optional<ChunkId> find_equal(ChunkView chunk, Symbol like = symbols::nil) const {
        const ChunkId id = equal_or_none(chunk, like);
        return id != none ? std::optional(id) : std::nullopt;
    }

    /// The chunks that have this value in this slot, in order.
    std::span<const ChunkId> holders(Slot slot) const;
    /// Calls visit(slot name, holders) for each slot in which some chunk has `name`.
    template <class Visit>
    void for_each_holding(Symbol name, Visit visit) const {
        const auto index = static_cast<std::size_t>(name);
        for (auto at = index < symbols_.size() ? symbols_[index].first_posting : none; at != none;
             at = postings_[at].next_of_value)
            visit(postings_[at].slot.name, list(postings_[at]));
    }
    /// How many slots, in all of memory, hold `name`.
    std::size_t holding_count(Symbol name) const;

    /// ACT-R lists its memory from the greatest of these down: the newest shape first, and in it the newest
    /// chunk.
    std::pair<ChunkId, ChunkId> recency(ChunkId id) const {
        return {shapes_[entries_[id].shape].front(), id};
    }
    /// The same for chunks that have the same slots.
    std::uint32_t shape(ChunkId id) const { return entries_[id].shape; }
    /// Calls visit(holders) for each shape that passes `accept(an example)`. A shape is a set of slot names.
    template <class Accept, class Visit>
    void for_each_shape(Accept accept, Visit visit) const {
        for (const std::vector<ChunkId>& members : shapes_)
            if (!members.empty() && accept(chunk(members.front()))) visit(std::span<const ChunkId>(members));
    }

    /// Spares a large model the memory that growing step by step would waste.
    void reserve(std::size_t chunks, std::size_t slots, std::size_t symbols);
    ChunkId add(Symbol name, ChunkView chunk, Symbol ancestor = symbols::nil);
    /// Forgets all but the first `count` chunks.
    void truncate(ChunkId count);

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    struct Entry {
        Symbol name;
        Symbol ancestor;
        std::uint32_t first_slot;
        std::uint32_t slot_count;
        std::uint32_t shape;
        std::uint32_t contents; ///< an index into newest_
        ChunkId older_equal;
    };
    /// The holders of one slot and value: a stretch of pool_, which moves when it outgrows its capacity.
    struct Posting {
        Slot slot;
        std::uint32_t first = 0;
        std::uint32_t size = 0;
        std::uint32_t capacity = 0;
        std::uint32_t next_of_value = none;
    };
    struct SymbolUse {
        ChunkId chunk = none;
        std::uint32_t first_posting = none;
    };

    std::span<const ChunkId> list(const Posting& posting) const {
        return std::span(pool_).subspan(posting.first, posting.size);
    }
    ChunkId equal_or_none(ChunkView chunk, Symbol like) const;
    std::optional<std::uint32_t> find_contents(ChunkView chunk, std::uint64_t hash) const;
    std::optional<std::uint32_t> find_posting(Slot slot) const;
    std::uint32_t post(Slot slot, ChunkId id);
    std::uint32_t shape_of(ChunkView chunk);
    SymbolUse& use_of(Symbol symbol);

    std::vector<Entry> entries_;
    std::vector<ChunkId> heirs_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> posting_of_slot_;
    std::vector<SymbolUse> symbols_;
    std::vector<ChunkId> newest_; ///< for each distinct contents
    IndexTable by_contents_;
    std::size_t most_slots_ = 0; ///< that any chunk has had

    std::vector<Posting> postings_;
    std::vector<ChunkId> pool_;
    IndexTable by_slot_;

    std::vector<std::vector<ChunkId>> shapes_;
    std::vector<std::vector<Symbol>> shape_slots_;
    IndexTable by_shape_;
};

} // namespace cogspan
