#include "declarative/pair_table.hpp"

namespace cogspan {

PairTable::PairTable(std::span<const ChunkPair> initial) : initial_(initial) { reset(); }

std::vector<ChunkPair>& PairTable::row_of(Symbol source) {
    const auto index = static_cast<std::size_t>(source);
    if (index >= rows_.size()) rows_.resize(index + 1);
    return rows_[index];
}

void PairTable::reset() {
    if (!std::exchange(changed_, false)) return;
    rows_.clear();
    for (auto pair = initial_.rbegin(); pair != initial_.rend(); ++pair) {
        row_of(pair->source).push_back(*pair);
        if (pair->mutual) row_of(pair->target).push_back({pair->target, pair->source, pair->value});
    }
    for (std::vector<ChunkPair>& row : rows_) {
        std::ranges::stable_sort(row, {}, &ChunkPair::target);
        row.erase(std::unique(row.begin(), row.end(), [](auto& a, auto& b) { return a.target == b.target; }),
                  row.end());
    }
}

void PairTable::keep_start() {
    kept_.clear();
    for (const std::vector<ChunkPair>& row : rows_)
        for (const ChunkPair& pair : row) kept_.push_back({pair.source, pair.target, pair.value});
    initial_ = kept_;
    changed_ = false;
}

void PairTable::drop_start() {
    initial_ = {};
    changed_ = true;
}

void PairTable::set(const ChunkPair& pair) {
    changed_ = true;
    std::vector<ChunkPair>& row = row_of(pair.source);
    const auto at = std::ranges::lower_bound(row, pair.target, {}, &ChunkPair::target);
    if (at != row.end() && at->target == pair.target)
        *at = pair;
    else
        row.insert(at, pair);
    if (pair.mutual) set({pair.target, pair.source, pair.value});
}

} // namespace cogspan
