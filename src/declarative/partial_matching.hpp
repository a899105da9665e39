#pragma once

#include "declarative/memory.hpp"
#include "declarative/pair_table.hpp"

namespace cogspan {

/// The mismatch term of activation: the penalty times the similarity, summed over a request's values.
class PartialMatching {
public:
    PartialMatching(Simulation& simulation, const Memory& memory);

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

private:
    Value kin_of(Value actual) const;

    Simulation& simulation_;
    const Memory& memory_;
    PairTable similarities_;
    float same_;      ///< :ms
    float different_; ///< :md
    std::optional<std::size_t> hook_;
};

} // namespace cogspan
