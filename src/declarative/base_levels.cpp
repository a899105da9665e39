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

BaseLevels::BaseLevels(const Parameters& parameters) : decay_(0, parameters) {}

void BaseLevels::configure(const Parameters& parameters) {
    learning_ = parameters.on(":bll");
    constant_ = static_cast<float>(parameters.number(":blc"));
    decay_ = Decay(static_cast<float>(parameters.optional_number(":bll").value_or(0)), parameters);

    keeps_times_ = (learning_ || wants_times_) && decay_.timed != 0;
    bound_levels_.clear();
    greatest_level_ = Decay::unreferenced_level;
    has_unreferenced_ = false;
}

void BaseLevels::add(Time creation, std::optional<ChunkId> parent) {
    if (size_ == histories_.size()) histories_.emplace_back();
    History& history = histories_[size_++];
    history.creation = history.spaced_since = history.spaced_until = creation;
    history.first_count = history.spaced = 1;
    history.set = parent ? histories_[*parent].set : std::nullopt;
    history.added = 0;
    history.times.clear();
    history.revised = false;
}

ChunkHistory BaseLevels::history(ChunkId id) const {
    const History& held = histories_[id];
    const bool forgotten = !keeps_times_ && held.added != 0;
    return {.base_level = held.set,
            .creation = held.creation,
            .reference_count = held.first_count + static_cast<double>(held.added),
            .spaced = forgotten ? 0 : held.spaced,
            .spaced_since = held.spaced_since,
            .spaced_until = held.spaced_until,
            .references = held.times};
}

void BaseLevels::set(ChunkId id, const ChunkHistory& history) {
    History& held = histories_[id];
    if (id < kept_ && !held.revised) originals_.push_back({id, 0, std::make_unique<History>(held)});
    held = {.creation = history.creation,
            .first_count = history.reference_count,
            .spaced = history.spaced,
            .spaced_since = history.spaced_since,
            .spaced_until = history.spaced_until,
            .times = history.references,
            .set = history.base_level,
            .revised = id < kept_};
    update_bound(id);
}

void BaseLevels::reset() {
    size_ = kept_;
    has_untimed_ = false;
    if (bound_levels_.size() > kept_) bound_levels_.resize(kept_);
    for (; !originals_.empty(); originals_.pop_back()) {
        const auto& [id, times, whole] = originals_.back();
        History& history = histories_[id];
        if (whole) {
            history = *whole;
        } else {
            history.times.resize(times);
            history.added = 0;
        }
        update_bound(id);
    }
}

void BaseLevels::keep_original(ChunkId id) {
    if (const History& history = histories_[id]; id < kept_ && history.added == 0 && !history.revised)
        originals_.push_back({id, history.times.size()});
}

void BaseLevels::reference(ChunkId id, Time now) {
    keep_original(id);
    History& history = histories_[id];
    ++history.added;
    if (keeps_times_)
        history.times.push_back(now);
    else
        has_untimed_ = true;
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
    exact_anchors_.resize(size_);
    for (ChunkId id = known; id < size_; ++id) update_bound(id);
    const bool is_exact = !learning_ || (decay_.timed == 0 && !has_unreferenced_);
    return {bound_levels_, bound_anchors_, decay_.rate,
            is_exact ? exact_anchors_ : std::span<const double>()};
}

float BaseLevels::greatest() {
    bounds();
    return greatest_level_ - decay_.rate * std::log(Decay::least_age_ms);
}

void BaseLevels::update_bound(ChunkId id) {
    if (id >= bound_levels_.size()) return;
    const History& history = histories_[id];
    auto anchor = static_cast<double>(history.creation);
    float weight = history.count();
    if (keeps_times_) {
        // No reference is worth more than the newest, and a fractional count may round up.
        const auto since = static_cast<double>(history.spaced_since);
        if (history.spaced > 0) anchor = std::max({anchor, since, history.spaced_time(1)});
        if (!history.times.empty()) anchor = std::max(anchor, static_cast<double>(history.times.back()));
        weight += 0.5F;
    }
    if (decay_.timed != Decay::all) weight /= 1 - decay_.rate;
    bound_anchors_[id] = static_cast<float>(anchor);
    bound_levels_[id] = !learning_ ? history.set.value_or(constant_)
                                   : constant_ + decay_.per_second + std::log(std::max(weight, 1e-30F));
    exact_anchors_[id] = anchor;
    greatest_level_ = std::max(greatest_level_, bound_levels_[id]);
    has_unreferenced_ |= weight < 1e-30F;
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
        const auto first_added =
            history.times.end() - (keeps_times_ ? std::min(history.added, std::ssize(history.times)) : 0);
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
        if (*id >= kept_) history.creation = history.spaced_since = history.spaced_until = entry.creation;
        if (entry.added != 0) keep_original(*id);
        history.added = entry.added;
        if (keeps_times_) append(history.times, entry.times);
        update_bound(*id);
    }
}

} // namespace cogspan
