#include "declarative/competition.hpp"

#include "kernel/archive.hpp"
#include "kernel/simulation.hpp"
#include "support/ranges.hpp"
#include "support/temporarily.hpp"

namespace cogspan {

/// Whether each slot's presence or absence suits its test. Even partial matching insists on this.
bool Competition::fits_shape(std::span<const SlotTest> tests, ChunkView chunk) {
    return std::ranges::all_of(tests, [&](const SlotTest& test) {
        const bool present = static_cast<bool>(slot_value(chunk, test.slot));
        if (test.relation == Relation::unequal) return present || test.value;
        return present == (test.relation != Relation::equal || test.value);
    });
}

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
    skipped_ = count >= fewest_to_skip && subsymbolic_ && !hooked_ && !draws_in_turn_ &&
               !(all && scored != nullptr) && (score_exact_matches(probe) || score_contenders(probe));
    if (!skipped_) score_each(probe);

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
    const auto fits = [&](ChunkView example) { return fits_shape(probe.tests, example); };
    memory_.for_each_shape(fits, [&](std::span<const ChunkId> members) { lists_.push_back(members); });
}

Competition::Stretch Competition::stretch() const {
    Stretch stretch{.first = memory_.size()};
    for (const auto list : lists_) {
        if (list.empty()) continue;
        stretch = {std::min<std::size_t>(stretch.first, list.front()),
                   std::max<std::size_t>(stretch.end, list.back() + 1), stretch.listed + list.size()};
    }
    return stretch;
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
    if (subsymbolic_ && !hooked_ && !draws_in_turn_) {
        for (const auto list : lists_)
            for (const ChunkId id : list)
                if (eligible(id, probe)) enter(activation(id, probe));
        return;
    }
    // Listed first, since a hook may add to memory and so move its indexes.
    list_eligible(probe);
    if (draws_in_turn_) order_as_act_r(probe);
    if (draws_in_turn_ && probe.penalty) std::ranges::reverse(candidates_);
    // Held aside, since a hook may also search memory.
    std::vector<ChunkId> listed = std::move(candidates_);
    for (const ChunkId id : listed) enter(subsymbolic_ ? activation(id, probe) : Activation{id});
    candidates_ = std::move(listed);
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
