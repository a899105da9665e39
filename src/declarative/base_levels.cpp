#include "declarative/base_levels.hpp"

#include "kernel/archive.hpp"
#include "support/ranges.hpp"

#include <algorithm>

namespace cogspan {
namespace {

struct SavedHistory {
    Symbol chunk = symbols::nil;
    Time creation = 0;
    std::int64_t added = 0;
    std::vector<Time> times;

    void serialize(Archive& archive) {
        archive("chunk", chunk);
        archive("creation", creation);
        archive("added", added);
        archive("times", times);
    }
};

} // namespace

BaseLevels::BaseLevels(const Parameters& parameters)
    : learning_(parameters.on(":bll")), constant_(parameters.number(":blc")),
      decay_(static_cast<float>(parameters.optional_number(":bll").value_or(0)), parameters),
      keeps_times_(learning_ && decay_.timed != 0) {}

void BaseLevels::add(Time creation, std::optional<ChunkId> parent) {
    if (size_ == histories_.size()) histories_.emplace_back();
    History& history = histories_[size_++];
    history.creation = history.spaced_since = creation;
    history.set = parent ? histories_[*parent].set : std::nullopt;
    history.added = 0;
    history.times.clear();
}

void BaseLevels::set(ChunkId id, const ChunkHistory& history) {
    histories_[id] = {.creation = history.creation,
                      .first_count = history.reference_count,
                      .spaced = history.spaced,
                      .spaced_since = history.spaced_since,
                      .times = history.references,
                      .set = history.base_level};
}

void BaseLevels::reset() {
    size_ = kept_;
    if (bound_levels_.size() > kept_) {
        bound_levels_.resize(kept_);
        bound_anchors_.resize(kept_);
    }
    for (const ChunkId id : referenced_) {
        History& history = histories_[id];
        if (keeps_times_) history.times.resize(history.times.size() - history.added);
        history.added = 0;
        update_bound(id);
    }
    referenced_.clear();
}

void BaseLevels::reference(ChunkId id, Time now) {
    History& history = histories_[id];
    if (history.added++ == 0 && id < kept_) referenced_.push_back(id);
    if (keeps_times_) history.times.push_back(now);
    update_bound(id);
}

float BaseLevels::at(ChunkId id, Time now) const {
    const History& history = histories_[id];
    if (!learning_) return history.set.value_or(constant_);
    if (history.count() == 0) return constant_ + Decay::unreferenced_level;
    if (decay_.timed == 0) return constant_ + decay_.optimised(history.count(), history.creation, now);
    return constant_ +
           decay_.summed(history.count(), history.creation, now, [&](auto take) { list_times(id, take); });
}

BaseLevels::Bounds BaseLevels::bounds() {
    const auto known = static_cast<ChunkId>(bound_levels_.size());
    bound_levels_.resize(size_);
    bound_anchors_.resize(size_);
    for (ChunkId id = known; id < size_; ++id) update_bound(id);
    return {bound_levels_, bound_anchors_, decay_.rate};
}

void BaseLevels::update_bound(ChunkId id) {
    if (id >= bound_levels_.size()) return;
    const History& history = histories_[id];
    auto anchor = static_cast<double>(history.creation);
    float weight = history.count();
    if (keeps_times_) {
        // No reference is worth more than the newest, and a fractional count may round up.
        const auto since = static_cast<double>(history.spaced_since);
        if (history.spaced > 0) anchor = std::max({anchor, since, since / history.spaced});
        if (!history.times.empty()) anchor = std::max(anchor, static_cast<double>(history.times.back()));
        weight += 0.5F;
    }
    if (decay_.timed != Decay::all) weight /= 1 - decay_.rate;
    bound_anchors_[id] = static_cast<float>(anchor);
    bound_levels_[id] = !learning_ ? history.set.value_or(constant_)
                                   : constant_ + decay_.per_second + std::log(std::max(weight, 1e-30F));
}

void BaseLevels::serialize(Archive& archive, const Memory& memory) {
    bool has_times = keeps_times_;
    archive("has_times", has_times);
    archive.require(has_times || !keeps_times_,
                    "it was saved without the times of references; use the same :bll and :ol");

    std::vector<SavedHistory> saved;
    for (ChunkId id = 0; id < size_ && !archive.loading(); ++id) {
        const History& history = histories_[id];
        if (id < kept_ && history.added == 0) continue;
        const auto first_added = keeps_times_ ? history.times.end() - history.added : history.times.end();
        saved.push_back(
            {memory.name(id), history.creation, history.added, {first_added, history.times.end()}});
    }
    archive("chunks", saved);
    if (!archive.loading()) return;

    for (const SavedHistory& entry : saved) {
        const auto id = memory.find(entry.chunk);
        archive.require(id && histories_[*id].added == 0, "a history belongs to no chunk in memory");
        archive.require(entry.added >= 0 && std::ranges::is_sorted(entry.times) &&
                            (!has_times || entry.added == std::ssize(entry.times)),
                        "a chunk's references do not add up");
        History& history = histories_[*id];
        if (*id >= kept_) history.creation = history.spaced_since = entry.creation;
        if (*id < kept_ && entry.added != 0) referenced_.push_back(*id);
        history.added = entry.added;
        if (keeps_times_) append(history.times, entry.times);
        update_bound(*id);
    }
}

} // namespace cogspan
