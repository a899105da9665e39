#include "associative/bayesian.hpp"

#include "associative/saving.hpp"
#include "declarative/declarative.hpp"
#include "kernel/archive.hpp"
#include "kernel/signals.hpp"
#include "kernel/simulation.hpp"
#include "support/ranges.hpp"

#include <cmath>

namespace cogspan {
namespace {

template <class T>
void sort_distinct(std::vector<T>& items) {
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

std::vector<Symbol> distinct_chunks(const Sources& sources) {
    std::vector<Symbol> chunks = collect(sources, &Source::chunk);
    sort_distinct(chunks);
    return chunks;
}

} // namespace

struct BayesianRule::SavedCounts {
    Symbol chunk = symbols::nil;
    Counts counts;

    void serialize(Archive& archive) {
        archive("chunk", chunk);
        archive("contexts", counts.contexts);
        archive("needed", counts.needed);
        archive("created", counts.created);
        archive.require(std::min({counts.contexts, counts.needed, counts.created}) >= 0,
                        "a count is negative");
    }
};

BayesianRule::BayesianRule(Simulation& simulation)
    : LearningRule(simulation), memory_(simulation.module<Declarative>().memory()), given_(simulation) {
    Signals& signals = simulation.signals();
    listen(signals.production_fired, [this](std::size_t) { count_firing(); });
    listen(signals.request_completed, [this](BufferId buffer) {
        if (buffer == retrieval_) count_retrieval();
    });
    listen(signals.chunk_stored, [this](BufferId, Symbol name, bool merged) {
        if (!merged) counts_[name].created = firings_;
    });
}

void BayesianRule::reset() {
    given_.reset();
    together_.clear();
    counts_.clear();
    firings_ = 0;
    cues_.clear();
}

void BayesianRule::serialize(Archive& archive) {
    serialize_rule(archive, simulation);
    serialize_links(archive, simulation, together_);
    for (const StoredLink* link : together_.all()) archive.require(link->value >= 0, "a count is negative");
    archive("sources", cues_);
    archive("firings", firings_);
    std::vector<SavedCounts> saved;
    for (const auto& [chunk, counts] : counts_) saved.push_back({chunk, counts});
    archive("counts", saved);
    counts_.clear();
    for (const auto& [chunk, counts] : saved) counts_[chunk] = counts;
}

// Counting

/// The same sources as for the fan rule: the chunks, in memory or not, in the slots of the buffers that
/// spread.
void BayesianRule::collect_sources(Sources& sources) const {
    sources.clear();
    const std::span<const Buffer> buffers = simulation.buffers();
    for (std::size_t id = 0; id < buffers.size(); ++id) {
        if (simulation.buffer_info(id).activation == 0) continue;
        const std::size_t first = sources.size();
        for (const Slot& slot : buffers[id].chunk.slots())
            if (slot.value.is_name())
                sources.push_back(
                    {.buffer = static_cast<BufferId>(id), .chunk = slot.value.symbol(), .slot = slot.name});
        share_equally(sources, first);
    }
}

std::vector<Holding> BayesianRule::holdings(BufferId id) const {
    return collect(simulation.buffer(id).chunk.slots(), [&](const Slot& slot) {
        if (!slot.value.is_name())
            return Holding{id, slot.name, slot.value, symbols::nil, Obstacle::no_chunk};
        return Holding{id, slot.name, slot.value, slot.value.symbol()};
    });
}

std::string BayesianRule::how_links_form() const {
    return "A source has a link to a chunk that holds it, or that was retrieved with it before.";
}

void BayesianRule::count_firing() {
    ++firings_;
    collect_sources(current_);
    for (const Symbol source : distinct_chunks(current_)) ++counts_[source].contexts;
}

void BayesianRule::count_retrieval() {
    const Symbol needed = stands_for(simulation.buffer(retrieval_), memory_);
    if (needed == symbols::nil) return;
    const std::vector<Symbol> sources = distinct_chunks(cues_);
    const ChunkId target = memory_.find(needed).value();
    Lesson* const lesson = kept_lesson(retrieval_);
    if (lesson != nullptr)
        lesson->changes = collect(sources, [&](Symbol source) {
            return Lesson::Change{{.source = source, .target = needed}, strength(source, target)};
        });
    ++counts_[needed].needed;
    for (const Symbol source : sources)
        ++together_.obtain({Link::any_buffer, source, needed}, [] { return 0.0; }).value;
    if (lesson == nullptr) return;
    for (Lesson::Change& change : lesson->changes)
        change.link.strength = strength(change.link.source, target);
}

// Strengths

BayesianRule::Counts BayesianRule::counts_of(Symbol chunk) const {
    const auto found = counts_.find(chunk);
    return found != counts_.end() ? found->second : Counts();
}

/// R* = m/n for each time that the target is or holds the source; empty if it does neither.
std::optional<double> BayesianRule::prior_ratio(Symbol source, ChunkId target) const {
    if (const StoredLink* given = given_.find({Link::any_buffer, source, memory_.name(target)}))
        return std::exp(std::clamp(given->value, -600.0, 600.0));
    const auto connections = std::ranges::count(memory_.chunk(target), Value(source), &Slot::value) +
                             (memory_.name(target) == source ? 1 : 0);
    if (connections == 0) return {};
    return static_cast<double>(connections * memory_.size()) /
           static_cast<double>(1 + memory_.holding_count(source));
}

/// S = ln((a R* + F(Cj) E) / (a + F(Cj))), with E = (F(Ni & Cj) / F(Cj)) / (F(Ni) / F) over the target's F
/// firings.
double BayesianRule::strength(Symbol source, ChunkId target) const {
    const std::optional<double> prior = prior_ratio(source, target);
    const StoredLink* together = together_.find({Link::any_buffer, source, memory_.name(target)});
    if (!prior && together == nullptr) return 0;
    const auto contexts = static_cast<double>(counts_of(source).contexts);
    const Counts counts = counts_of(memory_.name(target));
    const auto lifetime = static_cast<double>(std::max<std::int64_t>(firings_ - counts.created, 1));
    const double joint = together != nullptr ? together->value : 0;
    // E is 1 until the target has been needed.
    const double evidence =
        counts.needed == 0 ? contexts : joint * lifetime / static_cast<double>(counts.needed);
    return std::log(prior_weight_ * prior.value_or(1) + evidence) - std::log(prior_weight_ + contexts);
}

std::vector<ChunkId> BayesianRule::targets_of(Symbol source) const {
    std::vector<ChunkId> targets;
    const auto add = [&](Symbol name) {
        if (const auto chunk = memory_.find(name)) targets.push_back(*chunk);
    };
    add(source);
    memory_.for_each_holding(source,
                             [&](Symbol, std::span<const ChunkId> holders) { append(targets, holders); });
    for (const LinkGraph* graph : std::array<const LinkGraph*, 2>{&given_, &together_})
        for (const StoredLink* link : graph->from(source)) add(link->key.target);
    sort_distinct(targets);
    return targets;
}

std::vector<Spreading::Link> BayesianRule::links() const {
    std::vector<Symbol> sources;
    for (ChunkId chunk = 0; chunk < memory_.size(); ++chunk) {
        sources.push_back(memory_.name(chunk));
        for (const Slot& slot : memory_.chunk(chunk))
            if (slot.value.is_name()) sources.push_back(slot.value.symbol());
    }
    for (const LinkGraph* graph : std::array<const LinkGraph*, 2>{&given_, &together_})
        for (const StoredLink* link : graph->all()) sources.push_back(link->key.source);
    sort_distinct(sources);
    std::vector<Link> links;
    for (const Symbol source : sources)
        for (const ChunkId target : targets_of(source))
            links.push_back({Link::any_buffer, source, memory_.name(target), strength(source, target)});
    return links;
}

// Spreading

double BayesianRule::weight(const Source& source) const {
    return simulation.buffer_info(source.buffer).activation * source.share;
}

void BayesianRule::gather_sources() { collect_sources(cues_); }

float BayesianRule::spread_to(ChunkId chunk) const {
    double sum = 0;
    for (const Source& cue : cues_) sum += weight(cue) * strength(cue.chunk, chunk);
    return spread(sum);
}

void BayesianRule::spread_to_all(std::span<float> activations) const {
    for (const Source& cue : cues_)
        for (const ChunkId target : targets_of(cue.chunk))
            spread_onto(activations[target], weight(cue) * strength(cue.chunk, target));
}

std::vector<SpreadShare> BayesianRule::shares(ChunkId chunk) const {
    std::vector<SpreadShare> shares;
    for (const Source& cue : cues_)
        shares.push_back({cue.buffer, cue.chunk, static_cast<float>(weight(cue)),
                          static_cast<float>(strength(cue.chunk, chunk))});
    return shares;
}

} // namespace cogspan
