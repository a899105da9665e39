#include "language/statements.hpp"
#include "support/ranges.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

class ConditionCompiler {
public:
    explicit ConditionCompiler(Draft& draft) : draft_(draft), compiler_(draft.compiler) {}

    void read(const Statement& statement) {
        if (statement.sign == '=') return read_match(statement);
        if (statement.sign == '?') return read_queries(statement);
        if (statement.sign == '!' && (statement.word == "eval" || statement.word == "bind"))
            return read_evaluation(statement);
        compiler_.error(statement.marker, fmt::format("{} is an action, so it belongs after ==>",
                                                      compiler_.word(statement.marker)));
    }

    /// A request with no query of its buffer waits for the module to be free.
    void add_implicit_queries(std::span<const Statement> actions) {
        if (compiler_.parameters().number(":act-r-version") == 6) return;
        const std::vector<std::string> exempt = compiler_.parameters().words(":do-not-query");
        for (const Statement& action : actions)
            if ((action.sign == '+' || action.sign == '*') &&
                compiler_.model.buffers[action.buffer].declaration->implicitly_queried &&
                !contains(exempt, action.word) && queried_.insert(action.buffer).second)
                waiting_.push_back(
                    {Kind::query, action.buffer, 0, {{symbols::state}, Relation::equal, {symbols::free}}});
    }

    /// A buffer's own variable is bound only if something uses it, since its chunks then need names.
    void bind_buffer_variables(std::span<const Statement> conditions, std::span<const Statement> actions) {
        for (Condition& condition : waiting_) {
            if (condition.kind != Kind::full) continue;
            const Symbol name =
                compiler_.names().symbol("=" + compiler_.model.buffers[condition.buffer].name());
            const Form* use = find_use(name, conditions);
            if (use == nullptr) use = find_use(name, actions);
            if (use == nullptr) continue;
            condition.kind = Kind::bind_buffer;
            condition.pattern.value = draft_.scope.variable(*use);
            reserve(condition.pattern.value);
            compiler_.named_buffers.insert(condition.buffer);
        }
    }

    /// Takes conditions in written order as they become ready. Expressions wait for all else that can go
    /// first, since they may have effects, or assume that the other tests have passed.
    void order() {
        const auto take_first = [&](bool expression) {
            const auto next = std::ranges::find_if(waiting_, [&](const Condition& condition) {
                return (condition.kind >= Kind::eval) == expression && is_ready(condition);
            });
            if (next == waiting_.end()) return false;
            take(*next);
            waiting_.erase(next);
            return true;
        };
        while (take_first(false) || take_first(true)) {
        }
        draft_.report_unbound();
    }

private:
    using Kind = Condition::Kind;

    static const Form* find_use(Symbol name, Forms forms) {
        for (const Form& form : forms)
            if (const Form* found = form.atom == name ? &form : find_use(name, form.items())) return found;
        return nullptr;
    }
    static const Form* find_use(Symbol name, std::span<const Statement> statements) {
        for (const Statement& statement : statements)
            if (const Form* found = find_use(name, statement.items)) return found;
        return nullptr;
    }

    void read_match(const Statement& statement) {
        if (!matched_.insert(statement.buffer).second)
            compiler_.error(statement.marker,
                            fmt::format("={}> appears twice; join the two conditions", statement.word));
        else
            waiting_.push_back({Kind::full, statement.buffer});
        const Patterns patterns = read_patterns(statement.items, {SlotUse::tested}, &draft_.scope, compiler_);
        draft_.conditions_whole &= patterns.whole;
        for (const Pattern& pattern : patterns.slots)
            waiting_.push_back({Kind::test, statement.buffer, 0, pattern});
    }

    void read_queries(const Statement& statement) {
        queried_.insert(statement.buffer);
        for (Forms items = statement.items; !items.empty();) {
            const auto relation = read_modifier(items[0], compiler_);
            if (relation > Relation::unequal)
                return compiler_.error(items[0], "a query can only be negated, with -");
            if (items.size() < (relation ? 3U : 2U))
                return compiler_.error(items.back(), fmt::format("the query '{}' has no value after it",
                                                                 compiler_.word(items.back())));
            if (relation) items = items.subspan(1);
            const Operand value =
                compiler_.is_variable(items[1]) ? draft_.scope.variable(items[1]) : Operand{items[1].atom};
            if (check_query(statement, items[0], items[1]))
                waiting_.push_back({Kind::query,
                                    statement.buffer,
                                    0,
                                    {{items[0].atom}, relation.value_or(Relation::equal), value}});
            items = items.subspan(2);
        }
    }

    bool check_query(const Statement& statement, const Form& name, const Form& value) {
        std::vector<QueryDeclaration> queries = {
            {"state", {"free", "busy", "error"}},
            {"buffer", {"empty", "full", "failure", "requested", "unrequested"}},
            {"error", {"t", "nil"}}};
        const auto& own = compiler_.model.buffers[statement.buffer].declaration->queries;
        append(queries, own);
        const auto refuse = [&](const Form& given, const std::string& what,
                                const std::vector<std::string>& known) {
            const std::string hint = suggest(compiler_.word(given), known);
            compiler_.error(
                given,
                fmt::format("{} '{}'{}", what, compiler_.word(given),
                            hint.empty() ? fmt::format("; use one of {}", fmt::join(known, ", ")) : hint));
            return false;
        };

        const auto query = std::ranges::find(queries, compiler_.word(name), &QueryDeclaration::name);
        if (query == queries.end()) {
            std::vector<std::string> known = collect(queries, &QueryDeclaration::name);
            return refuse(name, fmt::format("the {} buffer has no query", statement.word), known);
        }
        if (query->values.empty() || compiler_.is_variable(value) ||
            contains(query->values, compiler_.word(value)))
            return true;
        return refuse(value, fmt::format("the query '{}' is never", query->name), query->values);
    }

    void read_evaluation(const Statement& statement) {
        const auto evaluation = draft_.read_evaluation(statement);
        if (!evaluation) return;
        const auto& [variable, expression] = *evaluation;
        if (variable) reserve(*variable);
        waiting_.push_back({variable ? Kind::bind_result : Kind::eval,
                            0,
                            expression,
                            {.value = variable.value_or(Operand())}});
    }

    /// Keeps slots from binding the variable: they test it instead.
    void reserve(const Operand& variable) {
        if (!reserved_.insert(variable.variable).second)
            compiler_.error(
                draft_.scope.mention(variable.variable),
                fmt::format("the variable {} is bound twice", compiler_.word(variable.constant.symbol())));
    }

    bool binds(const Condition& condition) const {
        const Operand& value = condition.pattern.value;
        if (condition.kind != Kind::test)
            return condition.kind == Kind::bind_buffer || condition.kind == Kind::bind_result;
        return condition.pattern.relation == Relation::equal && !draft_.is_bound(value) &&
               !reserved_.contains(value.variable);
    }

    bool is_ready(const Condition& condition) const {
        if (condition.kind >= Kind::eval)
            return draft_.is_ready(draft_.production.expressions[condition.expression]);
        return draft_.is_bound(condition.pattern.slot) &&
               (binds(condition) || draft_.is_bound(condition.pattern.value));
    }

    void take(Condition condition) {
        if (binds(condition)) {
            draft_.bound.insert(condition.pattern.value.variable);
            if (condition.kind == Kind::test) condition.kind = Kind::bind;
        }
        draft_.production.conditions.push_back(condition);
    }

    Draft& draft_;
    Compiler& compiler_;
    std::vector<Condition> waiting_;
    std::set<BufferId> matched_;
    std::set<BufferId> queried_;
    std::set<std::uint32_t> reserved_;
};

} // namespace

void compile_conditions(std::span<const Statement> conditions, std::span<const Statement> actions,
                        Draft& draft) {
    ConditionCompiler compiler(draft);
    for (const Statement& condition : conditions) compiler.read(condition);
    compiler.add_implicit_queries(actions);
    compiler.bind_buffer_variables(conditions, actions);
    compiler.order();
}

} // namespace cogspan
