#include "compilation/compilation.hpp"

#include "compilation/lowering.hpp"
#include "module_kit/declaring.hpp"
#include "procedural/procedural.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

/// The greater number, or else a mark.
Value joint_reward(Value first, Value second) {
    if (first.is_number() && second.is_number()) return first.number() >= second.number() ? first : second;
    return second.is_number() || !first ? second : first;
}

} // namespace

Compilation::Compilation(Simulation& owner)
    : Module(owner), written_(owner.model().productions.size()), composer_(owner) {}

void Compilation::configure() {
    const Parameters& parameters = simulation.parameters();
    longest_gap_ = read_duration(parameters, ":tt");
    new_utility_ = static_cast<float>(parameters.number(":nu"));
    enabled_ = parameters.on(":epl");
    learns_utilities_ = parameters.on(":ul");
    explains_ = parameters.on(":pct");
    if (composer_.configure())
        for (Known& each : known_) each.flaw = composer_.flaw(each.rule);
    precedents_.clear();
    listen_if_enabled();
}

/// The procedural module is made after this one.
void Compilation::listen_if_enabled() {
    if (enabled_ && procedural_ != nullptr && !std::exchange(listening_, true))
        listen(procedural_->instantiated, std::bind_front(&Compilation::learn, this));
}

void Compilation::reset() {
    if (procedural_ == nullptr) {
        procedural_ = &simulation.module<Procedural>();
        listen_if_enabled();
    }
    composer_.reset_styles();
    if (!enabled_ && known_.empty()) return;
    composer_.reset();
    known_.resize(std::min(known_.size(), written_));
    later_keys_.clear();
    learned_.clear();
    obstacles_.clear();
    precedents_.clear();
    previous_.reset();
    outcome_.reset();
    next_number_ = 0;
}

void Compilation::know(Rule sorted) {
    const std::string_view flaw = composer_.flaw(sorted), flaw_as_first = Composer::flaw_as_first(sorted);
    auto& keys = known_.size() < written_ ? written_keys_ : later_keys_;
    keys[equivalence_key(sorted, simulation.model(), simulation.names())] = known_.size();
    const bool is_indirect = std::ranges::any_of(sorted.right, &RulePart::is_indirect);
    const std::vector<Value> unbound(procedural_->productions()[known_.size()].variables.size());
    Parent known = parent(std::move(sorted), known_.size(), unbound);
    std::vector<std::string> variables = composer_.own_variables(known);
    known_.push_back({std::move(known.rule), flaw, flaw_as_first, std::move(variables), is_indirect});
}

void Compilation::know_unlearned() {
    while (known_.size() < procedural_->productions().size()) {
        // The Model's own, since a revised copy is gone after a reset.
        const std::size_t next = known_.size();
        Rule rule = Rule::of(next < written_ ? simulation.model().productions[next]
                                             : procedural_->productions()[next],
                             simulation.names());
        rule.sort(simulation.model(), simulation.names());
        know(std::move(rule));
    }
}

const Compilation::Known& Compilation::known(std::size_t production) {
    know_unlearned();
    return known_[production];
}

void Compilation::learn(std::size_t production, std::span<const Value> bindings) {
    if (!enabled_) return;
    current_.production = production;
    current_.time = simulation.now();
    current_.bindings.assign(bindings.begin(), bindings.end());

    const Known& rule = known(production);
    outcome_ = {.second = production, .why_not = rule.flaw};
    if (rule.flaw.empty() && previous_) compose(*previous_, current_);
    if (rule.flaw.empty() && !previous_)
        outcome_->why_not = "there is no production before it that can be composed";
    if (explains_ && !outcome_->result && simulation.tracing()) trace("not-composed", describe(*outcome_));

    if (rule.flaw.empty() && rule.flaw_as_first.empty())
        previous_ = current_;
    else
        previous_.reset();
}

Parent Compilation::parent(Rule rule, std::size_t production, std::span<const Value> bindings) const {
    Parent parent{std::move(rule)};
    const std::vector<Symbol>& variables = procedural_->productions()[production].variables;
    for (std::size_t i = 0; i < variables.size(); ++i)
        if (is_variable(variables[i], simulation.names()))
            parent.values.emplace(simulation.names().text(variables[i]), bindings[i]);
    return parent;
}

/// Null where an indirect action makes the result depend on other chunks too.
const Precedents::Occasion* Compilation::occasion(const Fired& first, const Fired& second) {
    occasion_.clear();
    for (const Fired* fired : {&first, &second}) {
        if (known_[fired->production].is_indirect) return nullptr;
        occasion_.push_back(Value::integer(static_cast<std::int64_t>(fired->production)));
        append(
            occasion_,
            std::span(fired->bindings).first(procedural_->productions()[fired->production].variables.size()));
    }
    composer_.list_retrieved(known_[second.production].rule, occasion_);
    return &occasion_;
}

bool Compilation::is_known_already(const std::string& key, std::size_t first) {
    const auto same = later_keys_.find(key);
    if (same == later_keys_.end() && !written_keys_.contains(key)) return false;
    if (same == later_keys_.end() || !learned_.contains(same->second)) {
        outcome_->why_not = "because the model has that production already";
        return true;
    }
    outcome_->result = same->second;
    // Each time it is made again, it earns what its first parent is worth.
    if (learns_utilities_) procedural_->credit(same->second, procedural_->utility(first));
    if (simulation.tracing()) trace("recreated-production", name_of(same->second));
    return true;
}

void Compilation::compose(const Fired& first, const Fired& second) {
    outcome_->first = first.production;
    const auto refuses = [&](bool holds, std::string_view reason) {
        if (holds) outcome_->why_not = reason;
        return holds;
    };
    if (refuses(second.time - first.time > longest_gap_, "because more than :tt lies between them")) return;
    const std::pair pair(first.production, second.production);
    const auto met = obstacles_.find(pair);
    if (met != obstacles_.end() && refuses(!met->second.empty(), met->second)) return;

    const Precedents::Occasion* const occasion = this->occasion(first, second);
    std::optional<Parent> earlier, later;
    const auto spell_out = [&] {
        return composer_.spell_out(earlier.emplace(parent(first)), later.emplace(parent(second)));
    };
    if (refuses((occasion == nullptr || met == obstacles_.end()) && !spell_out(),
                "because an indirect action names no chunk that can be written out"))
        return;
    if (met == obstacles_.end()) {
        const std::string& obstacle = obstacles_[pair] = composer_.obstacle(earlier.value(), later.value());
        if (refuses(!obstacle.empty(), obstacle)) return;
    }

    const std::string name = next_name();
    const Renaming renaming =
        composer_.keep_apart(known_[first.production].own_variables, known_[second.production].own_variables);
    const std::string* const precedent =
        occasion != nullptr ? precedents_.find(*occasion, renaming) : nullptr;
    if (precedent != nullptr && is_known_already(*precedent, first.production)) return;

    if (!earlier) spell_out();
    const std::string dropped = composer_.dropped_chunks(earlier.value(), later.value());
    Rule rule = composer_.compose(std::move(earlier).value(), std::move(later).value(), renaming);
    require_moderate(rule, second.production);
    const auto has_bad_slot = [](const RulePart& part) {
        return std::ranges::any_of(
            part.specs, [](auto& spec) { return !spec.slot.is_variable() && !spec.slot.value.is_name(); });
    };
    constexpr std::string_view ill_formed = "because the result would not be a well-formed production";
    if (refuses(std::ranges::any_of(rule.left, has_bad_slot) || std::ranges::any_of(rule.right, has_bad_slot),
                ill_formed))
        return;

    Rule sorted = rule;
    sorted.sort(simulation.model(), simulation.names());
    const std::string key = equivalence_key(sorted, simulation.model(), simulation.names());
    if (occasion != nullptr) precedents_.note(*occasion, renaming, sorted, key, 10'000 + 2 * known_.size());
    if (is_known_already(key, first.production)) return;

    const Productions& productions = procedural_->productions();
    const Value reward =
        joint_reward(productions[first.production].reward, productions[second.production].reward);
    const Time time =
        std::max(procedural_->action_time(first.production), procedural_->action_time(second.production));
    const std::string origin =
        fmt::format("{} & {}{}", name_of(first.production), name_of(second.production), dropped);
    if (refuses(!define({std::move(rule), origin, second.production}, name, reward, time), ill_formed))
        return;
    outcome_->result = productions.size() - 1;
    if (!simulation.tracing()) return;
    trace("new-production", fmt::format("{} from {}", name, origin));
    for (const std::string& line :
         explains_ ? split(definition(*outcome_->result), '\n') : std::vector<std::string>())
        if (!line.empty()) trace("pct", line);
}

void Compilation::require_moderate(const Rule& rule, std::size_t parent) const {
    std::size_t items = 0;
    for (const std::vector<RulePart>* side : {&rule.left, &rule.right})
        for (const RulePart& part : *side) items += 2 + 2 * part.specs.size();
    if (items <= limits::production_items) return;
    throw InputError(locate(
        simulation.model().source, procedural_->productions()[parent].offset,
        fmt::format(
            "at {:.3f} s, a production learned from this one is over the limit of {} items. One that is "
            "composed with itself doubles its !output! each time; remove that, or lower :nu",
            to_seconds(simulation.now()), limits::production_items)));
}

/// As in ACT-R, a number is used up even if the production turns out to exist.
std::string Compilation::next_name() {
    while (true) {
        std::string name = "PRODUCTION" + std::to_string(next_number_++);
        const auto taken = simulation.names().find(name);
        if (!taken || (!simulation.find_chunk(*taken) && !procedural_->productions().find(*taken)))
            return name;
    }
}

bool Compilation::define(Learned learned, std::string_view name, Value reward, Time action_time) {
    std::optional<Production> production = make_production(learned.rule, simulation);
    if (!production) return false;
    production->name = simulation.names().symbol(name);
    production->offset = procedural_->productions()[learned.parent].offset;
    production->utility = new_utility_;
    production->action_time = static_cast<float>(to_seconds(action_time));
    production->reward = reward;
    know_unlearned();
    procedural_->add(std::move(*production), learned.parent);
    Rule sorted = learned.rule;
    sorted.sort(simulation.model(), simulation.names());
    know(std::move(sorted));
    learned_.emplace(known_.size() - 1, std::move(learned));
    return true;
}

// Saying what was learned

std::string_view Compilation::name_of(std::size_t production) const {
    return simulation.names().text(procedural_->productions()[production].name);
}

std::string Compilation::definition(std::size_t production) const {
    if (!learned_.contains(production)) {
        const Production& written = simulation.module<Procedural>().productions()[production];
        const Names& names = simulation.names();
        return fmt::format("(p {}\n{})\n", names.text(written.name),
                           Rule::of(written, names).text(simulation.model(), names));
    }
    const Learned& learned = learned_.at(production);
    std::string origin = learned.origin;
    std::erase_if(origin, [](char c) { return c == '"' || c == '\\'; });
    return fmt::format("(p {}\n   \"{}\"\n{})\n", name_of(production), origin,
                       learned.rule.text(simulation.model(), simulation.names()));
}

std::string Compilation::listing() const {
    const Names& names = simulation.names();
    std::string text;
    for (const auto& [i, learned] : learned_) {
        const Value reward = procedural_->productions()[i].reward;
        text += fmt::format("\n{}(spp {} :u {} :at {}{})\n", definition(i), name_of(i),
                            names.print(Value::real(procedural_->utility(i))),
                            to_seconds(procedural_->action_time(i)),
                            reward ? " :reward " + names.print(reward) : "");
    }
    return text;
}

std::string Compilation::describe(const Outcome& outcome) const {
    if (!outcome.first)
        return fmt::format("{} was not composed, since {}", name_of(outcome.second), outcome.why_not);
    const std::string both = fmt::format("{} and {}", name_of(*outcome.first), name_of(outcome.second));
    return outcome.result ? fmt::format("{} make {}", both, name_of(*outcome.result))
                          : fmt::format("{} were not composed, {}", both, outcome.why_not);
}

std::string Compilation::account() const {
    if (!enabled_) return {};
    std::string text = fmt::format("Production compilation\n  productions learned: {}\n", learned_.size());
    if (outcome_) text += fmt::format("  at the last firing, {}\n", describe(*outcome_));
    if (outcome_ && outcome_->result) text += '\n' + definition(*outcome_->result);
    return text;
}

} // namespace cogspan
