#pragma once

#include "kernel/model.hpp"

#include <algorithm>

namespace cogspan {

/// Similarities or fixed strengths, by source. Where a pair is given twice, the later wins.
class PairTable {
public:
    /// `initial` must outlive it.
    explicit PairTable(std::span<const ChunkPair> initial);

    /// Valid until the next change.
    std::span<const ChunkPair> from(Value source) const {
        return source.is_symbol() && source.id() < rows_.size() ? rows_[source.id()]
                                                                : std::span<const ChunkPair>();
    }
    bool empty() const { return rows_.empty(); }

    [[gnu::always_inline]] std::optional<float> find(Value source, Value target) const {
        const auto row = from(source);
        if (row.empty() || !target.is_symbol()) return {};
        const auto at = std::ranges::lower_bound(row, target.symbol(), {}, &ChunkPair::target);
        return at != row.end() && at->target == target.symbol() ? std::optional(at->value) : std::nullopt;
    }

    void set(const ChunkPair& pair);
    /// Back to the initial pairs.
    void reset();
    /// Makes the present pairs the initial ones, or none.
    void keep_start();
    void drop_start();

private:
    std::vector<ChunkPair>& row_of(Symbol source);

    std::span<const ChunkPair> initial_;
    std::vector<ChunkPair> kept_;
    std::vector<std::vector<ChunkPair>> rows_; ///< each sorted by target
    bool changed_ = true;
};

} // namespace cogspan
