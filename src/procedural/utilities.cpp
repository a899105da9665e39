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

std::size_t require_production(Archive& archive, const Model& model, Symbol name) {
    const auto found = std::ranges::find(model.productions, name, &Production::name);
    archive.require(found != model.productions.end(), "it names a production that the model lacks");
    return found - model.productions.begin();
}

Utilities::Utilities(Simulation& simulation)
    : simulation_(simulation), utility_hook_(simulation.hook(":utility-hook")),
      offset_hook_(simulation.hook(":utility-offsets")), reward_hook_(simulation.hook(":reward-hook")),
      notify_hook_(simulation.hook(":reward-notify-hook")) {
    const Parameters& parameters = simulation.parameters();
    const bool subsymbolic = parameters.on(":esc");
    noise_ = subsymbolic ? static_cast<float>(parameters.number(":egs")) : 0;
    threshold_ = static_cast<float>(
        parameters.optional_number(":ut").value_or(-std::numeric_limits<double>::infinity()));
    rate_ = static_cast<float>(parameters.number(":alpha"));
    learning_ = subsymbolic && parameters.on(":ul");
    steady_ = noise_ == 0 && !utility_hook_ && !offset_hook_;
    const auto usual = static_cast<float>(parameters.number(":iu"));
    for (const Production& production : simulation.model().productions)
        initial_.push_back(production.utility.value_or(usual));
    utilities_ = initial_;
}

void Utilities::reset() {
    if (learning_ || loaded_) utilities_ = initial_;
    loaded_ = false;
    selections_.clear();
}

float Utilities::draw_varying(std::size_t production) {
    const Symbol name = simulation_.model().productions[production].name;
    if (utility_hook_)
        if (const auto given = simulation_.call_hook(*utility_hook_, {name})) return *given;
    const float noisy = of(production) + (noise_ != 0 ? simulation_.random().logistic(noise_) : 0);
    return noisy + (offset_hook_ ? simulation_.call_hook(*offset_hook_, {name}).value_or(0) : 0);
}

void Utilities::reward(std::optional<float> value) {
    if (notify_hook_) simulation_.call_hook(*notify_hook_, {value ? Value::real(*value) : symbols::t});
    const std::vector<Selection> credited = std::exchange(selections_, {});
    if (!value) return;
    for (const auto& [index, time] : credited) {
        const Production& production = simulation_.model().productions[index];
        if (production.fixed_utility) continue;
        const float elapsed = static_cast<float>(simulation_.now() - time) / 1000;
        float earned = *value - elapsed;
        if (reward_hook_)
            earned =
                simulation_
                    .call_hook(*reward_hook_, {production.name, Value::real(*value), Value::real(elapsed)})
                    .value_or(earned);
        // U += alpha (R - U)
        utilities_[index] += rate_ * (earned - utilities_[index]);
    }
}

void Utilities::serialize(Archive& archive) {
    const Model& model = simulation_.model();
    std::vector<OfProduction<float>> learned;
    for (std::size_t i = 0; i < utilities_.size(); ++i)
        if (utilities_[i] != initial_[i]) learned.push_back({model.productions[i].name, utilities_[i]});
    std::vector<OfProduction<Time>> selected;
    selected.reserve(selections_.size());
    for (const auto& [index, time] : selections_) selected.push_back({model.productions[index].name, time});
    archive("learned", learned);
    archive("selected", selected);
    if (!archive.loading()) return;

    loaded_ = true;
    for (const auto& [name, utility] : learned) {
        const std::size_t index = require_production(archive, model, name);
        if (model.productions[index].utility_from_setting)
            simulation_.warn(fmt::format("{}:u starts from its setting, {}, in place of the saved run's {}",
                                         lower_case(model.names.text(name)), initial_[index], utility));
        else
            utilities_[index] = utility;
    }
    for (const auto& [name, time] : selected)
        if (learning_) selections_.push_back({require_production(archive, model, name), time});
}

} // namespace cogspan
