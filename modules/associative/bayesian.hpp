#pragma once

#include "associative/given_links.hpp"
#include "associative/sources.hpp"
#include "declarative/learning_rule.hpp"

#include <map>

namespace cogspan {

/// ACT-R 4's rule: S estimates ln(P(i is needed | j is a source) / P(i is needed)), from counts of production
/// firings and retrievals. docs/theory/associative-learning.md gives the estimator and where it comes from.
class BayesianRule final : public LearningRule {
public:
    explicit BayesianRule(Simulation& simulation);

    void configure() override { prior_weight_ = simulation.parameters().number(":al-prior-weight"); }
    bool is_wanted() const override { return simulation.parameters().text(":association") == "bayesian"; }
    void reset() override;
    void serialize(Archive& archive) override;

    void gather_sources() override;
    float spread_to(ChunkId chunk) const override;
    void spread_to_all(std::span<float> activations) const override;
    std::vector<SpreadShare> shares(ChunkId chunk) const override;
    std::vector<Link> links() const override;
    std::vector<Holding> holdings(BufferId id) const override;

private:
    struct Counts {
        std::int64_t contexts = 0; ///< F(Cj): firings at which it was a source
        std::int64_t needed = 0;   ///< F(Ni): times that it was retrieved
        std::int64_t created = 0;  ///< the number of firings before it entered memory
    };
    struct SavedCounts;

    std::string how_links_form() const override;
    void collect_sources(Sources& sources) const;
    void count_firing();
    void count_retrieval();

    Counts counts_of(Symbol chunk) const;
    std::optional<double> prior_ratio(Symbol source, ChunkId target) const;
    double strength(Symbol source, ChunkId target) const;
    /// The chunks to which `source` has a link, in order.
    std::vector<ChunkId> targets_of(Symbol source) const;
    double weight(const Source& source) const;

    const Memory& memory_;
    double prior_weight_ = 1;
    GivenLinks given_;

    LinkGraph together_; ///< F(Ni & Cj): retrievals of i at which j was a source
    std::map<Symbol, Counts> counts_;
    std::int64_t firings_ = 0;
    Sources cues_; ///< of the latest retrieval
    Sources current_;
};

} // namespace cogspan
