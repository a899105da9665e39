#pragma once

#include "declarative/competition.hpp"
#include "declarative/fan.hpp"

namespace cogspan {

/// What is wrong with the value of one of a retrieval's request parameters, if anything.
std::optional<std::string> retrieval_parameter_fault(const SlotTest& parameter, const Names& names);

/// Each test after two spaces, for `cogspan explain`.
std::string request_text(const Request& request, const Names& names);

/// Declarative memory and its retrieval buffer.
class DeclarativeModule final : public Declarative, public ChunkStore {
public:
    explicit DeclarativeModule(Simulation& simulation);

    const Memory& memory() const override { return memory_; }
    void use(Spreading& spreading) override { competition_.use(&spreading); }
    const Spreading* spreading() const override { return competition_.spreading(); }
    void add(Symbol name, ChunkView chunk) override;
    std::uint64_t retrievals() const override { return retrievals_; }
    float mismatch() const override { return mismatch_; }
    void clear_finsts() { finsts_.clear(); }

    // For the modules that extend memory
    Competition& competition() { return competition_; }
    BaseLevels& base_levels() { return base_levels_; }
    /// F e^(-f A)
    Time latency(float activation) const;
    /// A requested retrieval is about to look at its candidates.
    Signal<> search_begun;

    void reset() override;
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
    Probe read_probe();
    void record(const Probe& probe, std::string request, std::vector<Activation> scored, Symbol winner,
                Time delay);
    void consult_set_hook(std::vector<Activation> scored, Symbol& winner, Time& delay);
    void finish_retrieval(Value name);
    void check_stuffing();
    void stuff(Value name);
    void notify(std::optional<std::size_t> hook, Value chunk);

    BufferId buffer_;
    Memory memory_;
    BaseLevels base_levels_;
    RetrievalFinsts finsts_;
    Competition competition_;
    std::map<Symbol, float> copied_fans_;
    std::optional<FanSpreading> fan_;
    ChunkId initial_size_ = 0;

    bool subsymbolic_;
    float latency_factor_ms_;
    float latency_exponent_;
    Probe default_probe_;
    std::optional<Time> stuffing_period_;
    Symbol recently_retrieved_, penalty_parameter_, threshold_parameter_, reset_;
    std::optional<std::size_t> request_hook_, set_hook_, retrieved_hook_, add_hook_, merge_hook_;

    ModuleState state_;
    Request request_;
    bool stuffing_ = false; ///< a check or its result is pending
    float mismatch_ = 0;
    std::uint64_t retrievals_ = 0;
};

} // namespace cogspan
