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
      firing_(simulation), usual_time_(simulation.parameters().number(":dat")) {
    for (std::uint32_t i = 0; i < productions_.size(); ++i) admit(productions_[i], i);
}

void Procedural::configure() {
    const Parameters& parameters = simulation.parameters();
    random_ties_ = parameters.on(":er");
    random_times_ = parameters.on(":vpft");
    partial_ = parameters.on(":ppm");
    cycle_hook_ = simulation.hook(":cycle-hook");
    conflict_hook_ = simulation.hook(":conflict-set-hook");
    needs_conflict_set_ = partial_ || conflict_hook_ || simulation.random().follows_act_r();
    productions_.set_matching(partial_ ? ProductionIndex::Matching::partial
                                       : ProductionIndex::Matching::exact);
    utilities_.configure();
    const auto usual = static_cast<float>(parameters.number(":dat"));
    if (std::exchange(usual_time_, usual) == usual) return;
    retimed_ = true;
    for (std::size_t i = 0; i < timings_.size(); ++i)
        if (timings_[i].used_in != life_) timings_[i].action_time = time_of(productions_[i]);
}

void Procedural::admit(const Production& production, Cause cause) {
    Timing& timing = timings_.emplace_back(Timing{time_of(production), {}, cause});
    for (const Clause& action : production.actions) {
        if (action.kind == Clause::Kind::request &&
            simulation.buffer_info(action.buffer).declaration->forewarned)
            timing.forewarned.push_back(action.buffer);
        timing.events += action.has_expression() || action.kind == Clause::Kind::stop ? 0 : 1;
    }
    most_variables_ = std::max(most_variables_, production.variables.size());
}

void Procedural::add(Production production, std::size_t parent) {
    admit(production, timings_[parent].cause);
    productions_.add(std::move(production));
    utilities_.add();
}

void Procedural::define(Production production) {
    if (const auto replaced = productions_.find(production.name)) {
        productions_.set_disabled(*replaced, true);
        utilities_.pass_on_selections(*replaced, productions_.size());
    }

    admit(production, {});
    productions_.add(std::move(production));
    utilities_.add();
    try_again();
}

void Procedural::revise(std::size_t production, const std::function<void(Production&)>& change) {
    Production changed{.action_time = productions_[production].action_time,
                       .reward = productions_[production].reward,
                       .fixed_utility = productions_[production].fixed_utility,
                       .breaks = productions_[production].breaks};
    change(changed);
    if (changed.utility) utilities_.set(production, *changed.utility);
    Production& own = productions_.revise(production);
    own.action_time = changed.action_time;
    own.reward = changed.reward;
    own.fixed_utility = changed.fixed_utility;
    own.breaks = changed.breaks;
    if (own.action_time) timings_[production].action_time = time_of(own);
}

void Procedural::try_again() {
    if (!simulation.stop_waiting() && !waiting_) return;
    waiting_ = false;
    cancel(Step::resolve);
    schedule(Step::resolve, 0);
}

void Procedural::catch_up() {
    productions_.catch_up();
    bindings_.resize(most_variables_);
    trial_bindings_.resize(most_variables_);
}

void Procedural::reset() {
    for (const std::size_t revised : productions_.reset())
        timings_[revised].action_time = time_of(productions_[revised]);
    timings_.resize(productions_.size());
    ++life_;
    if (std::exchange(retimed_, false))
        for (std::size_t i = 0; i < timings_.size(); ++i) timings_[i].action_time = time_of(productions_[i]);
    utilities_.reset();
    selected_.reset();
    waiting_ = false;
    firings_ = 0;
    schedule(Step::resolve, 0, priority::min);
}

bool Procedural::keep_start() {
    std::vector<Production> kept;
    for (std::size_t i = 0; i < productions_.size(); ++i) {
        Production& production = kept.emplace_back(productions_[i]);
        if (utilities_.is_set(i)) production.utility = utility(i);
        if (timings_[i].used_in == life_ && !production.action_time)
            production.action_time = static_cast<float>(to_seconds(action_time(i)));
    }
    productions_.start_from(std::move(kept));
    return true;
}

void Procedural::drop_start() {
    productions_.start_from({});
    reset();
}

void Procedural::handle(const Event& event) {
    switch (event.as<Step>()) {
    case Step::resolve: return resolve_conflict();
    case Step::fire: return fire();
    case Step::stop: return simulation.stop();
    case Step::reward: return propagate(event);
    }
}

[[gnu::noinline]] void Procedural::propagate(const Event& reward) {
    if (reward.priority == priority::min) { // a production's own
        simulation.count_events(1);
        rewarded(reward.argument);
    }
    if (simulation.tracing())
        simulation.trace("utility", "propagate-reward", simulation.names().print(reward.argument));
    utilities_.reward(reward.argument.is_number() ? std::optional<float>(reward.argument.number())
                                                  : std::nullopt);
}

void Procedural::reward(std::optional<double> value, bool maintenance) {
    if (value && !(std::abs(*value) <= 1e30)) throw InputError(fmt::format("a reward cannot be {}", *value));
    const Value given = value ? Value::real(static_cast<float>(*value)) : symbols::t;
    if (maintenance)
        schedule_maintenance(Step::reward, 0, priority::max, given);
    else
        schedule(Step::reward, 0, priority::max, given);
}

[[gnu::always_inline]] inline void Procedural::select(std::size_t production) {
    selected_ = production;
    utilities_.note_selection(production);
    if (simulation.tracing())
        trace("production-selected", simulation.names().text(productions_[production].name),
              traced::ProductionSelected{production});
    Timing& timing = timings_[production];
    timing.used_in = life_;
    for (const BufferId buffer : timing.forewarned) simulation.forewarn(buffer);
    simulation.count_events(2);
    if (productions_[production].breaks) schedule_maintenance(Step::stop, 0, priority::max);
    schedule(Step::fire, random_times_ ? simulation.randomize(timing.action_time) : timing.action_time);
}

void Procedural::resolve_conflict() {
    simulation.set_cause({});
    waiting_ = false;
    if (!productions_.is_indexed()) catch_up();
    if (simulation.tracing()) {
        trace("conflict-resolution");
        matching_begun();
    }
    if (const std::size_t best = needs_conflict_set_ ? choose_from_conflict_set() : choose_quickly();
        best != no_production)
        return select(best);
    if (!std::exchange(put_off_, false)) return wait();
    schedule(Step::resolve, duration_ms(simulation.parameters().number(":dat")));
}

void Procedural::wait() {
    waiting_ = true;
    simulation.schedule_after_change(id(), static_cast<std::uint8_t>(Step::resolve), priority::min);
}

/// Without :er the last one defined wins a tie, as in ACT-R.
inline bool Procedural::takes_lead(float utility, float& highest, std::size_t& ties) {
    if (utility < highest) return false;
    ties = utility == highest ? ties + 1 : 1;
    highest = utility;
    return ties == 1 || !random_ties_ || simulation.random().below(ties) == 0;
}

inline bool Procedural::matches(std::size_t production, std::span<const Condition> untested,
                                NearMatches* near) {
    const Condition* failed =
        first_failure(untested, productions_[production], trial_bindings_, simulation, near);
    tried(production, failed, trial_bindings_);
    return failed == nullptr;
}

[[gnu::always_inline]] inline std::size_t Procedural::choose_quickly() {
    std::size_t best = no_production;
    float highest = utilities_.threshold();
    std::size_t ties = 0;
    productions_.for_each_candidate(
        simulation.buffers(), [&](std::size_t i, std::span<const Condition> untested) {
            if (!matches(i, untested) || !takes_lead(utilities_.draw(i), highest, ties)) return;
            best = i;
            bindings_.swap(trial_bindings_);
        });
    return best;
}

/// As ACT-R does it: all the matching first, and then all the utilities.
[[gnu::noinline]] std::size_t Procedural::choose_from_conflict_set() {
    conflict_set_.clear();
    matched_bindings_.clear();
    std::optional<NearMatches> near;
    if (partial_) near.emplace(simulation);
    productions_.for_each_candidate(
        simulation.buffers(), [&](std::size_t i, std::span<const Condition> untested) {
            if (near) near->clear();
            if (!matches(i, untested, near ? &*near : nullptr)) return;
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

/// The hook gets the matching productions, the best first, and may return another of them, or a string
/// to select none for now.
const Procedural::Match* Procedural::consult_conflict_hook(const Match* best) {
    std::vector matched = collect(conflict_set_, [](const Match& match) { return &match; });
    std::ranges::stable_sort(matched, std::greater(),
                             [&](const Match* match) { return std::pair(match->utility, match == best); });
    const std::vector names =
        collect(matched, [&](const Match* match) { return Value(productions_[match->production].name); });
    Value choice;
    for (const Value callee : conflict_hook_.callees()) {
        const Value listed = simulation.names().list(names);
        if (const Value given = simulation.call(callee, {&listed, 1}))
            choice =
                contains(names, simulation.names().decode(given)) ? simulation.names().decode(given) : given;
    }
    if (!choice) return best;
    if (contains(names, choice)) return matched[index_of(names, choice)];
    if (!choice.is_string() || choice.is_list())
        throw InputError(
            fmt::format(":conflict-set-hook returned {}, which is not a matching production, a string or nil",
                        simulation.names().print(choice)));
    simulation.warn(":conflict-set-hook cancelled the selection: " + simulation.names().display(choice));
    put_off_ = true;
    return nullptr;
}

void Procedural::fire() {
    if (!selected_) return;
    const std::size_t index = *selected_;
    const Production& production = productions_[index];
    ++firings_;
    simulation.count_events(timings_[index].events);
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
    if (cycle_hook_)
        simulation.call_hook(cycle_hook_, {production.name}); // before the buffers change, as in ACT-R
    firing_.act(production, bindings_);
}

std::optional<std::string> Procedural::judge(std::size_t production, std::optional<NearMatches>& near) {
    const Production& judged = productions_[production];
    if (judged.disabled) return "it is disabled";
    if (partial_) near.emplace(simulation);
    std::vector<Value> bindings(judged.variables.size()); // its own, since this may be asked during a match
    const Condition* failed =
        first_failure(judged.conditions, judged, bindings, simulation, near ? &*near : nullptr);
    if (failed == nullptr) return {};
    return describe_wanted(judged, *failed, bindings, simulation) + ", but " +
           describe_found(*failed, bindings, simulation);
}

std::optional<std::string> Procedural::mismatch(std::size_t production) {
    std::optional<NearMatches> near;
    return judge(production, near);
}

std::string Procedural::verdict(std::size_t production) {
    std::optional<NearMatches> near;
    if (const auto reason = judge(production, near)) return *reason;
    const float worth = utility(production) + (near ? near->offset(productions_[production]) : 0);
    if (worth < utilities_.threshold())
        return fmt::format("it matches, but its utility {} is under :ut {}", worth, utilities_.threshold());
    return fmt::format("matches, with utility {}{}", worth, near ? near->describe() : "");
}

void Procedural::serialize(Archive& archive) {
    if (archive.loading()) catch_up();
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
