#pragma once

#include "kernel/time.hpp"
#include "kernel/value.hpp"

#include <algorithm>
#include <vector>

namespace cogspan {

/// The markers on recently retrieved chunks.
class RetrievalFinsts {
public:
    RetrievalFinsts(std::size_t capacity, Time span) : capacity_(capacity), span_(span) {}

    void mark(Symbol chunk, Time now) {
        std::erase_if(finsts_,
                      [&](const Finst& finst) { return finst.chunk == chunk || expired(finst, now); });
        finsts_.push_back({chunk, now});
        if (finsts_.size() > capacity_) finsts_.erase(finsts_.begin());
    }
    bool marks(Symbol chunk, Time now) const {
        return std::ranges::any_of(
            finsts_, [&](const Finst& finst) { return finst.chunk == chunk && !expired(finst, now); });
    }
    /// Lower for a chunk that was marked earlier.
    std::ptrdiff_t rank(Symbol chunk) const {
        return std::ranges::find(finsts_, chunk, &Finst::chunk) - finsts_.begin();
    }

    void clear() { finsts_.clear(); }

    template <class Archive>
    void serialize(Archive& archive) {
        archive("marked", finsts_);
    }

private:
    struct Finst {
        Symbol chunk = symbols::nil;
        Time time = 0;

        template <class Archive>
        void serialize(Archive& archive) {
            archive("chunk", chunk);
            archive("time", time);
        }
    };

    bool expired(const Finst& finst, Time now) const { return now - finst.time > span_; }

    std::size_t capacity_;
    Time span_;
    std::vector<Finst> finsts_; ///< the oldest first
};

} // namespace cogspan
