#pragma once

#include "declarative/memory.hpp"
#include "declarative/noise.hpp"
#include "kernel/simulation.hpp"

#include <map>

namespace cogspan {

/// The noise that stays with a chunk (:pas), and with its copies.
class PermanentNoise {
public:
    PermanentNoise(Simulation& simulation, const Memory& memory) : simulation_(simulation), memory_(memory) {}
    void configure() {
        own_.scale = static_cast<float>(simulation_.parameters().optional_number(":pas").value_or(0));
    }

    /// Under :rng mt19937, the first call for a chunk draws it.
    float of(ChunkId chunk) { return own_.scale == 0 && known_.empty() ? 0 : find_or_draw(chunk); }
    void set(Symbol chunk, float noise) { known_[chunk] = noise; }
    /// What chunks have that did not inherit theirs.
    const ChunkNoise& own() const { return own_; }
    /// Whether own() is all that there is.
    bool is_all_own() const { return known_.empty(); }
    /// Adds to each heir's element what it has beyond own().
    void add_inherited(std::span<float> sums) const;

    /// A buffer has got a chunk.
    void note_copy(const Buffer& buffer);
    /// A buffer's chunk has gone to memory: as a new chunk of that name, or merged with one if that is nil.
    void note_stored(const Buffer& buffer, Symbol name) {
        if (own_.scale != 0 && name != buffer.name) pass_on(buffer, name);
    }

    void reset();
    void keep_start() { at_start_ = known_; }
    void drop_start() { at_start_.clear(); }
    void serialize(Archive& archive);

private:
    float find_or_draw(ChunkId chunk);
    void pass_on(const Buffer& buffer, Symbol name);

    Simulation& simulation_;
    const Memory& memory_;
    ChunkNoise own_;
    std::map<Symbol, float> known_; ///< what has been inherited, or drawn as ACT-R draws it
    std::map<Symbol, float> at_start_;
};

} // namespace cogspan
