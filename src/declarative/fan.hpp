#pragma once

#include "declarative/memory.hpp"
#include "declarative/pair_table.hpp"
#include "declarative/slot_sources.hpp"
#include "declarative/spreading.hpp"
#include <map>

namespace cogspan {

/// The spreading activation of ACT-R 6 and 7: S_ji = :mas - ln(fan_ji), unless add-sji gives it.
class FanSpreading : public Spreading {
public:
    /// `copied_fans` has, for a copy that is not in memory, the fan that its original had when it was made.
    FanSpreading(Simulation& simulation, const Memory& memory, const std::map<Symbol, float>& copied_fans);
    void configure();
    void reset();
    void keep_start();
    void drop_start();
    /// As in ACT-R, a chunk that enters memory while :mas is nil has no part in any fan.
    void note_added(ChunkId chunk) {
        if (!maximum_) leave_out(chunk);
    }
    PairTable& fixed() { return fixed_; }
    float strength(Symbol from, ChunkId chunk) const { return strength(source(from), chunk); }

    void gather_sources() override;
    float spread_to(ChunkId chunk) const override;
    void spread_to_all(std::span<float> activations) const override;
    std::vector<SpreadShare> shares(ChunkId chunk) const override;
    std::vector<Link> links() const override;

private:
    struct Source {
        BufferId buffer = 0;
        Symbol name = symbols::nil;
        float weight = 0;
        float fan = 1;    ///< 1 + the slots that hold it
        float single = 0; ///< its strength to a chunk that holds it once
    };

    void leave_out(ChunkId chunk);
    bool is_left_out(ChunkId chunk) const;
    Source source(Symbol name) const;
    float from_fan(float fan) const;
    float strength(Source source, ChunkId chunk) const;
    void spread_by_fan(const Source& source, std::span<float> activations) const;
    /// The chunks to which `source` has a strength, each once.
    void targets(Symbol source, std::vector<ChunkId>& found) const;

    Simulation& simulation_;
    const Memory& memory_;
    const std::map<Symbol, float>& copied_fans_;
    PairTable fixed_;
    std::optional<float> maximum_;
    bool allows_negative_ = false;
    Hook strength_hook_;
    std::vector<std::pair<ChunkId, ChunkId>> left_out_; ///< stretches of memory
    std::optional<decltype(left_out_)> left_out_at_start_;
    SlotSources slot_sources_;
    std::vector<Source> sources_;
    mutable std::vector<ChunkId> targets_;
    mutable std::vector<std::uint32_t> held_; ///< by chunk; all 0 between calls
};

} // namespace cogspan
