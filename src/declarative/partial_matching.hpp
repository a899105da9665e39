#pragma once

#include "declarative/memory.hpp"
#include "declarative/pair_table.hpp"
#include "kernel/simulation.hpp"
#include <unordered_map>

namespace cogspan {

/// The mismatch term of activation: the penalty times the similarity, summed over a request's values.
class PartialMatching {
public:
    PartialMatching(Simulation& simulation, const Memory& memory);
    void configure();
    PairTable& table() { return similarities_; }
    /// Empties the cache of :sim-hook's results, which a reset does not.
    void forget_results() { results_.clear(); }

    float similarity(Value wanted, Value actual) const;
    /// :md
    float different() const { return different_; }
    /// The values whose similarity to `wanted` may be other than different(); empty if any value's may.
    std::optional<std::vector<Value>> likes_of(Value wanted) const;

    float mismatch(ChunkId chunk, std::span<const SlotTest> tests, float penalty) const;

    /// An upper bound on mismatch() for a chunk with no value like a requested one...
    float unlike_bound(std::span<const SlotTest> tests, float penalty) const;
    /// ...and what each other chunk gains over it.
    void add_likeness(std::span<float> sums, std::span<const SlotTest> tests, float penalty) const;
    /// An upper bound on mismatch() for a chunk that lacks one of the requested values.
    float inexact_bound(std::span<const SlotTest> tests, float penalty) const;

private:
    Value kin_of(Value actual) const;
    std::optional<float> ask_hook(Value wanted, Value actual) const;

    Simulation& simulation_;
    const Memory& memory_;
    PairTable similarities_;
    float same_ = 0;      ///< :ms
    float different_ = 0; ///< :md
    Hook hook_;
    bool caches_ = false;
    std::string cached_hook_;
    mutable std::unordered_map<std::string, std::optional<float>>
        results_; ///< by the texts of the two values
    mutable std::string key_;
};

} // namespace cogspan
