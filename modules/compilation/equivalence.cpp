#include "compilation/rule.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

/// Names each variable after the first slot that binds it.
void name_by_slot(Rule& rule, const Model& model, const Names& names) {
    std::map<std::string, std::string> new_names;
    for (const RulePart& part : rule.left) {
        const std::string own = part.kind == RulePart::Kind::match  ? buffer_variable(model, part.buffer)
                                : part.kind == RulePart::Kind::bind ? part.operand->variable
                                                                    : "";
        if (!own.empty()) new_names[own] = own;
    }
    for (const RulePart& part : rule.left)
        for (const SlotSpec& spec : part.specs)
            if (part.kind == RulePart::Kind::match && spec.relation == Relation::equal &&
                spec.value.is_variable())
                new_names.try_emplace(spec.value.variable,
                                      fmt::format("={} {}", part.buffer, spec.slot.text(names)));
    rule.rename(new_names);
}

/// Numbers the variables that one side's Lisp binds, and puts that Lisp in order.
void name_by_lisp(Rule& rule, std::vector<RulePart>& side, std::string_view stem, const Names& names) {
    const auto sort_lisp = [&] {
        std::ranges::stable_sort(side, {}, [&](const RulePart& part) {
            return part.written != nullptr ? std::pair(part.kind != RulePart::Kind::bind, part.lisp(names))
                                           : std::pair(false, std::string());
        });
    };
    if (std::ranges::all_of(side, &RulePart::has_buffer)) return;
    sort_lisp();
    std::map<std::string, std::string> new_names;
    for (const RulePart& part : side)
        if (part.kind == RulePart::Kind::bind)
            new_names.emplace(part.operand->variable, fmt::format("={} {}", stem, new_names.size()));
    rule.rename(new_names);
    sort_lisp();
}

} // namespace

std::string equivalence_key(Rule rule, const Model& model, const Names& names) {
    name_by_slot(rule, model, names);
    name_by_lisp(rule, rule.left, "left", names);
    name_by_lisp(rule, rule.right, "right", names);

    for (std::vector<RulePart>* side : {&rule.left, &rule.right})
        for (RulePart& part : *side)
            for (Term& term : part.arguments) // 2 equals 2.0 in Lisp too
                if (term.value.is_number() &&
                    term.value == Value::real(static_cast<float>(term.value.number())))
                    term.value = Value::real(static_cast<float>(term.value.number()));

    std::string key;
    const auto add = [&](const Term& term) {
        key += term.is_variable() ? term.variable : std::to_string(term.value.key());
        key += '|';
    };
    for (const std::vector<RulePart>* side : {&rule.left, &rule.right}) {
        for (const RulePart& part : *side) {
            key += part.marker(model);
            if (part.operand) add(*part.operand);
            if (part.written != nullptr) key += upper_case(part.lisp(names));
            for (const SlotSpec& spec : part.specs) {
                key += modifier_text(spec.relation);
                add(spec.slot);
                add(spec.value);
            }
        }
        key += '\n';
    }
    return key;
}

} // namespace cogspan
