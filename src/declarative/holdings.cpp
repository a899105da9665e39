#include "declarative/holdings.hpp"

#include "kernel/simulation.hpp"

namespace cogspan {

std::string_view explanation(Obstacle obstacle) {
    switch (obstacle) {
    case Obstacle::none: break;
    case Obstacle::unspread_chunk:
        return "a source for learning alone, since whole chunks spread only with :al-spread-chunks t";
    case Obstacle::unlearned_variant: return "no source, since none of :al-variants starts from it";
    case Obstacle::not_in_memory: return "no source, since it is not in memory; put it there with add-dm";
    case Obstacle::string:
        return "no source, since it is a string; set :word-cues all, or put a chunk in the slot";
    case Obstacle::built_in:
        return "no source, since a built-in chunk is not in memory; put its symbol-name in the slot, and set "
               ":word-cues all";
    case Obstacle::unstored_chunk:
        return "no source, since it is not in memory yet; to make it one, clear it and retrieve it";
    case Obstacle::unnamed_chunk:
        return "no source until it is stored, since it was built or changed here; to make it one, clear it "
               "and retrieve it";
    case Obstacle::no_chunk: return "no source, since it is not a chunk; put a chunk in the slot";
    case Obstacle::appearance:
        return "no source, since a word is a cue by what it says; to use its colour or place, hold that in "
               "another buffer";
    }
    return "a source";
}

void SlotReader::configure() {
    all_strings_ = simulation_.parameters().text(":word-cues") == "all";
    word_slots_.clear();
    for (const BufferInfo& buffer : simulation_.model().buffers) {
        const std::string& slot = buffer.declaration->word_slot;
        const bool has_words = !slot.empty() && simulation_.parameters().on(":word-cues");
        word_slots_.push_back(has_words ? simulation_.names().symbol(slot) : symbols::nil);
    }
}

Symbol SlotReader::word_name(Value word) const {
    Names& names = simulation_.names();
    return word.is_string() ? names.quoted(names.string_text(word)) : names.quoted(names.display(word));
}

} // namespace cogspan
