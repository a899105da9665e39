#include "compilation/lowering.hpp"

#include "declarative/declarative.hpp"
#include "kernel/simulation.hpp"
#include "procedural/planning.hpp"
#include "support/ranges.hpp"

namespace cogspan {
namespace {

bool is_well_formed(const RulePart& part, bool on_left, const Rule& rule, const Model& model) {
    using Kind = RulePart::Kind;
    const bool is_condition = part.kind >= Kind::match;
    if (on_left ? !is_condition && part.kind > Kind::bind : is_condition) return false;
    if ((part.kind == Kind::modify || part.kind == Kind::modification_request) &&
        find_part(rule.left, Kind::match, part.buffer) == nullptr)
        return false;
    if (part.kind == Kind::bind) return part.operand && part.operand->is_variable();
    if (part.operand)
        return part.has_buffer() && !on_left &&
               (part.operand->is_variable() || model.names_chunk(part.operand->value));

    // In a condition, a variable that names a slot must itself come from a slot with a constant name.
    const auto can_name_slot = [&](const Term& slot) {
        return std::ranges::any_of(rule.left, [&](const RulePart& test) {
            return test.kind == Kind::match && (buffer_variable(model, test.buffer) == slot.variable ||
                                                std::ranges::any_of(test.specs, [&](const SlotSpec& spec) {
                                                    return !spec.slot.is_variable() && spec.value == slot;
                                                }));
        });
    };
    return std::ranges::all_of(part.specs, [&](const SlotSpec& spec) {
        if (!spec.slot.is_variable()) return spec.slot.value.is_name();
        return !on_left || (part.kind == Kind::match && can_name_slot(spec.slot));
    });
}

class Lowering {
public:
    explicit Lowering(Simulation& simulation)
        : simulation_(simulation), memory_(simulation.module<Declarative>().memory()) {}

    std::optional<Production> run(const Rule& rule) {
        for (const RulePart& part : rule.left) production_.left.push_back(clause(part));
        append(production_.left, lookups_);
        for (const RulePart& part : rule.right) production_.right.push_back(clause(part));
        if (!plan_production(production_, simulation_.definitions(), simulation_.names()).sound) return {};
        return std::move(production_);
    }

private:
    Operand variable(Symbol name) {
        const std::uint32_t index = index_of(production_.variables, name);
        if (index == production_.variables.size()) production_.variables.push_back(name);
        return {name, index};
    }

    Operand operand(const Term& term) {
        return term.is_variable() ? variable(simulation_.names().symbol(term.variable))
                                  : Operand{simulation_.true_name(term.value)};
    }

    /// A chunk that is still in its buffer may yet merge, and take another name. So a test looks that up.
    Operand tested(const Term& term) {
        const Operand value = operand(term);
        const Value name = value.constant;
        if (value.is_variable() || !name.is_name() || name.id() < simulation_.model().names.symbol_count() ||
            memory_.find(name))
            return value;
        if (!contains(production_.variables, name.symbol()))
            lookups_.push_back({.kind = Clause::Kind::bind,
                                .operand = variable(name.symbol()),
                                .expression = add({.operand = value})});
        return variable(name.symbol());
    }

    std::uint32_t add(Expression expression) {
        production_.expressions.push_back(std::move(expression));
        return production_.expressions.size() - 1;
    }

    Clause clause(const RulePart& part) {
        Clause made{.kind = part.kind, .safe = true, .buffer = part.buffer};
        for (const SlotSpec& spec : part.specs)
            (spec.parameter ? made.parameters : made.patterns)
                .push_back({operand(spec.slot), spec.relation,
                            part.kind == Clause::Kind::match ? tested(spec.value) : operand(spec.value)});
        if (part.operand) made.operand = operand(*part.operand);
        if (part.written == nullptr) return made;

        std::map<std::uint32_t, Operand> operands; // by their variables in the written production
        made.lisp = part.written->lisp;
        for (std::size_t i = 0; i < part.arguments.size(); ++i) {
            const Operand replacement = operand(part.arguments[i]);
            operands[std::exchange(made.lisp[i].variable, replacement).variable] = replacement;
        }
        Expression expression = part.home->expressions[part.written->expression];
        substitute(expression, operands);
        // A string that now stands first in an !output! is its format, as it would be if it were written
        // there.
        if (part.kind == Clause::Kind::output && made.lisp.front().text == "(" &&
            made.lisp.front().variable.constant.is_string())
            expression.arguments.erase(expression.arguments.begin());
        made.expression = add(std::move(expression));
        return made;
    }

    /// Any other variable is one of let's, and gets a place of its own.
    void substitute(Expression& expression, std::map<std::uint32_t, Operand>& operands) {
        const auto replacement = [&](std::uint32_t variable) {
            const auto [entry, is_local] = operands.try_emplace(
                variable, Operand{{}, static_cast<std::uint32_t>(production_.variables.size())});
            if (is_local) production_.variables.push_back(symbols::nil);
            return entry->second;
        };
        if (expression.operand.is_variable()) expression.operand = replacement(expression.operand.variable);
        if (expression.kind == Expression::Kind::set_local)
            expression.index = replacement(expression.index).variable;
        for (Expression& argument : expression.arguments) substitute(argument, operands);
    }

    Simulation& simulation_;
    const Memory& memory_;
    Production production_;
    std::vector<Clause> lookups_;
};

} // namespace

std::optional<Production> make_production(const Rule& rule, Simulation& simulation) {
    for (const std::vector<RulePart>* side : {&rule.left, &rule.right})
        for (const RulePart& part : *side)
            if (!is_well_formed(part, side == &rule.left, rule, simulation.model())) return {};
    return Lowering(simulation).run(rule);
}

} // namespace cogspan
