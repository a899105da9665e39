#include "blending/consensus.hpp"

#include "support/interrupt.hpp"

#include <unordered_map>
#include <unordered_set>

namespace cogspan {
namespace {

/// Each option's sum, in double precision. It takes time for the pairs that have a similarity, not for all.
std::vector<double> rough_costs(std::span<const Value> options, std::span<const Opinion> opinions,
                                const PartialMatching& similarities) {
    std::unordered_map<std::uint64_t, double> support;
    double total = 0;
    for (const auto& [value, probability] : opinions) {
        support[value.key()] += probability;
        total += probability;
    }
    const double usual = std::pow(similarities.different(), 2);
    std::vector<double> costs;
    for (const Value option : options) {
        double& cost = costs.emplace_back(total * usual);
        std::vector<Value> likes = similarities.likes_of(option).value_or(std::vector<Value>());
        std::ranges::sort(likes, {}, &Value::key);
        likes.erase(std::unique(likes.begin(), likes.end()), likes.end());
        for (const Value like : likes)
            if (const auto held = support.find(like.key()); held != support.end())
                cost += held->second * (std::pow(similarities.similarity(option, like), 2) - usual);
    }
    return costs;
}

} // namespace

float weighted_mean(std::span<const Opinion> opinions) {
    float sum = 0;
    for (const auto& [value, probability] : opinions)
        if (value) sum += static_cast<float>(value.number()) * probability;
    return sum;
}

std::vector<Value> distinct_values(std::span<const Opinion> opinions) {
    std::vector<Value> values;
    std::unordered_set<std::uint64_t> seen;
    for (auto opinion = opinions.rbegin(); opinion != opinions.rend(); ++opinion)
        if (opinion->value && seen.insert(opinion->value.key()).second) values.push_back(opinion->value);
    std::ranges::reverse(values);
    return values;
}

Value least_dissimilar(std::span<const Value> options, std::span<const Opinion> opinions,
                       const PartialMatching& similarities) {
    if (options.size() < 2) return options.empty() ? Value() : options.front();
    // Near ties are settled by ACT-R's own sums, in single precision. Under a :sim-hook, all look tied.
    const std::vector<double> rough = rough_costs(options, opinions, similarities);
    const double rounding = 0x1p-20 * std::sqrt(static_cast<double>(opinions.size()));
    const double bar = std::ranges::min(rough) * (1 + rounding) + 1e-12;

    Value best;
    float least = 0;
    for (std::size_t i = 0; i < options.size(); ++i) {
        if (rough[i] > bar) continue;
        InterruptWatch::poll();
        float cost = 0;
        for (const auto& [value, probability] : opinions) {
            const float similarity = similarities.similarity(options[i], value);
            cost += probability * (similarity * similarity);
        }
        if (best && cost >= least) continue;
        best = options[i];
        least = cost;
    }
    return best;
}

} // namespace cogspan
