#include "procedural/planning.hpp"

#include "support/ranges.hpp"
#include "support/text.hpp"

namespace cogspan {
namespace {

/// Whether a model can tell how often it is evaluated, even with our own generator.
bool has_effects(const Expression& expression) {
    return expression.kind == Expression::Kind::set_global ||
           expression.kind == Expression::Kind::host_call ||
           std::ranges::any_of(expression.arguments, has_effects);
}

bool is_query(const Pattern& pattern, Relation relation, Symbol answer) {
    return pattern.slot.constant == symbols::buffer && pattern.relation == relation &&
           pattern.value.constant == answer;
}

class Planner {
public:
    Planner(Production& production, const Definitions& definitions, const Names& names)
        : production_(production), definitions_(definitions), names_(names),
          reserved_(production.variables.size()), in_fixed_slot_(reserved_) {
        plan_.bound = reserved_;
        binds_early_ = definitions.parameters.draws_as_act_r() ||
                       std::ranges::any_of(production.left, [&](auto& clause) {
                           return clause.kind == Clause::Kind::bind &&
                                  has_effects(production.expressions[clause.expression]);
                       });
    }

    Plan run() {
        for (const Clause& clause : production_.left) list_conditions(clause);
        order_conditions();
        plan_.bound_on_left = plan_.bound;
        order_expressions();
        order_actions();
        plan_.sound &= plan_.bound_twice.empty();
        return std::move(plan_);
    }

private:
    using Step = Condition::Kind;
    using Kind = Clause::Kind;

    struct Waiting {
        Condition condition;
        const Clause* clause;
    };

    // Conditions

    void list_conditions(const Clause& clause) {
        const auto add = [&](Step step, const Pattern& pattern) {
            waiting_.push_back({{step, clause.buffer, clause.expression, pattern}, &clause});
        };
        if (clause.kind == Kind::eval) add(Step::eval, {});
        if (clause.kind == Kind::bind) add(Step::bind_result, {.value = reserve(*clause.operand)});
        if (clause.kind == Kind::match) {
            const std::optional<Operand> own = buffer_variable(clause.buffer);
            add(own ? Step::bind_buffer : Step::full, {.value = own ? reserve(*own) : Operand()});
            if (own) plan_.named_buffers.push_back(clause.buffer);
        }
        for (const Pattern& pattern : clause.patterns) {
            if (clause.kind == Kind::query) {
                // ACT-R first sorts productions by whether they want a buffer to be full, which makes these
                // two stricter than they look.
                const bool wants_full = is_query(pattern, Relation::unequal, symbols::empty);
                add(Step::query,
                    wants_full ? Pattern{pattern.slot, Relation::equal, {symbols::full}} : pattern);
                if (is_query(pattern, Relation::equal, symbols::failure))
                    add(Step::query, {pattern.slot, Relation::unequal, {symbols::full}});
                continue;
            }
            add(Step::test, pattern);
            if (pattern.slot.is_variable() || !pattern.value.is_variable()) continue;
            if (pattern.relation == Relation::equal) in_fixed_slot_[pattern.value.variable] = true;
            if (binds_early_ && pattern.relation != Relation::unequal)
                add(Step::test, {pattern.slot, Relation::unequal, {}});
        }
    }

    /// A buffer's own variable is bound only if something uses it, since its chunks then need names.
    std::optional<Operand> buffer_variable(BufferId buffer) const {
        const std::string name = upper_case("=" + definitions_.buffers[buffer].name());
        for (std::uint32_t i = 0; i < production_.variables.size(); ++i)
            if (names_.text(production_.variables[i]) == name) return Operand{production_.variables[i], i};
        return {};
    }

    /// Keeps slots from binding the variable: they test it instead.
    Operand reserve(const Operand& variable) {
        if (reserved_[variable.variable]) plan_.bound_twice.push_back(variable.variable);
        reserved_[variable.variable] = true;
        return variable;
    }

    bool is_bound(const Operand& operand) const {
        return !operand.is_variable() || plan_.bound[operand.variable];
    }

    bool binds(const Condition& condition) const {
        const auto& [slot, relation, value] = condition.pattern;
        if (condition.kind != Step::test)
            return condition.kind == Step::bind_buffer || condition.kind == Step::bind_result;
        return relation == Relation::equal && !is_bound(value) && !reserved_[value.variable] &&
               !(slot.is_variable() && in_fixed_slot_[value.variable]);
    }

    bool can_evaluate(const Clause& clause) const {
        return std::ranges::all_of(clause.lisp,
                                   [&](const Fragment& each) { return is_bound(each.variable); });
    }

    bool is_ready(const Waiting& waiting) const {
        const Condition& condition = waiting.condition;
        if (waiting.clause->has_expression()) return can_evaluate(*waiting.clause);
        return is_bound(condition.pattern.slot) && (binds(condition) || is_bound(condition.pattern.value));
    }

    /// Expressions wait for all else that can go first, since they may assume that the other tests have
    /// passed. But ACT-R runs a !bind! before it compares variables or excludes values, and that shows if it
    /// has effects.
    int turn_of(const Condition& condition) const {
        if (!binds_early_) return condition.kind >= Step::eval ? 1 : 0;
        if (condition.kind >= Step::eval) return condition.kind == Step::bind_result ? 1 : 3;
        const auto& [slot, relation, value] = condition.pattern;
        const bool excludes = condition.kind == Step::test && relation == Relation::unequal && value.constant;
        return !binds(condition) && (slot.is_variable() || value.is_variable() || excludes) ? 2 : 0;
    }

    void order_conditions() {
        constexpr int never = 4;
        const auto turn = [&](const Waiting& each) {
            return is_ready(each) ? turn_of(each.condition) : never;
        };
        while (!waiting_.empty()) {
            auto next = std::ranges::find(waiting_, 0, turn);
            if (next == waiting_.end()) next = std::ranges::min_element(waiting_, {}, turn);
            if (turn(*next) == never) break;
            Condition& condition = production_.conditions.emplace_back(next->condition);
            waiting_.erase(next);
            if (!binds(condition)) continue;
            plan_.bound[condition.pattern.value.variable] = true;
            if (condition.kind == Step::test) condition.kind = Step::bind;
        }
        plan_.sound = waiting_.empty();
    }

    // Actions

    /// In written order, except that a !bind! goes before the first that needs it.
    void order_expressions() {
        taken_.resize(production_.right.size());
        for (std::size_t i = 0; i < taken_.size(); ++i)
            if (production_.right[i].has_expression()) take_expression(i);
    }

    void take_expression(std::size_t index) {
        if (taken_[index]) return;
        taken_[index] = true;
        const Clause& clause = production_.right[index];
        const auto is_needed = [&](const Clause& other) {
            return other.kind == Kind::bind && !is_bound(*other.operand) &&
                   contains(clause.lisp, other.operand->variable,
                            [](auto& each) { return each.variable.variable; });
        };
        for (std::size_t i = 0; i < taken_.size() && !can_evaluate(clause); ++i)
            if (is_needed(production_.right[i])) take_expression(i);
        plan_.sound &= can_evaluate(clause);
        if (!can_evaluate(clause)) return;
        if (clause.operand && is_bound(*clause.operand))
            plan_.bound_twice.push_back(clause.operand->variable);
        if (clause.operand) plan_.bound[clause.operand->variable] = true;
        production_.actions.push_back(clause);
    }

    bool is_harvested(const Clause& condition) const {
        const bool takes_result = condition.kind == Kind::match ||
                                  std::ranges::any_of(condition.patterns, [](const Pattern& query) {
                                      return is_query(query, Relation::equal, symbols::failure);
                                  });
        return takes_result && definitions_.buffers[condition.buffer].harvested &&
               std::ranges::none_of(production_.right, [&](const Clause& action) {
                   return action.has_buffer() && action.buffer == condition.buffer;
               });
    }

    void order_actions() {
        std::vector<Clause> scheduled;
        std::vector<BufferId> cleared;
        for (const Clause& action : production_.right) {
            if (action.has_expression()) continue;
            for (const auto& patterns : {action.patterns, action.parameters})
                for (const Pattern& each : patterns)
                    plan_.sound &= is_bound(each.slot) && is_bound(each.value);
            plan_.sound &= is_bound(action.operand.value_or(Operand()));
            // A bare =buffer> only keeps the chunk from being harvested.
            if (action.kind == Kind::clear)
                cleared.push_back(action.buffer);
            else if (action.kind != Kind::modify || action.operand || !action.patterns.empty())
                scheduled.push_back(action);
        }
        for (const Clause& condition : production_.left)
            if (is_harvested(condition)) cleared.push_back(condition.buffer);
        for (const Clause& action : production_.right)
            if (action.kind == Kind::request) cleared.push_back(action.buffer);
        for (std::size_t i = 0; i < cleared.size(); ++i)
            if (index_of(cleared, cleared[i]) == i) scheduled.push_back({.buffer = cleared[i]});

        // In ACT-R an indirect request is scheduled later than the others, and so is sent after them.
        std::ranges::stable_sort(scheduled, {}, [](const Clause& action) {
            return std::pair(action.kind, action.kind == Kind::request && action.operand);
        });
        append(production_.actions, scheduled);
    }

    Production& production_;
    const Definitions& definitions_;
    const Names& names_;
    Plan plan_;
    bool binds_early_ = false;
    std::vector<Waiting> waiting_;
    std::vector<bool> reserved_, in_fixed_slot_; ///< by variable
    std::vector<bool> taken_;                    ///< by action
};

} // namespace

void add_implicit_queries(Production& production, const Definitions& definitions) {
    using Kind = Clause::Kind;
    for (const Clause& action : production.right) {
        const auto queries = [&](const Clause& condition) {
            return condition.kind == Kind::query && condition.buffer == action.buffer;
        };
        if ((action.kind == Kind::request || action.kind == Kind::modification_request) &&
            definitions.buffers[action.buffer].implicitly_queried &&
            std::ranges::none_of(production.left, queries))
            production.left.push_back({.kind = Kind::query,
                                       .buffer = action.buffer,
                                       .patterns = {{{symbols::state}, Relation::equal, {symbols::free}}}});
    }
}

Plan plan_production(Production& production, const Definitions& definitions, const Names& names) {
    return Planner(production, definitions, names).run();
}

} // namespace cogspan
