#include "procedural/matching.hpp"

#include "kernel/simulation.hpp"
#include "procedural/near_matches.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

bool passes(const Condition& condition, const Production& production, Bindings bindings,
            Simulation& simulation) {
    const Pattern& pattern = condition.pattern;
    const Buffer& buffer = simulation.buffer(condition.buffer);
    const auto bind = [&](Value value) {
        return static_cast<bool>(bindings[pattern.value.variable] = value);
    };
    const auto held = [&] {
        const Value slot = value_of(pattern.slot, bindings);
        return slot.is_symbol() ? buffer.chunk[slot.symbol()] : Value();
    };
    switch (condition.kind) {
    case Condition::Kind::full: return buffer.full();
    case Condition::Kind::bind_buffer: return bind(buffer.name);
    case Condition::Kind::test: return holds(held(), pattern.relation, value_of(pattern.value, bindings));
    case Condition::Kind::bind: return bind(held());
    case Condition::Kind::query:
        return simulation.query(condition.buffer, pattern.slot.constant.symbol(),
                                value_of(pattern.value, bindings)) == (pattern.relation == Relation::equal);
    case Condition::Kind::eval:
        return static_cast<bool>(
            evaluate(production.expressions[condition.expression], bindings, simulation));
    case Condition::Kind::bind_result:
        return bind(evaluate(production.expressions[condition.expression], bindings, simulation));
    }
    return false;
}

/// The answers that a failed query would have accepted, such as "busy" for `state free`.
std::string true_answers(const Simulation& simulation, BufferId buffer, Symbol query) {
    using namespace symbols;
    const std::vector<Symbol> usual = query == state ? std::vector{symbols::free, busy, error}
                                      : query == symbols::buffer
                                          ? std::vector{empty, full, failure, requested, unrequested}
                                          : std::vector{symbols::free, busy, t, nil};
    std::string answers;
    for (const Symbol answer : usual)
        if (simulation.query(buffer, query, answer) &&
            (answers.empty() || query == state || query == symbols::buffer))
            answers += (answers.empty() ? "" : " and ") + lower_case(simulation.names().text(answer));
    return answers.empty() ? "otherwise" : answers;
}

} // namespace

const Condition* first_failure(std::span<const Condition> conditions, const Production& production,
                               Bindings bindings, Simulation& simulation, NearMatches* near) {
    for (const Condition& condition : conditions)
        if (!passes(condition, production, bindings, simulation) &&
            (near == nullptr || !near->admit(condition, bindings)))
            return &condition;
    return nullptr;
}

std::string describe_failure(const Production& production, const Condition& failed, Bindings bindings,
                             const Simulation& simulation) {
    const Names& names = simulation.names();
    const Pattern& pattern = failed.pattern;
    const std::string& buffer = simulation.buffer_info(failed.buffer).name();
    if (failed.kind == Condition::Kind::full || failed.kind == Condition::Kind::bind_buffer)
        return fmt::format("={}> wants a chunk, but the buffer {}", buffer,
                           simulation.buffer(failed.buffer).failure ? "holds a failure" : "is empty");
    if (failed.kind == Condition::Kind::eval || failed.kind == Condition::Kind::bind_result)
        return fmt::format(
            "{} on line {} wants a true result, but it is NIL",
            failed.kind == Condition::Kind::eval ? "!eval!" : "!bind!",
            locate(simulation.model().source, production.expressions[failed.expression].offset, "").line);

    const Value slot = value_of(pattern.slot, bindings);
    const std::string slot_text = lower_case(names.print(slot));
    if (const std::string_view text = slot.is_symbol() ? names.text(slot.symbol()) : "";
        text.starts_with("ISA "))
        return fmt::format("={}> wants a chunk of the type {}, but it is of another", buffer,
                           lower_case(text.substr(4)));
    if (failed.kind == Condition::Kind::bind)
        return fmt::format("={}> {} wants a value for {}, but the slot is empty", buffer, slot_text,
                           lower_case(names.print(pattern.value.constant)));

    std::string wanted = names.print(value_of(pattern.value, bindings));
    if (failed.kind == Condition::Kind::query) wanted = lower_case(wanted);
    if (pattern.value.is_variable())
        wanted += fmt::format(" ({})", lower_case(names.print(pattern.value.constant)));
    wanted.insert(0,
                  pattern.relation == Relation::unequal ? "anything but " : modifier_text(pattern.relation));
    if (failed.kind == Condition::Kind::query)
        return fmt::format("?{}> {} wants {}, but it is {}", buffer, slot_text, wanted,
                           true_answers(simulation, failed.buffer, slot.symbol()));
    const Value actual = slot.is_symbol() ? simulation.buffer(failed.buffer).chunk[slot.symbol()] : Value();
    return fmt::format("={}> {} wants {}, but {}", buffer, slot_text, wanted,
                       actual ? "it is " + names.print(actual) : "the slot is empty");
}

} // namespace cogspan
