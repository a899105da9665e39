#pragma once

#include "declarative/declarative.hpp"

#include <map>

namespace cogspan {

/// How one retrieval went.
struct Retrieval {
    struct Candidate {
        Symbol name = symbols::nil;
        std::size_t turn = 0; ///< in which it was scored
        Activation activation;
        std::vector<SpreadShare> shares;
    };

    Time start = 0, latency = 0;
    std::string request;
    float threshold = 0;
    bool subsymbolic = false, has_all = true;
    Symbol winner = symbols::nil;
    std::vector<Candidate> candidates; ///< the winner first, and then the most active

    /// The winner, or why there is none.
    std::string outcome(const Names& names) const;
    std::string text(const Simulation& simulation, std::size_t most_shown = ~std::size_t{0}) const;
};

/// Remembers retrievals, for the commands and the parameters that ask about them. It costs nothing until one
/// does.
class RetrievalLog {
public:
    struct Depth {
        bool all = false;       ///< score even the candidates that cannot win
        std::size_t shared = 0; ///< for how many of the best the sources of spreading are kept
    };
    /// What was last worked out, in a retrieval or for a command.
    struct OfChunk {
        float activation = 0, base_level = 0, spread = 0;
        std::optional<Time> retrieval_time; ///< of the last in which it was a candidate
        float retrieval_activation = 0;
    };

    explicit RetrievalLog(Simulation& simulation);
    RetrievalLog(const RetrievalLog&) = delete;
    RetrievalLog& operator=(const RetrievalLog&) = delete;

    void watch(Depth depth);
    void configure();
    void reset();
    void keep_start() { chunks_at_start_ = chunks_; }
    void drop_start() { chunks_at_start_.clear(); }
    void list_values(std::vector<Value>& values) const;

    Retrieval describe(const RetrievalRecord& record, std::size_t shared) const;
    const std::optional<Retrieval>& last();
    /// Under :sact, by when they started.
    const std::map<Time, Retrieval>& saved() const { return saved_; }

    /// Whether every candidate of every retrieval since the reset has been seen.
    bool is_whole() const { return depth_.has_value() && whole_; }
    OfChunk& of(ChunkId chunk);
    void note_assessed(const Activation& activation);

private:
    /// When a retrieval was made, and under which :esc and :er.
    struct Circumstances {
        Time time = 0;
        bool subsymbolic = false, random_ties = false;
    };
    /// The last retrieval, until somebody asks for it. Most are never asked for.
    struct Undescribed {
        bool is_there = false;
        Circumstances circumstances;
        RetrievalRecord record;
        Request request;
        std::vector<Activation> candidates;
    };

    Circumstances present() const { return {simulation_.now(), subsymbolic_, random_ties_}; }
    Retrieval describe(const RetrievalRecord& record, Circumstances circumstances) const;
    void note(const RetrievalRecord& record);

    Simulation& simulation_;
    Declarative& declarative_;
    std::optional<Depth> depth_;
    bool traces_ = false, saves_ = false, whole_ = true, subsymbolic_ = false, random_ties_ = false;
    Undescribed undescribed_;
    std::optional<Retrieval> last_;
    std::map<Time, Retrieval> saved_;
    std::vector<OfChunk> chunks_, chunks_at_start_;
    Listening listening_;
};

} // namespace cogspan
