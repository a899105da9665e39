#include "declarative/partial_matching.hpp"

#include "kernel/simulation.hpp"

namespace cogspan {

PartialMatching::PartialMatching(Simulation& simulation, const Memory& memory)
    : simulation_(simulation), memory_(memory), similarities_(simulation.model().similarities) {}

void PartialMatching::configure() {
    const Parameters& parameters = simulation_.parameters();
    same_ = static_cast<float>(parameters.number(":ms"));
    different_ = static_cast<float>(parameters.number(":md"));
    hook_ = simulation_.hook(":sim-hook");
    caches_ = parameters.on(":cache-sim-hook-results");
    if (!hook_ || cached_hook_ == parameters.text(":sim-hook")) return;
    cached_hook_ = parameters.text(":sim-hook");
    forget_results();
}

std::optional<float> PartialMatching::ask_hook(Value wanted, Value actual) const {
    if (!caches_) return simulation_.call_hook(hook_, {wanted, actual});
    key_.clear();
    for (const Value value : {wanted, actual}) {
        if (value.is_number()) // its bytes tell it as well, and more quickly
            key_.append(1, '|').append(std::bit_cast<std::array<char, sizeof value>>(value).data(),
                                       sizeof value);
        else
            simulation_.names().preserve(value, key_ += ' ');
    }
    if (const auto known = results_.find(key_); known != results_.end()) return known->second;
    const std::string key = key_; // the hook may ask for another
    const std::optional<float> given = simulation_.call_hook(hook_, {wanted, actual});
    return results_[key] = given;
}

float PartialMatching::similarity(Value wanted, Value actual) const {
    if (hook_)
        if (const auto given = ask_hook(wanted, actual)) return *given;
    const float usual = wanted == actual ? same_ : different_;
    return similarities_.from(wanted).empty() ? usual
                                              : similarities_.find(wanted, kin_of(actual)).value_or(usual);
}

/// A copy has the similarities of the chunk that it was copied from.
Value PartialMatching::kin_of(Value actual) const {
    auto held = memory_.find(actual);
    if (!held && actual.is_name() && actual.id() >= simulation_.model().names.symbol_count()) {
        for (const Buffer& buffer : simulation_.buffers())
            if (actual == buffer.name && buffer.ancestor != symbols::nil) actual = buffer.ancestor;
        held = memory_.find(actual);
    }
    return held && memory_.ancestor(*held) != symbols::nil ? memory_.ancestor(*held) : actual;
}

std::optional<std::vector<Value>> PartialMatching::likes_of(Value wanted) const {
    if (hook_) return {};
    std::vector<Value> likes = {wanted};
    if (similarities_.from(wanted).empty()) return likes;
    for (const ChunkPair& pair : similarities_.from(wanted)) likes.emplace_back(pair.target);
    for (const ChunkId heir : memory_.heirs())
        if (similarities_.find(wanted, memory_.ancestor(heir))) likes.emplace_back(memory_.name(heir));
    for (const Buffer& buffer : simulation_.buffers())
        if (buffer.ancestor != symbols::nil) likes.emplace_back(buffer.name);
    return likes;
}

float PartialMatching::mismatch(ChunkId chunk, std::span<const SlotTest> tests, float penalty) const {
    float sum = 0;
    for (const SlotTest& test : tests) {
        if (test.relation > Relation::unequal) continue;
        const float likeness = similarity(test.value, slot_value(memory_.chunk(chunk), test.slot));
        if (test.relation == Relation::equal)
            sum += penalty * likeness;
        else if (likeness == same_)
            sum += penalty * different_;
    }
    return sum;
}

float PartialMatching::unlike_bound(std::span<const SlotTest> tests, float penalty) const {
    float sum = 0;
    for (const SlotTest& test : tests) {
        if (test.relation == Relation::equal) sum += penalty * (test.value ? different_ : same_);
        if (test.relation == Relation::unequal) sum += std::max(penalty * different_, 0.0F);
    }
    return sum;
}

float PartialMatching::inexact_bound(std::span<const SlotTest> tests, float penalty) const {
    float gains = 0, least_loss = std::numeric_limits<float>::infinity();
    for (const SlotTest& test : tests) {
        if (test.relation != Relation::equal || !test.value) continue;
        float other = different_;
        for (const ChunkPair& pair : similarities_.from(test.value)) other = std::max(other, pair.value);
        gains += std::max(same_, other) - different_;
        least_loss = std::min(least_loss, std::max(same_, other) - other);
    }
    return unlike_bound(tests, penalty) + penalty * (gains - least_loss);
}

void PartialMatching::add_likeness(std::span<float> sums, std::span<const SlotTest> tests,
                                   float penalty) const {
    for (const SlotTest& test : tests) {
        if (test.relation != Relation::equal || !test.value) continue;
        const auto add = [&](Value value, float likeness) {
            const float gain = penalty * (likeness - different_);
            for (const ChunkId id : memory_.holders({test.slot, value})) sums[id] += gain;
        };
        if (!similarities_.find(test.value, test.value)) add(test.value, same_);
        if (similarities_.from(test.value).empty()) continue;
        for (const ChunkPair& pair : similarities_.from(test.value)) add(pair.target, pair.value);
        const auto add_copy = [&](Symbol copy) {
            if (const auto likeness = similarities_.find(test.value, kin_of(copy))) add(copy, *likeness);
        };
        for (const ChunkId heir : memory_.heirs()) add_copy(memory_.name(heir));
        for (const Buffer& buffer : simulation_.buffers())
            if (buffer.ancestor != symbols::nil) add_copy(buffer.name);
    }
}

} // namespace cogspan
