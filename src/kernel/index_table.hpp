#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace cogspan {

/// A hash index over items that the caller keeps in a vector. Items are numbered from 0 as they are added
/// and leave in reverse order, which is all that a reset needs and costs no allocation.
class IndexTable {
public:
    /// The first item with that hash for which `matches(index)` holds. The hash must be well mixed.
    template <class Matches>
    [[gnu::always_inline]] std::optional<std::uint32_t> find(std::uint64_t hash, Matches matches) const {
        const auto tag = static_cast<std::uint32_t>(hash);
        for (std::size_t at = tag & mask(); cells_[at].item != vacant; at = (at + 1) & mask())
            if (cells_[at].tag == tag && matches(cells_[at].item)) return cells_[at].item;
        return {};
    }

    std::uint32_t push(std::uint64_t hash) {
        tags_.push_back(static_cast<std::uint32_t>(hash));
        if (tags_.size() * 2 > cells_.size()) {
            cells_.assign(cells_.size() * 2, {});
            for (std::uint32_t item = 0; item + 1 < tags_.size(); ++item) insert(item);
        }
        insert(size() - 1);
        return size() - 1;
    }

    /// No probe for an older item passes over a newer one, so the newest can simply be vacated.
    void truncate(std::size_t count) {
        for (; tags_.size() > count; tags_.pop_back()) {
            std::size_t at = tags_.back() & mask();
            while (cells_[at].item != size() - 1) at = (at + 1) & mask();
            cells_[at] = {};
        }
    }

    /// Takes out the items for which `gone(index)` holds. Each must be reused before the next push().
    template <class Gone>
    void vacate(Gone gone) {
        cells_.assign(cells_.size(), {});
        for (std::uint32_t item = 0; item < size(); ++item)
            if (!gone(item)) insert(item);
    }
    void reuse(std::uint32_t item, std::uint64_t hash) {
        tags_[item] = static_cast<std::uint32_t>(hash);
        insert(item);
    }

    std::uint32_t size() const { return static_cast<std::uint32_t>(tags_.size()); }

private:
    static constexpr std::uint32_t vacant = ~std::uint32_t{0};

    struct Cell {
        std::uint32_t tag = 0;
        std::uint32_t item = vacant;
    };

    std::size_t mask() const { return cells_.size() - 1; }
    void insert(std::uint32_t item) {
        std::size_t at = tags_[item] & mask();
        while (cells_[at].item != vacant) at = (at + 1) & mask();
        cells_[at] = {tags_[item], item};
    }

    std::vector<Cell> cells_ = std::vector<Cell>(16);
    std::vector<std::uint32_t> tags_;
};

} // namespace cogspan
