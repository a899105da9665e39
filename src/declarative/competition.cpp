#include "declarative/competition.hpp"

#include "declarative/activation_kernel.hpp"
#include "kernel/archive.hpp"
#include "kernel/simulation.hpp"
#include "support/ranges.hpp"
#include "support/temporarily.hpp"

#include <limits>

namespace cogspan {
namespace {

constexpr float never = -std::numeric_limits<float>::infinity();

/// Whether the slot's presence or absence suits the test. Even partial matching insists on this.
bool fits_shape(const SlotTest& test, ChunkView chunk) {
    const bool present = static_cast<bool>(slot_value(chunk, test.slot));
    if (test.relation == Relation::unequal) return present || test.value;
    return present == (test.relation != Relation::equal || test.value);
}

} // namespace

Competition::Competition(Simulation& simulation, const Memory& memory, BaseLevels& base_levels,
                         const RetrievalFinsts& finsts)
    : simulation_(simulation), memory_(memory), base_levels_(base_levels), finsts_(finsts),
      partial_matching_(simulation, memory), permanent_(simulation, memory) {}

void Competition::configure() {
    const Parameters& parameters = simulation_.parameters();
    subsymbolic_ = parameters.on(":esc");
    draws_in_turn_ = simulation_.random().follows_act_r();
    random_ties_ = parameters.on(":er");
    transient_.scale = static_cast<float>(parameters.optional_number(":ans").value_or(0));
    permanent_.configure();
    partial_matching_.configure();
    hooks_ = {simulation_.hook(":bl-hook"), simulation_.hook(":spreading-hook"),
              simulation_.hook(":partial-matching-hook"), simulation_.hook(":noise-hook"),
              simulation_.hook(":activation-offsets")};
    hooked_ = hooks_.base || hooks_.spread || hooks_.mismatch || hooks_.noise || hooks_.offset ||
              parameters.on(":sim-hook") || parameters.on(":sji-hook");
}

void Competition::begin_scoring() {
    if (transient_.scale != 0) transient_.key = simulation_.random().next();
    if (spreading_ != nullptr) spreading_->gather_sources();
}

std::optional<Activation> Competition::run(const Probe& probe, std::vector<Activation>* scored, bool all) {
    if (running_) throw InputError("a retrieval cannot be tried from within a hook of another");
    const Temporarily running(running_, true);
    scored_ = scored;
    const float threshold = subsymbolic_ ? probe.threshold : 0;
    leaders_.clear();
    // ACT-R breaks a tie even among chunks that are under the threshold.
    leading_ = draws_in_turn_ ? never : threshold;
    if (subsymbolic_) begin_scoring();

    list_candidates(probe);
    std::size_t count = 0;
    for (const auto list : lists_) count += list.size();
    // Bounding a chunk costs about a thirtieth of scoring it, but the kernel bounds all of memory.
    const bool crowded = count >= 64 && count * 30 >= memory_.size();
    std::optional<BaseLevels::Bounds> base;
    if (crowded && subsymbolic_ && !hooked_ && !draws_in_turn_ && !(all && scored != nullptr))
        base = base_rule_ != nullptr ? base_rule_->bounds() : base_levels_.bounds();
    skipped_ = base.has_value();
    if (base)
        score_contenders(probe, *base);
    else
        score_each(probe);

    if (leaders_.empty()) return {};
    const Activation winner = leaders_.size() == 1 ? leaders_.front() : break_tie();
    return leading_ >= threshold ? std::optional(winner) : std::nullopt;
}

std::vector<ChunkId> Competition::candidates(const Probe& probe) {
    list_candidates(probe);
    list_eligible(probe);
    order_as_act_r(probe);
    return candidates_;
}

void Competition::score(std::span<const ChunkId> chunks, const Probe& probe,
                        std::vector<Activation>& scored) {
    begin_scoring();
    scored.clear();
    for (const ChunkId id : chunks) scored.push_back(activation(id, probe));
}

void Competition::list_candidates(const Probe& probe) {
    lists_.clear();
    for (const SlotTest& test : probe.tests) {
        if (probe.penalty || test.relation != Relation::equal || !test.value) continue;
        const auto holders = memory_.holders({test.slot, test.value});
        if (lists_.empty()) lists_.push_back(holders);
        if (holders.size() < lists_.front().size()) lists_.front() = holders;
    }
    const auto is_settled = [&](const SlotTest& test) {
        return test.relation <= Relation::unequal && (probe.penalty || !test.value);
    };
    lists_are_exact_ =
        lists_.empty() ? std::ranges::all_of(probe.tests, is_settled) : probe.tests.size() == 1;
    if (!lists_.empty()) return;
    const auto fits = [&](ChunkView example) {
        return std::ranges::all_of(probe.tests,
                                   [&](const SlotTest& test) { return fits_shape(test, example); });
    };
    memory_.for_each_shape(fits, [&](std::span<const ChunkId> members) { lists_.push_back(members); });
}

bool Competition::eligible(ChunkId id, const Probe& probe) const {
    const ChunkView chunk = memory_.chunk(id);
    for (const SlotTest& test : lists_are_exact_ ? std::span<const SlotTest>() : probe.tests)
        if ((!probe.penalty || test.relation > Relation::unequal) && !test.passes(chunk)) return false;
    return !probe.recently_retrieved ||
           *probe.recently_retrieved == finsts_.marks(memory_.name(id), simulation_.now());
}

void Competition::list_eligible(const Probe& probe) {
    candidates_.clear();
    for (const auto list : lists_)
        for (const ChunkId id : list)
            if (eligible(id, probe)) candidates_.push_back(id);
}

void Competition::note_levels_set(std::span<const Symbol> chunks) {
    if (base_rule_ == nullptr) return;
    candidates_.clear();
    for (const Symbol name : chunks) candidates_.push_back(memory_.find(name).value());
    order_as_act_r({});
    for (const ChunkId id : candidates_) permanent_.of(id);
}

void Competition::order_as_act_r(const Probe& probe) {
    if (probe.recently_retrieved == true) {
        std::ranges::sort(candidates_, {}, [&](ChunkId id) { return finsts_.rank(memory_.name(id)); });
        return;
    }
    const auto age = [&](ChunkId id) { return memory_.recency(id); };
    if (!std::ranges::is_sorted(candidates_, {}, age)) std::ranges::sort(candidates_, {}, age);
    std::ranges::reverse(candidates_);
}

inline float Competition::noise_of(ChunkId id) {
    const bool draws = draws_in_turn_ && transient_.scale != 0;
    const float transient = draws ? simulation_.random().logistic(transient_.scale) : transient_(id);
    return transient + permanent_.of(id);
}

Activation Competition::activation(ChunkId id, const Probe& probe) {
    if (hooked_) return hooked_activation(id, probe);
    Activation activation{.chunk = id};
    activation.base =
        base_rule_ != nullptr ? base_rule_->base_level(id) : base_levels_.at(id, simulation_.now());
    if (spreading_ != nullptr) activation.spread = spreading_->spread_to(id);
    if (probe.penalty) activation.mismatch = partial_matching_.mismatch(id, probe.tests, *probe.penalty);
    activation.noise = noise_of(id);
    for (const ActivationOffset* offset : offsets_) activation.offset += offset->offset(id);
    return activation;
}

float Competition::base_level(ChunkId id) {
    if (base_rule_ != nullptr) return base_rule_->base_level(id);
    const auto given = hooks_.base ? simulation_.call_hook(hooks_.base, {memory_.name(id)}) : std::nullopt;
    return given ? *given : base_levels_.at(id, simulation_.now());
}

/// A term that a hook gives is not worked out, so it draws no noise. Any hook may turn spreading off.
Activation Competition::hooked_activation(ChunkId id, const Probe& probe) {
    const Symbol name = memory_.name(id);
    const auto ask = [&](const Hook& hook, auto otherwise) -> float {
        const auto given = hook ? simulation_.call_hook(hook, {name}) : std::nullopt;
        return given ? *given : otherwise();
    };
    Activation activation{.chunk = id, .base = base_level(id)};
    if (spreading_ != nullptr)
        activation.spread =
            ask(hooks_.spread, [&] { return spreading_ != nullptr ? spreading_->spread_to(id) : 0; });
    if (probe.penalty) {
        const Value given = hooks_.mismatch
                                ? simulation_.call_hook(hooks_.mismatch, {name},
                                                        {.tests = {probe.tests.begin(), probe.tests.end()}})
                                : Value();
        activation.mismatch = given.is_number() ? static_cast<float>(given.number())
                                                : partial_matching_.mismatch(id, probe.tests, *probe.penalty);
    }
    activation.noise = ask(hooks_.noise, [&] { return noise_of(id); });
    activation.offset = ask(hooks_.offset, [] { return 0.0F; });
    for (const ActivationOffset* offset : offsets_) activation.offset += offset->offset(id);
    return activation;
}

void Competition::enter(const Activation& activation) {
    if (scored_ != nullptr) scored_->push_back(activation);
    const float total = activation.total();
    if (total > leading_) {
        leading_ = total;
        leaders_.clear();
    }
    if (total == leading_) leaders_.push_back(activation);
}

void Competition::score_each(const Probe& probe) {
    // Listed first, since a hook may add to memory and so move its indexes.
    list_eligible(probe);
    if (draws_in_turn_) order_as_act_r(probe);
    if (draws_in_turn_ && probe.penalty) std::ranges::reverse(candidates_);
    // Held aside, since a hook may also search memory.
    std::vector<ChunkId> listed = std::move(candidates_);
    for (const ChunkId id : listed) enter(subsymbolic_ ? activation(id, probe) : Activation{id});
    candidates_ = std::move(listed);
}

/// Bounds every chunk's activation from above, and scores only those whose bound reaches the best so far.
void Competition::score_contenders(const Probe& probe, const BaseLevels::Bounds& base) {
    if (base_rule_ != nullptr && lists_are_exact_ && !probe.recently_retrieved) {
        for (const auto list : lists_) base_rule_->note_candidates(list);
    } else if (base_rule_ != nullptr) {
        list_eligible(probe);
        base_rule_->note_candidates(candidates_);
    }

    float unlike = probe.penalty ? partial_matching_.unlike_bound(probe.tests, *probe.penalty) : 0;
    for (const ActivationOffset* offset : offsets_) unlike += offset->greatest_offset();
    bounds_.assign(memory_.size(), never);
    for (const auto list : lists_) {
        if (list.back() - list.front() + 1 == list.size())
            std::fill_n(bounds_.begin() + list.front(), list.size(), unlike);
        else
            for (const ChunkId id : list) bounds_[id] = unlike;
    }
    if (probe.penalty) partial_matching_.add_likeness(bounds_, probe.tests, *probe.penalty);
    if (spreading_ != nullptr) spreading_->spread_to_all(bounds_);

    permanent_.add_inherited(bounds_);
    const ChunkNoise both[] = {transient_, permanent_.own()};
    const std::span noises(both + (transient_.scale == 0 ? 1 : 0), both + (both[1].scale == 0 ? 1 : 2));
    const float greatest = add_activation_bounds(bounds_, base, simulation_.now(), noises);

    const auto score = [&](std::size_t id) {
        if (eligible(id, probe)) enter(activation(id, probe));
        bounds_[id] = never;
    };
    // The margin covers sums taken in another order.
    const auto bar = [&] { return leading_ - 1e-3F - 1e-5F * (std::abs(leading_) + std::abs(unlike)); };
    if (!(greatest >= bar())) return;
    score(find_at_least(bounds_, 0, greatest));
    for (std::size_t id = 0; (id = find_at_least(bounds_, id, bar())) < bounds_.size(); ++id) score(id);
}

Activation Competition::break_tie() {
    if (!random_ties_)
        return *std::ranges::min_element(leaders_, {}, [&](const Activation& a) {
            return simulation_.names().text(memory_.name(a.chunk));
        });
    if (!draws_in_turn_) std::ranges::sort(leaders_, {}, &Activation::chunk);
    if (draws_in_turn_ && subsymbolic_) std::ranges::reverse(leaders_);
    return leaders_[simulation_.random().below(leaders_.size())];
}

} // namespace cogspan
