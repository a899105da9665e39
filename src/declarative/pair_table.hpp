#pragma once

#include "kernel/model.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

namespace cogspan {

/// A model's similarities or fixed strengths, by source. Where a pair is given twice, the later wins.
class PairTable {
public:
    explicit PairTable(std::span<const ChunkPair> pairs);

    std::span<const ChunkPair> from(Value source) const {
        if (!source.is_symbol() || source.id() + std::size_t{1} >= row_starts_.size()) return {};
        return {pairs_.data() + row_starts_[source.id()], pairs_.data() + row_starts_[source.id() + 1]};
    }
    std::span<const ChunkPair> all() const { return pairs_; }

    [[gnu::always_inline]] std::optional<float> find(Value source, Value target) const {
        const auto row = from(source);
        if (row.empty() || !target.is_symbol()) return {};
        const auto at = std::ranges::lower_bound(row, target.symbol(), {}, &ChunkPair::target);
        return at != row.end() && at->target == target.symbol() ? std::optional(at->value) : std::nullopt;
    }

private:
    std::vector<ChunkPair> pairs_;
    std::vector<std::uint32_t> row_starts_;
};

} // namespace cogspan
