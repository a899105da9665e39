#pragma once

#include "declarative/memory.hpp"
#include "kernel/signals.hpp"
#include "kernel/simulation.hpp"

namespace cogspan {

const ModuleDeclaration& declarative_module();

/// A = B + S + P + noise, for one chunk.
struct Activation {
    ChunkId chunk = 0;
    float base = 0;
    float spread = 0;
    float mismatch = 0;
    float noise = 0;
    float offset = 0; ///< from :activation-offsets and base-level inhibition

    float total() const { return base + spread + mismatch + noise + offset; }
};

/// One retrieval, as it starts. The Spreading can still give each candidate's shares.
struct RetrievalRecord {
    const Request* request = nullptr; ///< null for stuffing
    Time latency = 0;
    float threshold = 0;
    std::span<const Activation> candidates; ///< in the order in which they were scored
    bool has_all = true;                    ///< false if those that could not win were skipped
    Symbol winner = symbols::nil;           ///< nil for a failure
};

/// What other modules and hosts may ask of declarative memory.
class Declarative : public Module {
public:
    using Module::Module;

    virtual const Memory& memory() const = 0;
    /// For the module that :association names, from its constructor.
    virtual void use(Spreading& spreading) = 0;
    /// From the destructor of one that is adjustable.
    virtual void drop(const Spreading& spreading) = 0;
    /// Null if no activation spreads.
    virtual const Spreading* spreading() const = 0;
    /// `name` must be new, and `chunk` must not view memory.
    virtual void add(Symbol name, ChunkView chunk) = 0;
    /// Completed since the reset, failures not included.
    virtual std::uint64_t retrievals() const = 0;
    /// The term of partial matching in the activation of the latest retrieval's winner.
    virtual float mismatch() const = 0;

    /// The strengths that add-sji has given, in order.
    virtual std::span<const ChunkPair> given_strengths() const = 0;

    /// A listener changes nothing.
    Signal<const RetrievalRecord&> retrieval_started;
    /// While this is above 0, every candidate is scored for those listeners, which is slow in a large memory.
    int wanting_all_candidates = 0;
    Signal<> strength_given;
};

} // namespace cogspan
