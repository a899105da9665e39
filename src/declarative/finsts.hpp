#pragma once

#include "kernel/time.hpp"
#include "kernel/value.hpp"

#include <algorithm>
#include <vector>

namespace cogspan {

/// The markers on recently retrieved chunks.
class RetrievalFinsts {
public:
    struct Finst {
        Symbol chunk = symbols::nil;
        Time time = 0;

        template <class Archive>
        void serialize(Archive& archive) {
            archive("chunk", chunk);
            archive("time", time);
        }
    };

    void configure(std::size_t capacity, Time span) {
        capacity_ = capacity;
        span_ = span;
    }

    void mark(Symbol chunk, Time now) {
        std::erase_if(finsts_,
                      [&](const Finst& finst) { return finst.chunk == chunk || expired(finst, now); });
        finsts_.push_back({chunk, now});
        while (finsts_.size() > capacity_) finsts_.erase(finsts_.begin());
    }
    bool marks(Symbol chunk, Time now) const {
        return std::ranges::any_of(
            finsts_, [&](const Finst& finst) { return finst.chunk == chunk && !expired(finst, now); });
    }
    /// Lower for a chunk that was marked earlier.
    std::ptrdiff_t rank(Symbol chunk) const {
        return std::ranges::find(finsts_, chunk, &Finst::chunk) - finsts_.begin();
    }

    /// The newest first.
    std::vector<Finst> current(Time now) const {
        std::vector<Finst> listed(finsts_.rbegin(), finsts_.rend());
        std::erase_if(listed, [&](const Finst& finst) { return expired(finst, now); });
        return listed;
    }
    void clear() { finsts_.clear(); }

    template <class Archive>
    void serialize(Archive& archive) {
        archive("marked", finsts_);
    }

private:
    bool expired(const Finst& finst, Time now) const { return now - finst.time > span_; }

    std::size_t capacity_ = 0;
    Time span_ = 0;
    std::vector<Finst> finsts_; ///< the oldest first
};

} // namespace cogspan
