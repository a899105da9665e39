#include "compilation/rule.hpp"

#include "kernel/archive.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

/// In the order of Clause::Kind.
constexpr std::string_view signs[] = {"EVAL", "BIND", "OUTPUT", "=", "@", "*", "+", "-", "STOP", "=", "?"};

Term term_of(const Operand& operand, const Names& names) {
    if (!operand.is_variable()) return {operand.constant};
    return {.variable = std::string(names.text(operand.constant.symbol()))};
}

RulePart part_of(const Clause& clause, const Production& home, const Names& names) {
    RulePart part{.kind = clause.kind, .buffer = clause.buffer};
    for (const bool parameter : {false, true})
        for (const auto& [slot, relation, value] : parameter ? clause.parameters : clause.patterns)
            part.specs.push_back({term_of(slot, names), relation, term_of(value, names), parameter});
    if (clause.operand) part.operand = term_of(*clause.operand, names);
    if (!clause.has_expression()) return part;
    part.home = &home;
    part.written = &clause;
    for (const Fragment& fragment : clause.lisp)
        if (fragment.variable.is_variable()) part.arguments.push_back(term_of(fragment.variable, names));
    return part;
}

/// Names come before strings, and strings before numbers.
bool value_precedes(const Term& a, const Term& b, const Names& names) {
    const auto rank = [](const Term& term) {
        return term.value.is_number() ? 2 : term.value.is_string() ? 1 : 0;
    };
    const auto text = [&](const Term& term) {
        return term.is_variable() ? term.variable : names.display(term.value);
    };
    if (rank(a) != rank(b)) return rank(a) < rank(b);
    return rank(a) == 2 ? a.value.number() < b.value.number() : text(a) < text(b);
}

void sort_specs(std::vector<SlotSpec>& specs, const Names& names) {
    const auto order = [&](const SlotSpec& spec) {
        const std::string_view slot =
            spec.slot.is_variable() ? spec.slot.variable : names.text(spec.slot.value.symbol());
        return std::pair(spec.relation, slot.substr(spec.parameter ? 1 : 0));
    };
    const auto precedes = [&](const SlotSpec& a, const SlotSpec& b) {
        const auto comparison = order(a) <=> order(b);
        return comparison != 0 ? comparison < 0 : value_precedes(a.value, b.value, names);
    };
    if (!std::ranges::is_sorted(specs, precedes)) std::ranges::stable_sort(specs, precedes);
}

std::string specs_text(const RulePart& part, const Names& names, std::string_view before_each) {
    std::string text;
    for (const SlotSpec& spec : part.specs)
        text += fmt::format("{}{}{} {}", before_each, modifier_text(spec.relation), spec.slot.text(names),
                            spec.value.text(names));
    return text;
}

std::string part_text(const RulePart& part, const Model& model, const Names& names) {
    std::string rest = part.operand ? ' ' + part.operand->text(names) : "";
    if (part.written != nullptr) rest += ' ' + part.lisp(names);
    return fmt::format("   {}{}{}\n", part.marker(model), rest, specs_text(part, names, "\n      "));
}

/// Lisp is saved as where it is written: a production, and a place among its conditions and then its actions.
struct SavedPart {
    RulePart part;
    Symbol home = symbols::nil;
    std::size_t place = 0;

    void serialize(Archive& archive) {
        archive.choice("kind", part.kind, RulePart::Kind::query);
        archive.buffer("buffer", part.buffer);
        archive("slots", part.specs);
        archive("operand", part.operand);
        if (part.kind > RulePart::Kind::output) return;
        auto number = static_cast<std::uint32_t>(place);
        archive("home", home);
        archive("place", number);
        archive("arguments", part.arguments);
        place = number;
    }
};

SavedPart saved_part(const RulePart& part) {
    if (part.home == nullptr) return {part};
    const auto address = [](const Clause& clause) { return &clause; };
    const std::size_t on_left = index_of(part.home->left, part.written, address);
    return {part, part.home->name,
            on_left < part.home->left.size() ? on_left
                                             : on_left + index_of(part.home->right, part.written, address)};
}

RulePart loaded_part(const SavedPart& saved, Archive& archive, const Model& model) {
    RulePart part = saved.part;
    archive.require(std::ranges::all_of(part.specs,
                                        [&](const SlotSpec& spec) {
                                            return spec.slot.is_variable() || spec.slot.value.is_name();
                                        }),
                    "a slot has no name");
    if (part.kind > RulePart::Kind::output) return part;
    const auto home = std::ranges::find(model.productions, saved.home, &Production::name);
    archive.require(home != model.productions.end() && saved.place < home->left.size() + home->right.size(),
                    "a learned production has Lisp that the model lacks");
    part.home = &*home;
    part.written = saved.place < home->left.size() ? &home->left[saved.place]
                                                   : &home->right[saved.place - home->left.size()];
    archive.require(part.written->kind == part.kind && part.written->lisp.size() == part.arguments.size() + 1,
                    "a learned production's Lisp is not the model's");
    return part;
}

} // namespace

void Term::serialize(Archive& archive) {
    archive("value", value);
    archive("variable", variable);
    archive.require(variable.empty() || (variable.starts_with('=') && !value), "a variable is misspelt");
}

void SlotSpec::serialize(Archive& archive) {
    archive("slot", slot);
    archive.choice("relation", relation, Relation::greater_equal);
    archive("value", value);
    archive("parameter", parameter);
}

std::string RulePart::marker(const Model& model) const {
    const std::string_view sign = signs[static_cast<std::size_t>(kind)];
    if (has_buffer()) return upper_case(std::string(sign) + model.buffers[buffer].name() + '>');
    return fmt::format("!{}{}!", written != nullptr && written->safe ? "SAFE-" : "", sign);
}

std::string RulePart::lisp(const Names& names) const {
    std::string text;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const Term& term = arguments[i];
        const bool quoted = written->lisp[i].evaluated && !term.is_variable() && !term.value.is_string();
        text += written->lisp[i].text + (quoted ? "(QUOTE " + term.text(names) + ')' : term.text(names));
    }
    return text + written->lisp.back().text;
}

bool RulePart::mentions(const std::string& variable) const {
    return contains(arguments, variable, &Term::variable) || (operand && operand->variable == variable) ||
           std::ranges::any_of(specs, [&](const SlotSpec& spec) {
               return spec.slot.variable == variable || spec.value.variable == variable;
           });
}

const RulePart* find_part(std::span<const RulePart> side, RulePart::Kind kind, BufferId buffer) {
    for (const RulePart& part : side)
        if (part.kind == kind && part.buffer == buffer) return &part;
    return nullptr;
}

std::string buffer_variable(const Model& model, BufferId buffer) {
    return upper_case('=' + model.buffers[buffer].name());
}

Rule Rule::of(const Production& production, const Names& names) {
    const auto convert = [&](const Clause& clause) { return part_of(clause, production, names); };
    return {collect(production.left, convert), collect(production.right, convert)};
}

void Rule::sort(const Model& model, const Names& names) {
    // By the sign and then the word of their markers.
    const auto order = [&](const RulePart& part) {
        const std::string_view sign = signs[static_cast<std::size_t>(part.kind)];
        if (part.has_buffer())
            return std::tuple(std::string_view("=?+*-@").find(sign) + 1,
                              std::string_view(model.buffers[part.buffer].name()), std::string_view());
        return std::tuple(std::size_t{0}, part.written != nullptr && part.written->safe ? "SAFE-" : sign,
                          sign);
    };
    for (std::vector<RulePart>* side : {&left, &right}) {
        for (RulePart& part : *side) sort_specs(part.specs, names);
        if (!std::ranges::is_sorted(*side, {}, order)) std::ranges::stable_sort(*side, {}, order);
        // Of two like actions on one buffer, only the first is composed.
        for (std::size_t i = side->size(); i-- > 1;) {
            RulePart &a = (*side)[i - 1], &b = (*side)[i];
            if (a.has_buffer() && a.kind == b.kind && a.buffer == b.buffer &&
                a.specs.size() == b.specs.size() && specs_text(b, names, " ") < specs_text(a, names, " "))
                std::swap(a, b);
        }
    }
}

void Rule::replace(const std::string& variable, const Term& by) {
    for (std::vector<RulePart>* side : {&left, &right})
        for (RulePart& part : *side)
            part.for_each_term([&](Term& term) {
                if (term.variable == variable) term = by;
            });
}

void Rule::rename(const std::map<std::string, std::string>& new_names) {
    const auto change = [&](Term& term) {
        if (const auto found = new_names.find(term.variable); found != new_names.end())
            term.variable = found->second;
    };
    for (std::vector<RulePart>* side : {&left, &right}) {
        for (RulePart& part : *side) {
            part.for_each_term(change);
            if (part.kind == RulePart::Kind::bind) change(*part.operand);
        }
    }
}

std::string Rule::text(const Model& model, const Names& names) const {
    std::string text;
    for (const RulePart& part : left) text += part_text(part, model, names);
    text += " ==>\n";
    for (const RulePart& part : right) text += part_text(part, model, names);
    return text;
}

void Rule::serialize(Archive& archive, const Model& model) {
    for (const auto& [key, side] : {std::pair("conditions", &left), std::pair("actions", &right)}) {
        std::vector<SavedPart> saved = collect(*side, saved_part);
        archive(key, saved);
        if (archive.loading())
            *side = collect(saved, [&](const SavedPart& each) { return loaded_part(each, archive, model); });
    }
}

} // namespace cogspan
