#include "procedural/matching.hpp"

#include "kernel/simulation.hpp"
#include "procedural/near_matches.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

[[gnu::always_inline]] inline bool passes(const Condition& condition, const Production& production,
                                          Bindings bindings, Simulation& simulation) {
    const Pattern& pattern = condition.pattern;
    const Buffer& buffer = simulation.buffer(condition.buffer);
    const auto bind = [&](Value value) {
        return static_cast<bool>(bindings[pattern.value.variable] = value);
    };
    if (condition.kind == Condition::Kind::test || condition.kind == Condition::Kind::bind) {
        const Value slot = value_of(pattern.slot, bindings);
        const Value held = slot.is_symbol() ? buffer.chunk[slot.symbol()] : Value();
        return condition.kind == Condition::Kind::bind
                   ? bind(held)
                   : holds(held, pattern.relation, value_of(pattern.value, bindings));
    }
    switch (condition.kind) {
    case Condition::Kind::full: return buffer.full();
    case Condition::Kind::bind_buffer: return bind(buffer.name);
    case Condition::Kind::query:
        return simulation.query(condition.buffer, pattern.slot.constant.symbol(),
                                value_of(pattern.value, bindings)) == (pattern.relation == Relation::equal);
    case Condition::Kind::eval:
        return static_cast<bool>(
            evaluate(production.expressions[condition.expression], bindings, simulation));
    case Condition::Kind::bind_result:
        return bind(evaluate(production.expressions[condition.expression], bindings, simulation));
    default: return false;
    }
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

bool wants_chunk(const Condition& condition) {
    return condition.kind == Condition::Kind::full || condition.kind == Condition::Kind::bind_buffer;
}

bool has_expression(const Condition& condition) {
    return condition.kind == Condition::Kind::eval || condition.kind == Condition::Kind::bind_result;
}

/// The type, if the slot is a ChunkType::mark.
std::optional<std::string_view> marked_type(Value slot, const Names& names) {
    const std::string_view text = slot.is_symbol() ? names.text(slot.symbol()) : "";
    return text.starts_with("ISA ") ? std::optional(text.substr(4)) : std::nullopt;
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

const Condition* first_plain_failure(const Production& production, Bindings bindings, Simulation& simulation,
                                     bool partial) {
    bool all_bound = true;
    for (const Condition& condition : production.conditions) {
        const Pattern& pattern = condition.pattern;
        const bool may_be_near =
            partial && condition.kind == Condition::Kind::test && pattern.relation == Relation::equal;
        const bool is_unbound = !all_bound && (pattern.slot.is_variable() || pattern.value.is_variable());
        if (condition.kind == Condition::Kind::bind_result) all_bound = false;
        if (has_expression(condition) || may_be_near || is_unbound) continue;
        if (!passes(condition, production, bindings, simulation)) return &condition;
    }
    return nullptr;
}

std::string describe_wanted(const Production& production, const Condition& failed, Bindings bindings,
                            const Simulation& simulation) {
    const Names& names = simulation.names();
    const Pattern& pattern = failed.pattern;
    const std::string& buffer = simulation.buffer_info(failed.buffer).name();
    if (wants_chunk(failed)) return fmt::format("={}> wants a chunk", buffer);
    if (has_expression(failed))
        return fmt::format(
            "{} on line {} wants a true result", failed.kind == Condition::Kind::eval ? "!eval!" : "!bind!",
            locate(simulation.model().source, production.expressions[failed.expression].offset, "").line);

    const Value slot = value_of(pattern.slot, bindings);
    const std::string slot_text = lower_case(names.print(slot));
    if (const auto type = marked_type(slot, names))
        return fmt::format("={}> wants a chunk of the type {}", buffer, lower_case(*type));
    if (failed.kind == Condition::Kind::bind)
        return fmt::format("={}> {} wants a value for {}", buffer, slot_text,
                           lower_case(names.print(pattern.value.constant)));

    const bool is_query = failed.kind == Condition::Kind::query;
    std::string wanted = names.print(value_of(pattern.value, bindings));
    if (is_query) wanted = lower_case(wanted);
    if (pattern.value.is_variable())
        wanted += fmt::format(" ({})", lower_case(names.print(pattern.value.constant)));
    wanted.insert(0,
                  pattern.relation == Relation::unequal ? "anything but " : modifier_text(pattern.relation));
    return fmt::format("{}{}> {} wants {}", is_query ? '?' : '=', buffer, slot_text, wanted);
}

std::string describe_found(const Condition& failed, Bindings bindings, const Simulation& simulation) {
    const Buffer& buffer = simulation.buffer(failed.buffer);
    if (wants_chunk(failed)) return buffer.failure ? "the buffer holds a failure" : "the buffer is empty";
    if (has_expression(failed)) return "it is NIL";
    const Value slot = value_of(failed.pattern.slot, bindings);
    if (marked_type(slot, simulation.names())) return "it is of another";
    if (failed.kind == Condition::Kind::query)
        return "it is " + true_answers(simulation, failed.buffer, slot.symbol());
    const Value actual = slot.is_symbol() ? buffer.chunk[slot.symbol()] : Value();
    return actual ? "it is " + simulation.names().print(actual) : "the slot is empty";
}

} // namespace cogspan
