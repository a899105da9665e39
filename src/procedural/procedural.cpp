#include "procedural/procedural.hpp"

#include "kernel/archive.hpp"
#include "procedural/matching.hpp"
#include "support/ranges.hpp"

#include <fmt/core.h>
#include <utility>

namespace cogspan {
namespace {

/// A std::optional here costs a twentieth of the cycle.
constexpr std::size_t no_production = ~std::size_t{0};

} // namespace

Procedural::Procedural(Simulation& simulation)
    : Module(simulation), productions_(simulation.model()), utilities_(simulation, productions_),
      firing_(simulation), usual_time_(simulation.parameters().number(":dat")),
      random_ties_(simulation.parameters().on(":er")), random_times_(simulation.parameters().on(":vpft")),
      partial_(simulation.parameters().on(":ppm")), cycle_hook_(simulation.hook(":cycle-hook")),
      conflict_hook_(simulation.hook(":conflict-set-hook")),
      needs_conflict_set_(partial_ || conflict_hook_ || simulation.random().follows_act_r()) {
    for (std::uint32_t i = 0; i < productions_.size(); ++i) admit(productions_[i], i);
}

void Procedural::admit(const Production& production, Cause cause) {
    Timing& timing =
        timings_.emplace_back(Timing{duration_ms(production.action_time.value_or(usual_time_)), {}, cause});
    for (const Clause& action : production.actions)
        if (action.kind == Clause::Kind::request &&
            simulation.model().buffers[action.buffer].declaration->forewarned)
            timing.forewarned.push_back(action.buffer);
    bindings_.resize(std::max(bindings_.size(), production.variables.size()));
    trial_bindings_.resize(bindings_.size());
}

void Procedural::add(Production production, std::size_t parent) {
    admit(production, timings_[parent].cause);
    productions_.add(std::move(production));
    utilities_.add();
}

void Procedural::reset() {
    productions_.reset();
    timings_.resize(productions_.size());
    utilities_.reset();
    selected_.reset();
    firings_ = 0;
    schedule(Step::resolve, 0, priority::min);
}

void Procedural::handle(const Event& event) {
    switch (event.as<Step>()) {
    case Step::resolve: return resolve_conflict();
    case Step::fire: return fire();
    case Step::stop: return simulation.stop();
    case Step::reward:
        if (simulation.tracing())
            simulation.trace("utility", "propagate-reward", simulation.names().print(event.argument));
        return utilities_.reward(event.argument.is_number() ? std::optional<float>(event.argument.number())
                                                            : std::nullopt);
    }
}

void Procedural::reward(std::optional<double> value) {
    if (value && !(std::abs(*value) <= 1e30)) throw InputError(fmt::format("a reward cannot be {}", *value));
    schedule(Step::reward, 0, priority::max, value ? Value::real(static_cast<float>(*value)) : symbols::t);
}

void Procedural::resolve_conflict() {
    simulation.set_cause({});
    if (simulation.tracing()) trace("conflict-resolution");
    if (const std::size_t best = needs_conflict_set_ ? choose_from_conflict_set() : choose_quickly();
        best != no_production)
        return select(best);
    simulation.schedule_after_change(
        {.priority = priority::min, .module = id(), .kind = static_cast<std::uint8_t>(Step::resolve)});
}

/// Without :er the last one defined wins a tie, as in ACT-R.
inline bool Procedural::takes_lead(float utility, float& highest, std::size_t& ties) {
    if (utility < highest) return false;
    ties = utility == highest ? ties + 1 : 1;
    highest = utility;
    return ties == 1 || !random_ties_ || simulation.random().below(ties) == 0;
}

[[gnu::always_inline]] inline std::size_t Procedural::choose_quickly() {
    std::size_t best = no_production;
    float highest = utilities_.threshold();
    std::size_t ties = 0;
    productions_.for_each_candidate(
        simulation.buffers(), [&](std::size_t i, std::span<const Condition> untested) {
            if (first_failure(untested, productions_[i], trial_bindings_, simulation) != nullptr ||
                !takes_lead(utilities_.draw(i), highest, ties))
                return;
            best = i;
            bindings_.swap(trial_bindings_);
        });
    return best;
}

NearMatches* Procedural::fresh_near_matches() {
    if (!partial_) return nullptr;
    // Declarative memory, which has the similarities, is made after this module.
    if (!near_) near_.emplace(simulation);
    near_->clear();
    return &*near_;
}

/// As ACT-R does it: all the matching first, and then all the utilities.
[[gnu::noinline]] std::size_t Procedural::choose_from_conflict_set() {
    conflict_set_.clear();
    matched_bindings_.clear();
    productions_.for_each_candidate(
        simulation.buffers(), [&](std::size_t i, std::span<const Condition> untested) {
            NearMatches* near = fresh_near_matches();
            if (first_failure(untested, productions_[i], trial_bindings_, simulation, near) != nullptr)
                return;
            conflict_set_.push_back({i, matched_bindings_.size(), near ? near->offset(productions_[i]) : 0});
            append(matched_bindings_, trial_bindings_);
        });
    for (Match& match : conflict_set_) match.utility = utilities_.draw(match.production, match.utility);

    const Match* best = best_match();
    if (conflict_hook_) best = consult_conflict_hook(best);
    if (best == nullptr) return no_production;
    std::ranges::copy(std::span(matched_bindings_).subspan(best->first_binding, bindings_.size()),
                      bindings_.begin());
    return best->production;
}

const Procedural::Match* Procedural::best_match() {
    const Match* best = nullptr;
    float highest = utilities_.threshold();
    if (!random_ties_ || !simulation.random().follows_act_r()) {
        std::size_t ties = 0;
        for (const Match& match : conflict_set_)
            if (takes_lead(match.utility, highest, ties)) best = &match;
        return best;
    }
    // ACT-R draws all the best one by one, even if there is only one, and takes the last.
    for (const Match& match : conflict_set_) highest = std::max(highest, match.utility);
    std::vector<const Match*> tied;
    for (const Match& match : conflict_set_)
        if (match.utility == highest) tied.push_back(&match);
    while (!tied.empty()) {
        const auto drawn = tied.begin() + static_cast<std::ptrdiff_t>(simulation.random().below(tied.size()));
        best = *drawn;
        tied.erase(drawn);
    }
    return best;
}

/// The hook gets the matching productions, the best first, and may return another of them.
const Procedural::Match* Procedural::consult_conflict_hook(const Match* best) {
    std::vector matched = collect(conflict_set_, [](const Match& match) { return &match; });
    std::ranges::stable_sort(matched, std::greater(),
                             [&](const Match* match) { return std::pair(match->utility, match == best); });
    const std::vector names =
        collect(matched, [&](const Match* match) { return Value(productions_[match->production].name); });
    const Value choice = simulation.call_host(*conflict_hook_, names);
    if (!choice) return best;
    if (!contains(names, choice))
        throw InputError(
            fmt::format(":conflict-set-hook returned {}, which is not a matching production or nil",
                        simulation.names().print(choice)));
    return matched[index_of(names, choice)];
}

void Procedural::select(std::size_t production) {
    selected_ = production;
    utilities_.note_selection(production);
    if (simulation.tracing())
        trace("production-selected", simulation.names().text(productions_[production].name),
              traced::ProductionSelected{production});
    const Timing& timing = timings_[production];
    for (const BufferId buffer : timing.forewarned) simulation.forewarn(buffer);
    schedule(Step::fire, random_times_ ? simulation.randomize(timing.action_time) : timing.action_time);
}

void Procedural::fire() {
    if (!selected_) return;
    const std::size_t index = *selected_;
    const Production& production = productions_[index];
    ++firings_;
    simulation.set_cause(timings_[index].cause);
    if (simulation.tracing())
        trace("production-fired", simulation.names().text(production.name), traced::ProductionFired{index});
    simulation.announce_firing(index);
    selected_.reset();
    // These go before anything of the lowest priority that the actions cause.
    if (!production.actions.empty() && production.actions.back().kind == Clause::Kind::stop)
        schedule_maintenance(Step::stop, 0, priority::min);
    if (production.reward) schedule(Step::reward, 0, priority::min, production.reward);
    schedule(Step::resolve, 0, priority::min);
    firing_.run_expressions(production, bindings_);
    instantiated(index, bindings_);
    firing_.act(production, bindings_);
    if (cycle_hook_) simulation.call_hook(*cycle_hook_, {production.name});
}

std::optional<std::string> Procedural::why_not(std::size_t production) {
    const Production& tried = productions_[production];
    if (tried.disabled) return "it is disabled";
    NearMatches* near = fresh_near_matches();
    if (const Condition* failed = first_failure(tried.conditions, tried, trial_bindings_, simulation, near))
        return describe_failure(tried, *failed, trial_bindings_, simulation);
    const float worth = utility(production) + (near ? near->offset(tried) : 0);
    if (worth < utilities_.threshold())
        return fmt::format("it matches, but its utility {} is under :ut {}", worth, utilities_.threshold());
    return {};
}

std::string Procedural::verdict(std::size_t production) {
    if (const auto reason = why_not(production)) return *reason;
    return fmt::format("matches, with utility {}{}",
                       utility(production) + (near_ ? near_->offset(productions_[production]) : 0),
                       near_ ? near_->describe() : "");
}

void Procedural::serialize(Archive& archive) {
    archive("utilities", utilities_);
    Symbol name = selected_ ? productions_[*selected_].name : symbols::nil;
    archive("selected", name);
    if (name != symbols::nil) selected_ = productions_.require(archive, name);

    // By name, and only those that the conditions bind: the others hold what earlier cycles left.
    Chunk bound;
    const std::span<const Condition> conditions =
        selected_ ? productions_[*selected_].conditions : std::span<const Condition>();
    const auto for_each_bound = [&](auto visit) {
        for (const Condition& condition : conditions)
            if (const Operand& operand = condition.pattern.value; operand.is_variable())
                visit(operand.constant.symbol(), bindings_[operand.variable]);
    };
    if (!archive.loading())
        for_each_bound([&](Symbol variable, Value& value) { bound.set(variable, value); });
    archive("bindings", bound);
    for_each_bound([&](Symbol variable, Value& value) { value = bound[variable]; });
}

} // namespace cogspan
