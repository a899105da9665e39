#pragma once

#include "declarative/activation_terms.hpp"
#include "declarative/base_levels.hpp"
#include "declarative/declarative.hpp"
#include "declarative/finsts.hpp"
#include "declarative/noise.hpp"
#include "declarative/partial_matching.hpp"
#include "declarative/permanent_noise.hpp"

#include <limits>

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

    void configure();

    void use(Spreading* spreading) { spreading_ = spreading; }
    Spreading* spreading() const { return spreading_; }
    void use(BaseLevelRule* rule) { base_rule_ = rule; }
    void use(ActivationOffset& offset) { offsets_.push_back(&offset); }
    void drop(const ActivationOffset& offset) { std::erase(offsets_, &offset); }
    const PartialMatching& similarities() const { return partial_matching_; }
    PartialMatching& similarities() { return partial_matching_; }
    float base_level(ChunkId id);
    PermanentNoise& permanent_noise() { return permanent_; }
    /// In ACT-R, setting levels under a BaseLevelRule works them out, which draws their permanent noise.
    void note_levels_set(std::span<const Symbol> chunks);
    /// Empty if no candidate reaches the threshold. It adds the candidates that it scores to `scored`: with
    /// `all`, every one; otherwise it may skip those that cannot win. The winner is the same either way.
    std::optional<Activation> run(const Probe& probe, std::vector<Activation>* scored = nullptr,
                                  bool all = true);
    /// Whether the last run() skipped any.
    bool skipped_some() const { return skipped_; }

    /// The two halves of a retrieval, for a module that has its own use for activations. The candidates come
    /// as ACT-R keeps them: the newest shape first, and in each shape the newest chunk first.
    std::vector<ChunkId> candidates(const Probe& probe);
    void score(std::span<const ChunkId> chunks, const Probe& probe, std::vector<Activation>& scored);
    /// Both at once by vector arithmetic, in the order of memory. It returns false, and does nothing, unless
    /// the candidates are many and their noise is our own, since the last digits may differ from ACT-R's.
    bool score_crowd(const Probe& probe, std::vector<ChunkId>& chunks, std::vector<float>& activations);

private:
    /// The part of memory that the lists lie in.
    struct Stretch {
        std::size_t first = 0, end = 0, listed = 0;

        /// Bounding a chunk costs about a thirtieth of scoring it, but the kernel bounds the whole stretch.
        bool is_crowded() const { return listed >= fewest_to_skip && listed * 30 >= end - first; }
    };
    static constexpr std::size_t fewest_to_skip = 64;
    static constexpr float never = -std::numeric_limits<float>::infinity();

    static bool fits_shape(std::span<const SlotTest> tests, ChunkView chunk);
    void begin_scoring();
    Stretch stretch() const;
    void list_candidates(const Probe& probe);
    bool eligible(ChunkId id, const Probe& probe) const;
    void list_eligible(const Probe& probe);
    void order_as_act_r(const Probe& probe);
    float noise_of(ChunkId id);
    Activation activation(ChunkId id, const Probe& probe);
    Activation hooked_activation(ChunkId id, const Probe& probe);
    void enter(const Activation& activation);
    void score_each(const Probe& probe);
    Activation break_tie();

    // crowds.cpp
    float bar(float size) const;
    float greatest_offset() const;
    std::span<float> start_sums(const Probe& probe, Stretch stretch, float usual);
    std::span<const ChunkNoise> noises();
    bool score_exact_matches(const Probe& probe);
    bool score_contenders(const Probe& probe);

    Simulation& simulation_;
    const Memory& memory_;
    BaseLevels& base_levels_;
    const RetrievalFinsts& finsts_;
    PartialMatching partial_matching_;
    Spreading* spreading_ = nullptr;
    BaseLevelRule* base_rule_ = nullptr;
    std::vector<const ActivationOffset*> offsets_;
    bool subsymbolic_ = false;
    bool draws_in_turn_ = false; ///< under :rng mt19937
    bool random_ties_ = false;
    ChunkNoise transient_;
    PermanentNoise permanent_;

    struct Hooks {
        Hook base, spread, mismatch, noise, offset;
    } hooks_;
    bool hooked_ = false; ///< some term comes from the host, so nothing bounds it

    std::vector<std::span<const ChunkId>> lists_; ///< every eligible chunk is in one of these
    bool lists_are_exact_ = false;                ///< and no other is, but for finsts
    std::vector<ChunkId> candidates_;
    std::vector<float> sums_; ///< by chunk; minus infinity, but for the latest candidates
    Stretch summed_;          ///< where those lie
    std::vector<ChunkNoise> noises_;
    std::vector<Activation>* scored_ = nullptr;
    bool running_ = false, skipped_ = false;
    std::vector<Activation> leaders_;
    float leading_ = 0; ///< the leaders' activation, or the threshold while there are none
};

} // namespace cogspan
