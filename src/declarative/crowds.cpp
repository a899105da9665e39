// How a competition among many chunks does without scoring each in turn.
#include "declarative/activation_kernel.hpp"
#include "declarative/competition.hpp"

#include <numeric>

namespace cogspan {
namespace {

bool asks_for_value(const SlotTest& test) { return test.relation == Relation::equal && test.value; }

} // namespace

/// A chunk whose bound is under this cannot win. The margin covers sums taken in another order, whose terms
/// may be of that size.
float Competition::bar(float size) const {
    return leading_ - 1e-3F - 1e-5F * (std::abs(leading_) + std::abs(size));
}

float Competition::greatest_offset() const {
    float sum = 0;
    for (const ActivationOffset* offset : offsets_) sum += offset->greatest_offset();
    return sum;
}

std::span<const ChunkNoise> Competition::noises() {
    noises_.clear();
    for (const ChunkNoise& noise : {transient_, permanent_.own()})
        if (noise.scale != 0) noises_.push_back(noise);
    return noises_;
}

/// Under a heavy penalty, nothing may make up for a mismatch. The index then finds all the chunks that can
/// win, however large memory is. False, with nothing entered, if that is not so.
bool Competition::score_exact_matches(const Probe& probe) {
    if (!(probe.penalty > 0) || base_rule_ != nullptr || !permanent_.is_all_own()) return false;
    std::optional<std::span<const ChunkId>> fewest;
    for (const SlotTest& test : probe.tests) {
        if (!asks_for_value(test)) continue;
        const auto holders = memory_.holders({test.slot, test.value});
        if (!fewest || holders.size() < fewest->size()) fewest = holders;
    }
    const std::optional<float> spread = spreading_ != nullptr ? spreading_->greatest_spread() : 0;
    if (!fewest || fewest->size() >= fewest_to_skip || !spread) return false;

    const float mismatch = partial_matching_.inexact_bound(probe.tests, *probe.penalty);
    const float ceiling = base_levels_.greatest() + *spread + mismatch + transient_.greatest() +
                          permanent_.own().greatest() + greatest_offset();
    const float threshold = leading_;
    const std::size_t scored = scored_ != nullptr ? scored_->size() : 0;
    for (const ChunkId id : *fewest) {
        const ChunkView chunk = memory_.chunk(id);
        const auto is_met = [&](const SlotTest& test) { return !asks_for_value(test) || test.passes(chunk); };
        if (std::ranges::all_of(probe.tests, is_met) && fits_shape(probe.tests, chunk) && eligible(id, probe))
            enter(activation(id, probe));
    }
    if (ceiling < bar(*spread + std::abs(mismatch))) return true;
    leading_ = threshold;
    leaders_.clear();
    if (scored_ != nullptr) scored_->resize(scored);
    return false;
}

/// Gives each listed chunk `usual`, and what it has beyond that from likeness, spreading and inherited noise.
std::span<float> Competition::start_sums(const Probe& probe, Stretch stretch, float usual) {
    // The last competition's sums are cleared only if these will not cover them all.
    const Stretch last = std::exchange(summed_, stretch);
    if (stretch.listed != stretch.end - stretch.first || last.first < stretch.first || last.end > stretch.end)
        std::fill(sums_.begin() + static_cast<std::ptrdiff_t>(last.first),
                  sums_.begin() + static_cast<std::ptrdiff_t>(last.end), never);
    sums_.resize(memory_.size(), never);
    for (const auto list : lists_) {
        if (list.back() - list.front() + 1 == list.size())
            std::fill_n(sums_.begin() + list.front(), list.size(), usual);
        else
            for (const ChunkId id : list) sums_[id] = usual;
    }
    if (probe.penalty) partial_matching_.add_likeness(sums_, probe.tests, *probe.penalty);
    if (spreading_ != nullptr) spreading_->spread_to_all(sums_);
    permanent_.add_inherited(sums_);
    return std::span(sums_).subspan(stretch.first, stretch.end - stretch.first);
}

/// Bounds every chunk's activation from above, and scores only those whose bound reaches the best so far.
/// False if that cannot be done, or would not pay.
bool Competition::score_contenders(const Probe& probe) {
    const Stretch stretch = this->stretch();
    if (!stretch.is_crowded()) return false;
    const auto base = base_rule_ != nullptr ? base_rule_->bounds() : base_levels_.bounds();
    if (!base) return false;
    if (base_rule_ != nullptr && lists_are_exact_ && !probe.recently_retrieved) {
        for (const auto list : lists_) base_rule_->note_candidates(list);
    } else if (base_rule_ != nullptr) {
        list_eligible(probe);
        base_rule_->note_candidates(candidates_);
    }

    const float unlike =
        (probe.penalty ? partial_matching_.unlike_bound(probe.tests, *probe.penalty) : 0) + greatest_offset();
    const std::span<float> bounds = start_sums(probe, stretch, unlike);
    const float greatest = add_activation_bounds(bounds, stretch.first, *base, simulation_.now(), noises());
    const auto score = [&](std::size_t i) {
        if (eligible(stretch.first + i, probe)) enter(activation(stretch.first + i, probe));
        bounds[i] = never;
    };
    const float size =
        std::abs(unlike) + (spreading_ != nullptr ? spreading_->greatest_spread().value_or(0) : 0);
    if (greatest >= bar(size)) {
        score(find_at_least(bounds, 0, greatest));
        for (std::size_t i = 0; (i = find_at_least(bounds, i, bar(size))) < bounds.size(); ++i) score(i);
    }
    return true;
}

bool Competition::score_crowd(const Probe& probe, std::vector<ChunkId>& chunks,
                              std::vector<float>& activations) {
    const auto has_bound_only = [&](const SlotTest& test) {
        return probe.penalty && test.relation == Relation::unequal;
    };
    if (!subsymbolic_ || hooked_ || draws_in_turn_ || transient_.scale == 0 || base_rule_ != nullptr ||
        std::ranges::any_of(probe.tests, has_bound_only))
        return false;
    list_candidates(probe);
    const Stretch listed = stretch();
    constexpr std::size_t fewest = 500;
    if (listed.listed < fewest || !listed.is_crowded()) return false;

    begin_scoring();
    const BaseLevels::Bounds base = base_levels_.bounds();
    const std::span<float> sums = start_sums(
        probe, listed, probe.penalty ? partial_matching_.unlike_bound(probe.tests, *probe.penalty) : 0);
    add_activations(sums, listed.first, base, simulation_.now(), noises());
    if (listed.listed == sums.size() && lists_are_exact_ && !probe.recently_retrieved) {
        chunks.resize(sums.size());
        std::iota(chunks.begin(), chunks.end(), listed.first);
        activations.assign(sums.begin(), sums.end());
    } else {
        chunks.clear();
        activations.clear();
        for (ChunkId id = listed.first; id < listed.end; ++id) {
            if (sums_[id] == never || !eligible(id, probe)) continue;
            chunks.push_back(id);
            activations.push_back(sums_[id]);
        }
    }
    for (std::size_t i = 0; base.exact_anchors.empty() && i < chunks.size(); ++i)
        activations[i] += base_levels_.at(chunks[i], simulation_.now());
    for (const ActivationOffset* offset : offsets_)
        for (std::size_t i = 0; i < chunks.size(); ++i) activations[i] += offset->offset(chunks[i]);
    return true;
}

} // namespace cogspan
