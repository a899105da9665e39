#pragma once

#include "associative/hebbian_links.hpp"
#include "associative/learning_formula.hpp"
#include "declarative/declarative.hpp"
#include "declarative/learning_rule.hpp"

namespace cogspan {

/// The balanced Hebbian rule (Thomson & Lebiere 2013). When a request completes, what is in the buffers then
/// is linked negatively to its result, and what was there when it was made, positively.
class HebbianRule final : public LearningRule {
public:
    static std::vector<ParameterDeclaration> parameters();

    explicit HebbianRule(Simulation& simulation);

    void configure() override;
    bool is_wanted() const override { return simulation.parameters().text(":association") == "hebbian"; }
    void reset() override;
    bool keep_start() override { return true; }
    void serialize(Archive& archive) override;

    void gather_sources() override;
    float spread_to(ChunkId chunk) const override;
    void spread_to_all(std::span<float> activations) const override;
    std::optional<float> greatest_spread() const override;
    std::vector<SpreadShare> shares(ChunkId chunk) const override;
    std::vector<Link> links() const override { return links_.all(); }
    std::vector<Holding> holdings(BufferId id) const override;

    HebbianLinks& strengths() { return links_; }

private:
    /// The sources on either side of one request.
    struct Episode {
        Sources before;
        Sources after;
        RequestCourse request;
    };
    struct BufferRecord {
        bool requested = false;
        Time requested_at = 0;
        Sources before; ///< of its latest request
        bool waiting = false;
        Episode unstored; ///< of a result that is not in memory yet, while `waiting`
        Sources trace;    ///< what has left the buffer, the faintest first
    };
    struct Cue {
        BufferId buffer;
        Symbol source;
        double weight;
    };

    std::string how_links_form() const override;

    void start_request(BufferId buffer);
    void complete_request(BufferId buffer);
    /// `name` is nil for a chunk that does not go to memory.
    void chunk_left(BufferId buffer, Symbol name);
    bool is_source(const Holding& slot) const;
    /// Appends the sources in a buffer: `whole`, unless it is nil, and those of its slots.
    void add_sources(BufferId id, Symbol whole, Sources& sources) const;
    void collect_sources(Sources& sources) const;
    void collect_targets(BufferId id);

    /// Towards targets_.
    void learn(const Sources& before, const Sources& after, const RequestCourse& request);
    void learn_phase(const Sources& sources, const RequestCourse& request, double sign);

    LinkKey key(BufferId buffer, Symbol source, Symbol target) const {
        return {buffer_specific_ ? buffer : Link::any_buffer, source, target};
    }
    double strength(const Cue& cue, Symbol target) const {
        return links_.strength(key(cue.buffer, cue.source, target));
    }
    void require_idle() const;

    const Memory& memory_;
    SlotReader reader_;
    LearningFormula step_;
    LearningFormula load_;
    LearningFormula lasting_;
    LearningFormula fading_;
    std::array<std::array<bool, 2>, 2> variants_ =
        {}; ///< by whether the source, and the target, is a whole chunk
    bool buffer_specific_ = false;
    bool spread_chunks_ = false;
    std::optional<double> buffer_decay_;

    HebbianLinks links_;
    std::vector<BufferRecord> records_;
    std::vector<Cue> cues_;
    Sources after_;
    Sources targets_;
    std::vector<HebbianLinks::Step> steps_;
};

} // namespace cogspan
