#include "lab/learners/design.hpp"

#include <set>

namespace cogspan {

std::string_view outcome_text(Reinforcement outcome) {
    constexpr std::string_view texts[] = {"+", "-", "probe"};
    return texts[static_cast<int>(outcome)];
}

std::string TrialType::text() const {
    return outcome == Reinforcement::probe ? "#" + stimuli : stimuli + std::string(outcome_text(outcome));
}

std::size_t Phase::trials() const {
    std::size_t sum = 0;
    for (const Entry& entry : entries) sum += entry.count;
    return sum;
}

Compound Group::stimuli() const {
    std::set<std::size_t> met;
    for (const Phase& phase : phases)
        for (const TrialType& type : phase.types) met.insert(type.compound.begin(), type.compound.end());
    return {met.begin(), met.end()};
}

} // namespace cogspan
