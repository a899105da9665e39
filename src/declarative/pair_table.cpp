#include "declarative/pair_table.hpp"

namespace cogspan {

PairTable::PairTable(std::span<const ChunkPair> pairs) {
    for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair) {
        pairs_.push_back(*pair);
        if (pair->mutual) pairs_.push_back({pair->target, pair->source, pair->value});
    }
    const auto ends = [](const ChunkPair& pair) { return std::pair(pair.source, pair.target); };
    std::ranges::stable_sort(pairs_, {}, ends);
    pairs_.erase(
        std::unique(pairs_.begin(), pairs_.end(), [&](auto& a, auto& b) { return ends(a) == ends(b); }),
        pairs_.end());

    for (std::size_t i = 0; i < pairs_.size(); ++i)
        row_starts_.resize(static_cast<std::size_t>(pairs_[i].source) + 1, i);
    row_starts_.push_back(pairs_.size());
}

} // namespace cogspan
