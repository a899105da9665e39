#include "lab/fit/selection.hpp"

#include "support/diagnostics.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace cogspan {

const std::vector<std::string>& criterion_names() {
    static const std::vector<std::string> names{"likelihood", "wls", "rmse"};
    return names;
}

Criterion criterion_named(const std::string& name) {
    const auto found = std::ranges::find(criterion_names(), name);
    if (found == criterion_names().end())
        throw InputError(fmt::format("the objective is likelihood, wls or rmse, not '{}'", name));
    return static_cast<Criterion>(found - criterion_names().begin());
}

Selection::Selection(const LossOptions& loss) : otherwise_(loss.measures.empty()) {
    for (const std::string& selector : loss.measures) rules_.push_back({selector});
    for (const std::string& text : loss.weights) {
        const std::size_t equals = text.rfind('=');
        const auto weight = parse_number(std::string_view(text).substr(equals + 1));
        if (equals == std::string::npos || !weight || *weight < 0 || *weight > 1e12)
            throw InputError(
                fmt::format("'{}' is not a weight; give a number from 0 to 1e12, as in latency_s=0.5", text));
        rules_.push_back({text.substr(0, equals), weight});
    }
}

Selection::Choice Selection::choose(const Labels& labels) {
    for (const std::string& label : labels)
        if (!label.empty() && !contains(known_, label)) known_.push_back(label);
    bool selected = otherwise_;
    Choice choice;
    for (Rule& rule : rules_) {
        const auto among_labels = [&](const std::string& word) { return contains(labels, word, lower_case); };
        const std::vector<std::string> words = split(lower_case(rule.selector), '/');
        if (rule.selector.empty() || !std::ranges::all_of(words, among_labels)) continue;
        rule.used = true;
        selected = selected || !rule.weight;
        choice.weight = rule.weight.value_or(choice.weight);
        choice.is_named = choice.is_named || contains(words, labels[2]);
    }
    return selected ? choice : Choice{0};
}

void Selection::require_all_used() const {
    for (const Rule& rule : rules_) {
        if (rule.used) continue;
        std::string names;
        for (const std::string& label : known_) names += (names.empty() ? "; the names are " : ", ") + label;
        throw InputError(fmt::format("'{}' selects none of the human figures{}", rule.selector, names));
    }
}

} // namespace cogspan
