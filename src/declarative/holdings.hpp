#pragma once

#include "kernel/buffer.hpp"

#include <string_view>

namespace cogspan {

class Simulation;

/// Why something in a buffer gives no activation under a learning rule. The likelier slips come first.
enum class Obstacle : std::uint8_t {
    none,
    unspread_chunk,
    unlearned_variant,
    not_in_memory,
    string,
    built_in,
    unstored_chunk,
    unnamed_chunk,
    no_chunk,
    appearance,
};

/// The cause and its remedy, to follow the name of what a buffer holds.
std::string_view explanation(Obstacle obstacle);

/// One thing that a buffer holds: its chunk, or the value of a slot.
struct Holding {
    BufferId buffer = 0;
    Symbol slot = symbols::nil; ///< nil for the chunk itself
    Value value;
    Symbol source = symbols::nil; ///< what its links start from: a chunk, or a word's name
    Obstacle obstacle = Obstacle::none;
    bool is_word = false;
    bool lingers = false; ///< it has left the buffer
};

/// Says what each slot of a buffer offers as a source, as :word-cues has it. A word's links start from a name
/// that is the word in quotation marks.
class SlotReader {
public:
    explicit SlotReader(Simulation& simulation) : simulation_(simulation) {}
    void configure();

    /// The slot with the word that the buffer's chunk says; nil unless a word was seen or heard.
    Symbol word_slot(BufferId id, const Buffer& buffer) const {
        if (word_slots_[id] == symbols::nil) return symbols::nil;
        return buffer.chunk[word_slots_[id]].is_symbol() ? symbols::nil : word_slots_[id];
    }

    template <class Visit>
    void for_each_slot(BufferId id, const Buffer& buffer, Visit visit) const {
        const Symbol said = word_slot(id, buffer);
        for (const auto& [slot, value] : buffer.chunk.slots()) {
            Holding holding{id, slot, value};
            if (said != symbols::nil && slot != said) {
                holding.obstacle = Obstacle::appearance;
            } else if (value.is_name()) {
                holding.source = value.symbol();
            } else if (slot == said || (all_strings_ && value.is_string())) {
                holding.source = word_name(value);
                holding.is_word = true;
            } else {
                holding.obstacle = value.is_string() ? Obstacle::string : Obstacle::no_chunk;
            }
            visit(holding);
        }
    }

private:
    Symbol word_name(Value word) const;

    Simulation& simulation_;
    bool all_strings_ = false;
    std::vector<Symbol> word_slots_; ///< by buffer
};

} // namespace cogspan
