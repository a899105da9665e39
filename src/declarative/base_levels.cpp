#include "declarative/base_levels.hpp"

#include "declarative/single_precision.hpp"
#include "kernel/archive.hpp"
#include "support/ranges.hpp"

#include <algorithm>

namespace cogspan {
namespace {

constexpr float least_age_ms = 50;
constexpr float unreferenced_level = -999999; // ACT-R's stand-in for ln 0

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

BaseLevels::BaseLevels(const Parameters& parameters) : constant_(parameters.number(":blc")) {
    if (!parameters.on(":bll")) return;
    decay_ = static_cast<float>(parameters.number(":bll"));
    per_second_ = single::log(static_cast<float>(std::pow(0.001, -static_cast<double>(decay_))));
    learning_ = parameters.on(":ol") ? Learning::optimised : Learning::exact;
    if (const auto k = parameters.optional_number(":ol")) {
        learning_ = Learning::hybrid;
        newest_ = static_cast<std::size_t>(*k);
    }
}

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
        if (keeps_times()) history.times.resize(history.times.size() - history.added);
        history.added = 0;
        update_bound(id);
    }
    referenced_.clear();
}

void BaseLevels::reference(ChunkId id, Time now) {
    History& history = histories_[id];
    if (history.added++ == 0 && id < kept_) referenced_.push_back(id);
    if (keeps_times()) history.times.push_back(now);
    update_bound(id);
}

float BaseLevels::at(ChunkId id, Time now) const {
    const History& history = histories_[id];
    if (learning_ == Learning::off) return history.set.value_or(constant_);
    if (history.count() == 0) return constant_ + unreferenced_level;
    if (learning_ != Learning::optimised) return constant_ + summed(history, now);
    // B = ln(n T^-d / (1 - d))
    const float lifetime = std::max(static_cast<float>(now - history.creation), least_age_ms) / 1000;
    return constant_ + single::log(history.count() * single::pow(lifetime, -decay_) / (1 - decay_));
}

/// B = ln(sum of t^-d), with Petrov's (2006) approximation for all but the newest k references.
float BaseLevels::summed(const History& history, Time now) const {
    float sum = 0;
    std::size_t terms = 0;
    double oldest = 0;
    const auto add_term = [&](double time) {
        sum +=
            single::pow(std::max(static_cast<float>(static_cast<double>(now) - time), least_age_ms), -decay_);
        oldest = time;
        ++terms;
    };
    for (auto time = history.times.rbegin(); time != history.times.rend() && terms < newest_; ++time)
        add_term(static_cast<double>(*time));
    const auto creation = static_cast<double>(history.creation);
    for (std::int64_t k = 1, last = std::llrint(history.spaced); k <= last && terms < newest_; ++k)
        add_term(static_cast<double>(history.spaced_since) * static_cast<double>(k) / history.spaced);

    if (learning_ == Learning::hybrid && history.count() > static_cast<float>(newest_)) {
        const float rise = 1 - decay_;
        const auto integral = [&](double time) {
            return single::pow(static_cast<float>(std::max(static_cast<double>(now) - time, 0.0)), rise);
        };
        sum += (history.count() - static_cast<float>(newest_)) * (integral(creation) - integral(oldest)) /
               (std::max(static_cast<float>(oldest - creation), least_age_ms) * rise);
    }
    return sum > 0 ? single::log(sum) + per_second_ : unreferenced_level;
}

BaseLevels::Bounds BaseLevels::bounds() {
    const auto known = static_cast<ChunkId>(bound_levels_.size());
    bound_levels_.resize(size_);
    bound_anchors_.resize(size_);
    for (ChunkId id = known; id < size_; ++id) update_bound(id);
    return {bound_levels_, bound_anchors_, decay_};
}

void BaseLevels::update_bound(ChunkId id) {
    if (id >= bound_levels_.size()) return;
    const History& history = histories_[id];
    auto anchor = static_cast<double>(history.creation);
    float weight = history.count();
    if (keeps_times()) {
        // No reference is worth more than the newest, and a fractional count may round up.
        const auto since = static_cast<double>(history.spaced_since);
        if (history.spaced > 0) anchor = std::max({anchor, since, since / history.spaced});
        if (!history.times.empty()) anchor = std::max(anchor, static_cast<double>(history.times.back()));
        weight += 0.5F;
    }
    if (learning_ != Learning::exact) weight /= 1 - decay_;
    bound_anchors_[id] = static_cast<float>(anchor);
    bound_levels_[id] = learning_ == Learning::off
                            ? history.set.value_or(constant_)
                            : constant_ + per_second_ + std::log(std::max(weight, 1e-30F));
}

void BaseLevels::serialize(Archive& archive, const Memory& memory) {
    bool has_times = keeps_times();
    archive("has_times", has_times);
    archive.require(has_times || !keeps_times(),
                    "it was saved without the times of references; use the same :bll and :ol");

    std::vector<SavedHistory> saved;
    for (ChunkId id = 0; id < size_ && !archive.loading(); ++id) {
        const History& history = histories_[id];
        if (id < kept_ && history.added == 0) continue;
        const auto first_added = keeps_times() ? history.times.end() - history.added : history.times.end();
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
        if (keeps_times()) append(history.times, entry.times);
        update_bound(*id);
    }
}

} // namespace cogspan
