// What production compilation saves.
#include "compilation/compilation.hpp"
#include "kernel/archive.hpp"
#include "module_kit/declaring.hpp"
#include "procedural/procedural.hpp"

namespace cogspan {
namespace {

struct SavedPair {
    Symbol first = symbols::nil, second = symbols::nil;
    std::string obstacle;

    void serialize(Archive& archive) {
        archive("first", first);
        archive("second", second);
        archive("obstacle", obstacle);
    }
};

} // namespace

void Compilation::serialize(Archive& archive) {
    if (archive.loading()) know_unlearned();
    archive("next_number", next_number_);
    composer_.serialize(archive);
    serialize_learned(archive);
    serialize_previous(archive);
    serialize_obstacles(archive);
}

/// Their utilities are saved with those of the other productions.
void Compilation::serialize_learned(Archive& archive) {
    const Productions& productions = procedural_->productions();
    auto next = learned_.begin();
    archive.each("learned", learned_.size(), [&](std::size_t /*i*/) {
        const bool loading = archive.loading();
        const std::size_t index = loading ? 0 : next++->first;
        Learned learned = loading ? Learned() : learned_.at(index);
        const Production blank;
        const Production& production = loading ? blank : productions[index];
        Symbol name = production.name, parent = loading ? symbols::nil : productions[learned.parent].name;
        Value reward = production.reward;
        Time time = loading ? 0 : procedural_->action_time(index);
        archive("name", name);
        archive("parent", parent);
        archive("origin", learned.origin);
        archive("reward", reward);
        archive("action_time", time);
        learned.rule.serialize(archive, simulation.model());
        if (!loading) return;
        learned.parent = productions.require(archive, parent);
        archive.require(!productions.find(name) && time >= 0 &&
                            define(std::move(learned), simulation.names().text(name), reward, time),
                        "a learned production is not well formed");
    });
}

void Compilation::serialize_previous(Archive& archive) {
    const Productions& productions = procedural_->productions();
    Symbol name = previous_ ? productions[previous_->production].name : symbols::nil;
    archive("previous", name);
    if (name == symbols::nil) return;
    if (!previous_) previous_ = {productions.require(archive, name)};
    archive.require(known(previous_->production).flaw.empty(),
                    "the previous production cannot be composed; use the same :cia");
    const std::vector<Symbol>& variables = productions[previous_->production].variables;
    previous_->bindings.resize(variables.size());

    std::map<Symbol, Value> bound;
    for (std::size_t i = 0; i < variables.size(); ++i)
        if (is_variable(variables[i], simulation.names())) bound[variables[i]] = previous_->bindings[i];
    archive("previous_time", previous_->time);
    archive("previous_bindings", bound);
    for (std::size_t i = 0; i < variables.size(); ++i) previous_->bindings[i] = bound[variables[i]];
}

void Compilation::serialize_obstacles(Archive& archive) {
    const Productions& productions = procedural_->productions();
    std::vector<SavedPair> pairs;
    pairs.reserve(obstacles_.size());
    for (const auto& [pair, obstacle] : obstacles_)
        pairs.push_back({productions[pair.first].name, productions[pair.second].name, obstacle});
    archive("pairs", pairs);
    for (const SavedPair& pair : archive.loading() ? pairs : std::vector<SavedPair>())
        obstacles_[{productions.require(archive, pair.first), productions.require(archive, pair.second)}] =
            pair.obstacle;
}

} // namespace cogspan
