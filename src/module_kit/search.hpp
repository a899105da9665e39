#pragma once

#include "kernel/chunk.hpp"
#include "kernel/names.hpp"

#include <optional>
#include <span>
#include <vector>

namespace cogspan {

/// The slot tests that a request to visual-location or aural-location may make. A candidate is anything
/// with `Value operator[](Symbol) const`.
class LocationSearch {
public:
    explicit LocationSearch(Names& names)
        : names_(names), lowest_(names.symbol("lowest")), highest_(names.symbol("highest")) {}

    /// Keeps the candidates that pass the plain tests, then applies each `lowest` and `highest` in the order
    /// written. Such a test is skipped if none has a number there; if `all_numbers`, unless every one has.
    /// Returns how many times ACT-R would have gone through them, which reverses their order each time.
    template <class Candidate>
    int narrow(std::vector<Candidate*>& candidates, std::span<const SlotTest> tests, bool all_numbers) const {
        for (const SlotTest& test : tests) {
            if (is_extreme(test)) continue;
            const SlotTest* binding = is_variable(test.value) ? find_binding(tests, test.value) : nullptr;
            std::erase_if(candidates, [&](const Candidate* candidate) {
                const Value wanted = binding ? (*candidate)[binding->slot] : test.value;
                return (binding && !wanted) || !holds((*candidate)[test.slot], test.relation, wanted);
            });
        }
        int passes = 1;
        for (const SlotTest& test : tests) {
            const Value extreme = is_extreme(test) ? find_extreme(candidates, test, all_numbers) : Value();
            if (!extreme) continue;
            std::erase_if(candidates, [&](const Candidate* candidate) {
                return !holds((*candidate)[test.slot], test.relation, extreme);
            });
            ++passes;
        }
        return passes;
    }

private:
    bool is_extreme(const SlotTest& test) const { return test.value == lowest_ || test.value == highest_; }

    /// `&name` relates two slots of one candidate.
    bool is_variable(Value value) const {
        return value.is_name() && names_.text(value.symbol()).starts_with('&');
    }

    static const SlotTest* find_binding(std::span<const SlotTest> tests, Value variable) {
        for (const SlotTest& test : tests)
            if (test.value == variable && test.relation == Relation::equal) return &test;
        return nullptr;
    }

    template <class Candidate>
    Value find_extreme(const std::vector<Candidate*>& candidates, const SlotTest& test,
                       bool all_numbers) const {
        const Relation beats = test.value == lowest_ ? Relation::less : Relation::greater;
        Value extreme;
        for (const Candidate* candidate : candidates) {
            const Value value = (*candidate)[test.slot];
            if (!value.is_number() && all_numbers) return {};
            if (value.is_number() && (!extreme || holds(value, beats, extreme))) extreme = value;
        }
        return extreme;
    }

    const Names& names_;
    Symbol lowest_, highest_;
};

/// Keeps the candidates whose `cost` is least.
template <class Candidate, class Cost>
void keep_least(std::vector<Candidate*>& candidates, Cost cost) {
    if (candidates.size() < 2) return;
    auto least = cost(*candidates.front());
    for (const Candidate* candidate : candidates) least = std::min(least, cost(*candidate));
    std::erase_if(candidates, [&](const Candidate* candidate) { return cost(*candidate) > least; });
}

/// One of the candidates at random, or null. With ACT-R's generator, they are counted from the back after an
/// odd number of `passes`, and even a single one costs a draw.
template <class Candidate, class Random>
Candidate* pick(const std::vector<Candidate*>& candidates, Random& random, int passes = 0) {
    if (candidates.empty()) return nullptr;
    if (!random.follows_act_r())
        return candidates[candidates.size() == 1 ? 0 : random.below(candidates.size())];
    const std::size_t drawn = random.below(candidates.size());
    return candidates[passes % 2 == 0 ? drawn : candidates.size() - 1 - drawn];
}

} // namespace cogspan
