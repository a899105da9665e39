#pragma once

#include "kernel/chunk.hpp"

namespace cogspan {

/// Chunks by name. One that goes leaves its memory to the next, and a view of any other stays valid.
class ChunkTable {
public:
    struct Entry {
        Symbol name = symbols::nil;
        Chunk chunk;
    };

    /// In no order.
    std::span<const Entry> entries() const { return {entries_.data(), size_}; }
    const Chunk* find(Symbol name) const {
        const auto index = static_cast<std::size_t>(name);
        return index < places_.size() && places_[index] != 0 ? &entries_[places_[index] - 1].chunk : nullptr;
    }

    void define(Symbol name, ChunkView chunk) {
        if (static_cast<std::size_t>(name) >= places_.size())
            places_.resize(static_cast<std::size_t>(name) + 1);
        if (place(name) == 0) {
            if (size_ == entries_.size()) entries_.emplace_back();
            entries_[size_].name = name;
            place(name) = ++size_;
        }
        entries_[place(name) - 1].chunk.assign(chunk);
    }
    void erase(Symbol name) {
        if (find(name) == nullptr) return;
        Entry& last = entries_[--size_];
        place(last.name) = place(name);
        std::swap(entries_[place(name) - 1], last);
        place(name) = 0;
    }
    void clear() {
        for (; size_ > 0; --size_) place(entries_[size_ - 1].name) = 0;
    }

private:
    std::uint32_t& place(Symbol name) { return places_[static_cast<std::size_t>(name)]; }

    std::vector<Entry> entries_;
    std::uint32_t size_ = 0;
    std::vector<std::uint32_t> places_; ///< by symbol: an index into entries_, plus 1; or 0
};

} // namespace cogspan
