#pragma once

#include "declarative/base_levels.hpp"
#include "declarative/declarative.hpp"
#include "declarative/finsts.hpp"
#include "declarative/noise.hpp"
#include "declarative/partial_matching.hpp"

namespace cogspan {

/// A retrieval request, with its request parameters applied.
struct Probe {
    std::span<const SlotTest> tests;
    std::optional<bool> recently_retrieved;
    std::optional<float> penalty; ///< empty for exact matching
    float threshold = 0;
};

/// Finds the chunk that wins a retrieval.
class Competition {
public:
    Competition(Simulation& simulation, const Memory& memory, BaseLevels& base_levels,
                const RetrievalFinsts& finsts);

    void use(Spreading* spreading) { spreading_ = spreading; }
    Spreading* spreading() const { return spreading_; }
    void reset();
    void serialize(Archive& archive);

    /// Empty if no candidate reaches the threshold. Given `all`, it scores every candidate into it;
    /// otherwise it may skip those that cannot win. The winner is the same either way.
    std::optional<Activation> run(const Probe& probe, std::vector<Activation>* all = nullptr);

private:
    void list_candidates(const Probe& probe);
    bool eligible(ChunkId id, const Probe& probe) const;
    Activation activation(ChunkId id, const Probe& probe) const;
    void apply_hooks(Activation& activation, const Probe& probe) const;
    void enter(const Activation& activation);
    void score_each(const Probe& probe, std::vector<Activation>* all);
    void score_contenders(const Probe& probe);
    Activation break_tie();

    Simulation& simulation_;
    const Memory& memory_;
    BaseLevels& base_levels_;
    const RetrievalFinsts& finsts_;
    PartialMatching partial_matching_;
    Spreading* spreading_ = nullptr;
    bool subsymbolic_;
    bool random_ties_;
    ChunkNoise transient_;
    ChunkNoise permanent_;

    struct Hooks {
        std::optional<std::size_t> base, spread, mismatch, noise, offset;
    } hooks_;
    bool hooked_ = false; ///< some term comes from the host, so nothing bounds it

    std::vector<std::span<const ChunkId>> lists_; ///< every eligible chunk is in one of these
    std::vector<ChunkId> candidates_;
    std::vector<float> bounds_;
    std::vector<Activation> leaders_;
    float leading_ = 0; ///< the leaders' activation, or the threshold while there are none
};

/// A request as a hook receives it: a modifier, a slot and a value for each test.
void append_tests(std::vector<Value>& arguments, std::span<const SlotTest> tests, Names& names);

} // namespace cogspan
