#include "associative/hebbian.hpp"

#include "associative/saving.hpp"
#include "declarative/declarative.hpp"
#include "kernel/archive.hpp"
#include "kernel/signals.hpp"
#include "kernel/simulation.hpp"
#include "support/ranges.hpp"

#include <cmath>

namespace cogspan {
namespace {

/// A fading source is forgotten below this share.
constexpr double faintest_share = 0.01;

} // namespace

HebbianRule::HebbianRule(Simulation& simulation)
    : Module(simulation), memory_(simulation.module<Declarative>().memory()),
      retrieval_(simulation.buffer_id("retrieval")), rate_(simulation.parameters().number(":al-rate")),
      buffer_specific_(simulation.parameters().on(":al-buffer-specific")),
      spread_chunks_(simulation.parameters().on(":al-spread-chunks")),
      buffer_decay_(simulation.parameters().optional_number(":al-buffer-decay")),
      link_decay_(simulation.parameters().optional_number(":al-link-decay")),
      records_(simulation.buffers().size()) {
    for (const std::string& variant : simulation.parameters().words(":al-variants"))
        variants_[variant.front() == 'c'][variant.back() == 'c'] = true;
    for (const ChunkPair& pair : simulation.model().strengths)
        given_.obtain({Link::any_buffer, pair.source, pair.target}, [] { return 0.0; }).value = pair.value;

    Signals& signals = simulation.signals();
    signals.request_started.connect([this](const Request& request) { start_request(request.buffer); });
    signals.request_completed.connect([this](BufferId buffer) { complete_request(buffer); });
    signals.request_failed.connect([this](BufferId buffer) { records_[buffer].requested = false; });
    signals.chunk_stored.connect([this](BufferId buffer, Symbol name, bool) { chunk_left(buffer, name); });
    signals.chunk_discarded.connect([this](BufferId buffer) { chunk_left(buffer, symbols::nil); });
    simulation.module<Declarative>().use(*this);
}

void HebbianRule::reset() {
    learned_.clear();
    cues_.clear();
    for (BufferRecord& record : records_) {
        record.requested = record.waiting = false;
        for (Sources* sources :
             {&record.before, &record.unstored.before, &record.unstored.after, &record.trace})
            sources->clear();
    }
}

void HebbianRule::serialize(Archive& archive) {
    serialize_rule(archive, simulation);
    bool specific = buffer_specific_;
    archive("buffer-specific", specific);
    archive.require(specific == buffer_specific_,
                    "it was saved with another :al-buffer-specific; use the same");
    serialize_links(archive, simulation, learned_);
    for (std::size_t id = 0; id < records_.size(); ++id) {
        if (!archive.has_buffer(id)) continue;
        archive.section(simulation.model().buffers[id].name() + "-buffer", [&, &record = records_[id]] {
            archive("requested", record.requested);
            archive("before", record.before);
            archive("waiting", record.waiting);
            archive("waiting-before", record.unstored.before);
            archive("waiting-after", record.unstored.after);
            archive("trace", record.trace);
        });
    }
}

// Learning

void HebbianRule::collect_sources(Sources& sources) const {
    sources.clear();
    const std::span<const Buffer> buffers = simulation.buffers();
    for (std::size_t id = 0; id < buffers.size(); ++id)
        if (const Buffer& buffer = buffers[id]; buffer.full())
            add_sources(id, buffer, stands_for(buffer, memory_), memory_, sources);
}

void HebbianRule::start_request(BufferId buffer) {
    BufferRecord& record = records_[buffer];
    record.requested = true;
    collect_sources(record.before);
    // What has left a buffer came before the result, so it is never an `after` source.
    if (buffer_decay_)
        for (const BufferRecord& other : records_) append(record.before, other.trace);
}

void HebbianRule::complete_request(BufferId buffer) {
    BufferRecord& record = records_[buffer];
    if (!std::exchange(record.requested, false)) return;
    collect_sources(after_);
    // The result's chunk and slot values are the targets, with the same shares that they have as sources.
    targets_.clear();
    std::ranges::copy_if(after_, std::back_inserter(targets_),
                         [&](const Source& source) { return source.buffer == buffer; });
    learn(record.before, after_, targets_);
    record.waiting = targets_.empty() || !targets_.front().whole;
    if (!record.waiting) return;
    record.unstored.before = record.before;
    record.unstored.after = after_;
}

void HebbianRule::chunk_left(BufferId buffer, Symbol name) {
    BufferRecord& record = records_[buffer];
    if (std::exchange(record.waiting, false) && name != symbols::nil) {
        targets_.assign(1, {.buffer = buffer, .chunk = name, .whole = true});
        learn(record.unstored.before, record.unstored.after, targets_);
    }
    if (!buffer_decay_ || simulation.model().buffers[buffer].activation == 0) return;
    const Buffer& leaving = simulation.buffer(buffer);
    add_sources(buffer, leaving, name != symbols::nil ? name : stands_for(leaving, memory_), memory_,
                record.trace);
    for (Source& source : record.trace) source.share *= *buffer_decay_;
    std::erase_if(record.trace, [](const Source& source) { return source.share < faintest_share; });
}

void HebbianRule::learn(const Sources& before, const Sources& after, const Sources& targets) {
    learn_phase(after, targets, -1);
    learn_phase(before, targets, 1);
}

/// S = rate S + step, where a link that arises several times is multiplied by the rate only once.
void HebbianRule::learn_phase(const Sources& sources, const Sources& targets, double sign) {
    ++phase_;
    for (const Source& target : targets)
        for (const Source& source : sources) {
            if (!variants_[source.whole][target.whole]) continue;
            const LinkKey pair = key(source.buffer, source.chunk, target.chunk);
            StoredLink& link = learned_.obtain(pair, [&] { return starting_strength(pair); });
            if (link.phase != phase_) {
                link.value = rate_ * strength(link);
                link.updated = simulation.now();
                link.phase = phase_;
            }
            link.value += sign * source.share * target.share;
        }
}

// Strengths

double HebbianRule::starting_strength(LinkKey key) const {
    if (given_.all().empty()) return 0;
    const StoredLink* given = given_.find({Link::any_buffer, key.source, key.target});
    return given != nullptr ? given->value : 0;
}

/// What has been learned fades as (1 + t)^-d, t seconds after the link was last updated.
double HebbianRule::strength(const StoredLink& link) const {
    if (!link_decay_ || link.updated == simulation.now()) return link.value;
    const double start = starting_strength(link.key);
    if (link.value == start) return start;
    return start +
           (link.value - start) * std::pow(1 + to_seconds(simulation.now() - link.updated), -*link_decay_);
}

double HebbianRule::strength(const Cue& cue, Symbol target) const {
    const LinkKey pair = key(cue.buffer, cue.source, target);
    const StoredLink* link = learned_.find(pair);
    return link != nullptr ? strength(*link) : starting_strength(pair);
}

std::vector<Spreading::Link> HebbianRule::links() const {
    std::vector<Link> links;
    for (const StoredLink* link : given_.all())
        if (learned_.find(link->key) == nullptr)
            links.push_back({link->key.buffer, link->key.source, link->key.target, link->value});
    for (const StoredLink* link : learned_.all())
        links.push_back({link->key.buffer, link->key.source, link->key.target, strength(*link)});
    return links;
}

// Spreading

/// The sources are those of the request, so that the chunk which it cleared from the buffer cues the next.
void HebbianRule::gather_sources() {
    cues_.clear();
    for (const Source& source : records_[retrieval_].before) {
        const double weight = simulation.model().buffers[source.buffer].activation * source.share;
        if (weight != 0 && (spread_chunks_ || !source.whole))
            cues_.push_back({source.buffer, source.chunk, weight});
    }
}

float HebbianRule::spread_to(ChunkId chunk) const {
    double sum = 0;
    for (const Cue& cue : cues_) sum += cue.weight * strength(cue, memory_.name(chunk));
    return static_cast<float>(sum);
}

void HebbianRule::spread_to_all(std::span<float> activations) const {
    for (const Cue& cue : cues_) {
        const auto spread = [&](Symbol target, double strength) {
            if (const auto chunk = memory_.find(target))
                activations[*chunk] += static_cast<float>(cue.weight * strength);
        };
        given_.for_each_from(cue.source, [&](const StoredLink& link) {
            if (learned_.find(key(cue.buffer, cue.source, link.key.target)) == nullptr)
                spread(link.key.target, link.value);
        });
        learned_.for_each_from(cue.source, [&](const StoredLink& link) {
            if (!buffer_specific_ || link.key.buffer == cue.buffer) spread(link.key.target, strength(link));
        });
    }
}

std::vector<SpreadShare> HebbianRule::shares(ChunkId chunk) const {
    std::vector<SpreadShare> shares;
    for (const Cue& cue : cues_)
        shares.push_back({cue.buffer, cue.source, static_cast<float>(cue.weight),
                          static_cast<float>(strength(cue, memory_.name(chunk)))});
    return shares;
}

} // namespace cogspan
