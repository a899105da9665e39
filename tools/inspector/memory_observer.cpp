#include "declarative/retrieval.hpp"
#include "inspector/observer.hpp"
#include "script/script.hpp"
#include "support/ranges.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

class MemoryObserver final : public Observer {
public:
    MemoryObserver(Simulation& watched, Recording& kept, std::size_t most_candidates)
        : Observer(watched, kept), declarative_(watched.module<Declarative>()),
          memory_(declarative_.memory()), most_candidates_(most_candidates),
          knowledge_(kept.tracks("knowledge", {text_column("slots")})),
          chunks_(kept.tracks("chunks", {text_column("slots")})),
          retrievals_(kept.rows("retrievals",
                                {integer_column("step"), text_column("request"), real_column("threshold"),
                                 real_column("latency", 0), text_column("outcome"), real_column("scored", 0),
                                 real_column("candidates", 0)})),
          candidates_(
              kept.rows("candidates", {text_column("chunk"), real_column("activation"), real_column("base"),
                                       real_column("spread"), real_column("mismatch"), real_column("noise"),
                                       real_column("offset"), real_column("shares", 0)})),
          shares_(kept.rows("shares", {text_column("buffer"), text_column("source"), real_column("weight"),
                                       real_column("strength"), real_column("amount")})),
          given_(std::ranges::count(watched.model().chunks, true, &ChunkDefinition::in_memory)),
          size_when_filled_(watched.buffers().size()) {
        ++declarative_.wanting_all_candidates;
        listen(declarative_.retrieval_started,
               [this](const RetrievalRecord& record) { note_retrieval(record); });
        listen(simulation.signals().buffer_filled,
               [this](BufferId id) { size_when_filled_[id] = memory_.size(); });
        // Chunks that were stored meanwhile may hold the name that the merged one now loses.
        listen(simulation.signals().chunk_stored, [this](BufferId id, Symbol, bool merged) {
            if (merged && simulation.buffer_info(id).reused_name == symbols::nil)
                seen_ = std::min(seen_, size_when_filled_[id]);
        });
    }
    ~MemoryObserver() override { --declarative_.wanting_all_candidates; }

    void begin_life() override {
        chunks_.clear();
        seen_ = std::min(seen_, given_);
        std::ranges::fill(size_when_filled_, given_);
    }

    void settle() override {
        recording.expect("declarative", "chunk-added");
        for (; seen_ < std::min<ChunkId>(memory_.size(), limits::inspected_chunks); ++seen_)
            note_chunk(seen_);
        if (memory_.size() > limits::inspected_chunks && !std::exchange(has_overflowed_, true))
            recording.warnings.push_back(
                {Severity::note,
                 fmt::format(
                     "memory lists its first {} chunks, and of the others only the retrievals' candidates",
                     limits::inspected_chunks)});
    }

private:
    void note_chunk(ChunkId id) {
        Recording::Tracks& tracks = id < given_ ? knowledge_ : chunks_;
        tracks.set(tracks.find({text(memory_.name(id))}),
                   {slots_text(memory_.chunk(id), simulation.names())});
    }

    /// The winner and the most active, with any that tie. Sorting a whole memory would take longer than
    /// scoring it.
    std::vector<Activation> front_runners(const RetrievalRecord& record) const {
        std::vector<Activation> kept(record.candidates.begin(), record.candidates.end());
        if (kept.size() <= most_candidates_) return kept;
        std::vector totals = collect(kept, &Activation::total);
        const auto last = totals.begin() + static_cast<std::ptrdiff_t>(most_candidates_) - 1;
        std::ranges::nth_element(totals, last, std::greater());
        std::erase_if(kept, [&](const Activation& each) {
            return each.total() < *last && memory_.name(each.chunk) != record.winner;
        });
        return kept;
    }

    void note_retrieval(RetrievalRecord record) {
        const std::vector kept = front_runners(record);
        const std::size_t scored = std::exchange(record.candidates, kept).size();
        const Retrieval retrieval = simulation.module<Script>().retrievals.describe(record, most_candidates_);
        const auto leading =
            std::span(retrieval.candidates).first(std::min(most_candidates_, retrieval.candidates.size()));
        retrievals_.add({recording.step(), retrieval.request,
                         retrieval.subsymbolic ? retrieval.threshold : no_value, retrieval.latency,
                         retrieval.outcome(simulation.names()), scored, leading.size()});
        for (const auto& [name, turn, terms, shares] : leading) {
            if (terms.chunk >= limits::inspected_chunks) note_chunk(terms.chunk);
            candidates_.add({text(name), terms.total(), terms.base, terms.spread, terms.mismatch, terms.noise,
                             terms.offset, shares.size()});
            for (const auto& [buffer, source, weight, strength] : shares)
                shares_.add({buffer_name(buffer), text(source), weight, strength, weight * strength});
        }
    }

    Declarative& declarative_;
    const Memory& memory_;
    const std::size_t most_candidates_;
    Recording::Tracks &knowledge_,
        &chunks_; ///< the first has those of the model's file, which outlast a reset
    Recording::Rows &retrievals_, &candidates_, &shares_;
    const ChunkId given_;
    ChunkId seen_ = 0;
    std::vector<ChunkId> size_when_filled_; ///< by buffer
    bool has_overflowed_ = false;
};

} // namespace

std::unique_ptr<Observer> observe_memory(Simulation& simulation, Recording& recording,
                                         std::size_t candidates) {
    return std::make_unique<MemoryObserver>(simulation, recording, candidates);
}

} // namespace cogspan
