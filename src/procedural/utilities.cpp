#include "procedural/utilities.hpp"

#include "kernel/archive.hpp"
#include "support/text.hpp"

#include <fmt/core.h>
#include <limits>
#include <utility>

namespace cogspan {
namespace {

template <class T>
struct OfProduction {
    Symbol production = symbols::nil;
    T value{};

    void serialize(Archive& archive) {
        archive("production", production);
        archive("value", value);
    }
};

} // namespace

Utilities::Utilities(Simulation& simulation, const Productions& productions)
    : simulation_(simulation), productions_(productions), usual_(simulation.parameters().number(":iu")) {
    while (utilities_.size() < productions.size()) add();
}

void Utilities::configure() {
    utility_hook_ = simulation_.hook(":utility-hook");
    offset_hook_ = simulation_.hook(":utility-offsets");
    reward_hook_ = simulation_.hook(":reward-hook");
    notify_hook_ = simulation_.hook(":reward-notify-hook");
    const Parameters& parameters = simulation_.parameters();
    explains_ = parameters.on(":ult");
    const bool subsymbolic = parameters.on(":esc");
    noise_ = subsymbolic ? static_cast<float>(parameters.number(":egs")) : 0;
    threshold_ = static_cast<float>(
        parameters.optional_number(":ut").value_or(-std::numeric_limits<double>::infinity()));
    rate_ = static_cast<float>(parameters.number(":alpha"));
    learning_ = subsymbolic && parameters.on(":ul");
    steady_ = noise_ == 0 && !utility_hook_ && !offset_hook_;
    const auto usual = static_cast<float>(parameters.number(":iu"));
    if (std::exchange(usual_, usual) == usual) return;
    changed_ = true;
    for (std::size_t i = 0; i < utilities_.size(); ++i)
        if (drawn_[i].life != life_ && drawn_[i].set_in != life_) utilities_[i] = initial(i);
}

void Utilities::reset() {
    utilities_.resize(productions_.size());
    for (std::size_t i = 0; i < utilities_.size() && changed_; ++i) utilities_[i] = initial(i);
    changed_ = false;
    drawn_.resize(utilities_.size());
    ++life_;
    selections_.clear();
}

float Utilities::draw(std::size_t production, float offset) {
    const Symbol name = productions_[production].name;
    if (utility_hook_)
        if (const auto given = simulation_.call_hook(utility_hook_, {name}))
            return note_drawn(production, *given);
    const float noisy = of(production) + (noise_ != 0 ? simulation_.random().logistic(noise_) : 0);
    return note_drawn(
        production,
        noisy + (offset + (offset_hook_ ? simulation_.call_hook(offset_hook_, {name}).value_or(0) : 0)));
}

void Utilities::reward(std::optional<float> value) {
    if (notify_hook_) simulation_.call_hook(notify_hook_, {value ? Value::real(*value) : symbols::t});
    std::vector<Selection> credited = std::exchange(selections_, {});
    if (!value) return;
    if (explains_ && learning_)
        simulation_.explain(fmt::format(" Utility updates with Reward = {}   alpha = {}",
                                        simulation_.names().print(Value::real(*value)), rate_));
    for (const auto& [index, time] : credited) {
        const Production& production = productions_[index];
        if (production.fixed_utility) continue;
        const float elapsed = static_cast<float>(simulation_.now() - time) / 1000;
        float earned = *value - elapsed;
        if (reward_hook_)
            earned =
                simulation_
                    .call_hook(reward_hook_, {production.name, Value::real(*value), Value::real(elapsed)})
                    .value_or(earned);
        const float before = of(index);
        learn(index, earned);
        if (explains_ && simulation_.tracing()) explain(index, before, earned);
    }
    credited.clear();
    if (selections_.empty()) selections_.swap(credited); // for its memory
}

void Utilities::explain(std::size_t production, float before, float earned) const {
    const Names& names = simulation_.names();
    const auto text = [&](float x) { return names.print(Value::real(x)); };
    simulation_.explain(fmt::format(
        "  Updating utility of production {}\n   U(n-1) = {}   R(n) = {}\n   U(n) = {}",
        names.text(productions_[production].name), text(before), text(earned), text(of(production))));
}

void Utilities::serialize(Archive& archive) {
    std::vector<OfProduction<float>> learned;
    for (std::size_t i = 0; i < utilities_.size(); ++i)
        if (utilities_[i] != initial(i)) learned.push_back({productions_[i].name, utilities_[i]});
    std::vector<OfProduction<Time>> selected;
    selected.reserve(selections_.size());
    for (const auto& [index, time] : selections_) selected.push_back({productions_[index].name, time});
    archive("learned", learned);
    archive("selected", selected);
    if (!archive.loading()) return;

    changed_ = true;
    for (const auto& [name, utility] : learned) {
        const std::size_t index = productions_.require(archive, name);
        if (productions_[index].utility_from_setting)
            simulation_.warn(fmt::format("{}:u starts from its setting, {}, in place of the saved run's {}",
                                         lower_case(simulation_.names().text(name)), initial(index),
                                         utility));
        else
            utilities_[index] = utility;
    }
    for (const auto& [name, time] : selected)
        if (learning_) selections_.push_back({productions_.require(archive, name), time});
}

} // namespace cogspan
