#include "procedural/near_matches.hpp"

#include "declarative/retrieval.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {

NearMatches::NearMatches(Simulation& simulation)
    : simulation_(simulation),
      similarities_(simulation.module<DeclarativeModule>().competition().similarities()),
      scale_(simulation.parameters().number(":ppm")), hook_(simulation.hook(":ppm-hook")) {}

bool NearMatches::admit(const Condition& failed, Bindings bindings) {
    const Pattern& test = failed.pattern;
    if (failed.kind != Condition::Kind::test || test.relation != Relation::equal) return false;
    const Value slot = value_of(test.slot, bindings), wanted = value_of(test.value, bindings);
    const Value actual = slot.is_symbol() ? simulation_.buffer(failed.buffer).chunk[slot.symbol()] : Value();
    // Whether a slot is filled is still tested exactly.
    if (!test.slot.is_variable() && !(wanted && actual)) return false;
    const float similarity = similarities_.similarity(wanted, actual);
    if (similarity <= similarities_.different()) return false;
    misses_.push_back({failed.buffer, slot, wanted, actual, similarity});
    return true;
}

float NearMatches::offset(const Production& production) const {
    if (misses_.empty()) return 0;
    float sum = 0;
    for (auto miss = misses_.rbegin(); miss != misses_.rend(); ++miss) sum += miss->similarity;
    if (!hook_) return scale_ * sum;

    Names& names = simulation_.names();
    std::vector<Value> listed;
    for (auto miss = misses_.rbegin(); miss != misses_.rend(); ++miss)
        listed.push_back(names.list({names.symbol(simulation_.buffer_info(miss->buffer).name()), miss->slot,
                                     miss->wanted, miss->actual, Value::real(miss->similarity)}));
    return simulation_.call_hook(hook_, {production.name, names.list(listed)}).value_or(scale_ * sum);
}

std::string NearMatches::describe() const {
    const Names& names = simulation_.names();
    std::string text;
    for (const auto& [buffer, slot, wanted, actual, similarity] : misses_)
        text += fmt::format("; ={}> {} wants {} and takes {}, with similarity {}",
                            simulation_.buffer_info(buffer).name(), lower_case(names.print(slot)),
                            names.print(wanted), names.print(actual), similarity);
    return text;
}

} // namespace cogspan
