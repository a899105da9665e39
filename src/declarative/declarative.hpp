#pragma once

#include "declarative/competition.hpp"
#include "declarative/fan.hpp"
#include "kernel/simulation.hpp"

namespace cogspan {

const ModuleDeclaration& declarative_module();
/// What is wrong with the value of one of a retrieval's request parameters, if anything.
std::optional<std::string> retrieval_parameter_fault(const SlotTest& parameter, const Names& names);

/// One retrieval, in full.
struct RetrievalRecord {
    struct Candidate {
        Symbol name;
        Activation activation;
        std::vector<SpreadShare> shares;
    };

    Time start = 0;
    Time latency = 0;
    Request request;
    float threshold = 0;
    std::vector<Candidate> candidates; ///< the most active first
    Symbol winner = symbols::nil;      ///< nil for a failure
};

/// Declarative memory and its retrieval buffer.
class Declarative : public Module, public ChunkStore {
public:
    explicit Declarative(Simulation& simulation);

    const Memory& memory() const { return memory_; }
    /// For the module that :association names, from its constructor.
    void use(Spreading& spreading) { competition_.use(&spreading); }
    /// Null if no activation spreads.
    const Spreading* spreading() const { return competition_.spreading(); }
    float base_level(ChunkId id) const { return base_levels_.at(id, simulation.now()); }
    void clear_finsts() { finsts_.clear(); }

    /// Completed since the reset, failures not included.
    std::uint64_t retrievals() const { return retrievals_; }
    /// Keeps a record of each retrieval from now on, which slows them and changes nothing.
    void record_retrievals() { recording_ = true; }
    const std::optional<RetrievalRecord>& last_retrieval() const { return record_; }

    void reset() override;
    void serialize(Archive& archive) override;
    bool request(const Request& request) override;
    void handle(const Event& event) override;
    ModuleState state(BufferId /*buffer*/) const override { return state_; }
    bool query(BufferId buffer, Symbol name, Value value) const override;

    Symbol merge(const Buffer& buffer) override;
    /// `name` must be new, and `chunk` must not view memory.
    void add(Symbol name, ChunkView chunk, Symbol ancestor) override;
    void add(Symbol name, ChunkView chunk) { add(name, chunk, symbols::nil); }
    std::optional<ChunkView> find(Symbol name) const override;
    void replace(Symbol alias, Symbol name) override;

private:
    enum class Step { start, retrieved, failed };

    void add_chunk(Symbol name, ChunkView chunk, Symbol ancestor, Time creation);
    void start_retrieval();
    Probe read_probe();
    Time latency(float activation) const;
    void record(const Probe& probe, std::vector<Activation> scored, Symbol winner, Time delay);
    void consult_set_hook(std::vector<Activation> scored, Symbol& winner, Time& delay);
    void finish_retrieval(Value name);
    void notify(std::optional<std::size_t> hook, Value chunk);

    BufferId buffer_;
    Memory memory_;
    BaseLevels base_levels_;
    RetrievalFinsts finsts_;
    Competition competition_;
    std::optional<FanSpreading> fan_;
    ChunkId initial_size_ = 0;

    bool subsymbolic_;
    float latency_factor_ms_;
    float latency_exponent_;
    Probe default_probe_;
    Symbol recently_retrieved_, penalty_parameter_, threshold_parameter_, reset_;
    std::optional<std::size_t> request_hook_, set_hook_, retrieved_hook_, add_hook_, merge_hook_;

    ModuleState state_;
    Request request_;
    std::uint64_t retrievals_ = 0;
    bool recording_ = false;
    std::optional<RetrievalRecord> record_;
};

} // namespace cogspan
