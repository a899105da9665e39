#pragma once

#include "declarative/decay.hpp"
#include "declarative/memory.hpp"
#include "kernel/model.hpp"

#include <memory>
#include <span>
#include <vector>

namespace cogspan {

class Archive;

/// Every chunk's references, and the base-level activation B that they give it.
class BaseLevels {
public:
    explicit BaseLevels(const Parameters& parameters);
    void configure(const Parameters& parameters);

    void reserve(std::size_t chunks) { histories_.reserve(chunks); }
    /// The next chunk, with one reference and any level that was set for its parent.
    void add(Time creation, std::optional<ChunkId> parent);
    ChunkHistory history(ChunkId id) const;
    void set(ChunkId id, const ChunkHistory& history);
    /// reset() returns to this point.
    void keep() { kept_ = size_; }
    void reset();
    /// Has it return to having no chunks.
    void keep_none() {
        originals_.clear();
        kept_ = 0;
    }

    void reference(ChunkId id, Time now);
    float at(ChunkId id, Time now) const;

    Time creation(ChunkId id) const { return histories_[id].creation; }
    /// Whether it now needs the times of references that it did not keep.
    bool lacks_times() const { return keeps_times_ && has_untimed_; }
    /// Has the times of references kept even without :bll, as far as :ol allows.
    void keep_times() {
        wants_times_ = true;
        keeps_times_ = decay_.timed != 0;
    }
    /// Gives `take` the times of a chunk's references that are known, in ms and the newest first, for as long
    /// as it returns true. Under :ol t, ACT-R knows the first until there is a second.
    template <class Take>
    void list_times(ChunkId id, Take take) const {
        const History& history = histories_[id];
        if (!keeps_times_ && history.added != 0) return;
        for (auto time = history.times.rbegin(); time != history.times.rend(); ++time)
            if (!take(static_cast<double>(*time))) return;
        for (std::int64_t k = 1, last = std::llrint(history.spaced); k <= last; ++k)
            if (!take(history.spaced_time(static_cast<double>(k)))) return;
    }

    /// B <= level - decay * ln(max(now - anchor, 50)), with times in ms: a form that suits a vector kernel.
    struct Bounds {
        std::span<const float> levels;
        std::span<const float> anchors;
        float decay;
        /// Where the levels make B exactly, with these in place of the anchors; otherwise empty.
        std::span<const double> exact_anchors;
    };
    Bounds bounds();
    /// No chunk's B is above this.
    float greatest();

    /// `memory` already holds the loaded chunks, and each has been added here.
    void serialize(Archive& archive, const Memory& memory);

private:
    struct History {
        Time creation = 0;
        double first_count = 1; ///< the references that it began with
        double spaced = 1;      ///< of those, how many lie evenly from `spaced_since` to `spaced_until`
        Time spaced_since = 0;
        Time spaced_until = 0;
        std::int64_t added = 0;   ///< since then
        std::vector<Time> times;  ///< of the others, the oldest first; not kept under :ol t
        std::optional<float> set; ///< the base level without :bll
        bool revised = false;     ///< by a command, since the reset

        double spaced_time(double k) const {
            return static_cast<double>(spaced_until) +
                   static_cast<double>(spaced_since - spaced_until) * k / spaced;
        }
        float count() const { return static_cast<float>(first_count + static_cast<double>(added)); }
    };

    void update_bound(ChunkId id);

    void keep_original(ChunkId id);

    bool learning_ = false;
    float constant_ = 0;
    Decay decay_;
    bool wants_times_ = false;
    bool keeps_times_ = false;
    bool has_untimed_ = false; ///< since the reset

    std::vector<History> histories_; ///< those past size_ wait to be reused
    ChunkId size_ = 0;
    ChunkId kept_ = 0;
    /// A kept chunk that reset() must restore. Most have only gained references, which is quick to undo.
    struct Original {
        ChunkId id;
        std::size_t times;
        std::unique_ptr<History> whole;
    };
    std::vector<Original> originals_;

    std::vector<float> bound_levels_; ///< for a prefix of the chunks, which bounds() extends
    std::vector<float> bound_anchors_;
    std::vector<double> exact_anchors_;
    float greatest_level_ = 0;      ///< of any that there has been among those
    bool has_unreferenced_ = false; ///< likewise
};

} // namespace cogspan
