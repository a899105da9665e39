#pragma once

#include "declarative/competition.hpp"
#include "declarative/fan.hpp"

namespace cogspan {

/// What is wrong with the value of one of a retrieval's request parameters, if anything.
std::optional<std::string> retrieval_parameter_fault(const SlotTest& parameter, const Names& names);

/// Each test after two spaces, for `cogspan explain`.
std::string request_text(const Request& request, const Names& names);
/// The same for slots.
std::string slots_text(ChunkView slots, const Names& names);

/// Declarative memory and its retrieval buffer.
class DeclarativeModule final : public Declarative, public ChunkStore {
public:
    explicit DeclarativeModule(Simulation& simulation);

    const Memory& memory() const override { return memory_; }
    void use(Spreading& spreading) override { competition_.use(rule_ = &spreading); }
    void drop(const Spreading& spreading) override {
        if (rule_ == &spreading) competition_.use(rule_ = nullptr);
    }
    std::span<const ChunkPair> given_strengths() const override { return strengths_; }
    const Spreading* spreading() const override { return competition_.spreading(); }
    void add(Symbol name, ChunkView chunk) override;
    std::uint64_t retrievals() const override { return retrievals_; }
    float mismatch() const override { return mismatch_; }

    // For commands. A reset undoes what these do.

    RetrievalFinsts& finsts() { return finsts_; }
    void set_history(ChunkId id, const ChunkHistory& history);
    void give_strength(const ChunkPair& pair);
    /// S_ji, under whichever rule is at work. Links that differ by buffer are summed over those that are
    /// sources.
    float strength(Symbol source, ChunkId target);
    /// Adds a reference to the chunk in memory that equals this one, and returns its name; nil if there is
    /// none.
    Symbol merge(Symbol name, ChunkView chunk, Symbol like = symbols::nil);
    /// The probe views the request's tests.
    Probe read_probe(Request& request);
    Signal<ChunkId, bool /*assessed*/> history_set;

    // For the modules that extend memory
    Competition& competition() { return competition_; }
    BaseLevels& base_levels() { return base_levels_; }
    /// F e^(-f A)
    Time latency(float activation) const;
    /// A requested retrieval is about to look at its candidates.
    Signal<> search_begun;

    void configure() override;
    void reset() override;
    bool keep_start() override;
    void drop_start() override;
    void serialize(Archive& archive) override;
    bool request(const Request& request) override;
    void handle(const Event& event) override;
    ModuleState state(BufferId /*buffer*/) const override { return state_; }
    bool query(BufferId buffer, Symbol name, Value value) const override;

    Symbol merge(const Buffer& buffer) override;
    void add(Symbol name, const Buffer& buffer) override;
    void note_copy(BufferId id, const Buffer& buffer) override;
    std::optional<ChunkView> find(Symbol name) const override;
    void replace(Symbol alias, Symbol name) override;

private:
    enum class Step { start, retrieved, failed, check_stuffing, stuff };

    void add_chunk(Symbol name, ChunkView chunk, Symbol ancestor, Time creation);
    void start_retrieval();
    void consult_set_hook(Symbol& winner, Time& delay);
    void finish_retrieval(Value name);
    void check_stuffing();
    void stuff(Value name);
    void notify(const Hook& hook, Value chunk);

    BufferId buffer_;
    Memory memory_;
    BaseLevels base_levels_;
    RetrievalFinsts finsts_;
    Competition competition_;
    std::map<Symbol, float> copied_fans_;
    FanSpreading fan_;
    Spreading* rule_ = nullptr; ///< that takes its place
    std::vector<ChunkPair> strengths_;
    ChunkId initial_size_ = 0;
    std::size_t initial_strengths_ = strengths_.size();

    bool subsymbolic_ = false;
    float latency_factor_ms_ = 0;
    float latency_exponent_ = 0;
    Probe default_probe_;
    std::optional<Time> stuffing_period_;
    Symbol recently_retrieved_, penalty_parameter_, threshold_parameter_, reset_;
    Hook request_hook_, set_hook_, retrieved_hook_, add_hook_, merge_hook_;

    ModuleState state_;
    Request request_;
    std::vector<Activation> scored_;
    bool stuffing_ = false; ///< a check or its result is pending
    float mismatch_ = 0;
    std::uint64_t retrievals_ = 0;
};

} // namespace cogspan
