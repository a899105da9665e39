#include "language/statements.hpp"
#include "support/ranges.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

class ConditionReader {
public:
    explicit ConditionReader(Draft& draft) : draft_(draft), compiler_(draft.compiler) {}

    void read(const Statement& statement) {
        if (statement.sign == '=') return read_match(statement);
        if (statement.sign == '?') return read_queries(statement);
        if (statement.sign == '!' && (statement.word == "eval" || statement.word == "bind"))
            return draft_.read_expression(statement, draft_.production.left);
        compiler_.malformed(statement.marker, fmt::format("{} is an action, so it belongs after ==>",
                                                          compiler_.word(statement.marker)));
    }

private:
    using Kind = Clause::Kind;

    /// Each buffer has at most one of each kind.
    Clause& clause(Kind kind, BufferId buffer) {
        for (Clause& known : draft_.production.left)
            if (known.kind == kind && known.buffer == buffer) return known;
        return draft_.production.left.emplace_back(Clause{.kind = kind, .buffer = buffer});
    }

    void read_match(const Statement& statement) {
        if (!matched_.insert(statement.buffer).second)
            compiler_.error(statement.marker,
                            fmt::format("={}> appears twice; join the two conditions", statement.word));
        const Patterns patterns = read_patterns(statement.items, {SlotUse::tested}, &draft_.scope, compiler_);
        draft_.conditions_whole &= patterns.whole;
        append(clause(Kind::match, statement.buffer).patterns, patterns.slots);
    }

    void read_queries(const Statement& statement) {
        std::vector<Pattern>& queries = clause(Kind::query, statement.buffer).patterns;
        for (Forms items = statement.items; !items.empty();) {
            const auto relation = read_modifier(items[0], compiler_);
            if (relation > Relation::unequal)
                return compiler_.malformed(items[0], "a query can only be negated, with -");
            if (items.size() < (relation ? 3U : 2U))
                return compiler_.malformed(items.back(), fmt::format("the query '{}' has no value after it",
                                                                     compiler_.word(items.back())));
            if (relation) items = items.subspan(1);
            const Operand value =
                compiler_.is_variable(items[1]) ? draft_.scope.variable(items[1]) : Operand{items[1].atom};
            if (check_query(statement, items[0], items[1]))
                queries.push_back({{items[0].atom}, relation.value_or(Relation::equal), value});
            items = items.subspan(2);
        }
    }

    bool check_query(const Statement& statement, const Form& name, const Form& value) {
        std::vector<QueryDeclaration> queries = {
            {"state", {"free", "busy", "error"}},
            {"buffer", {"empty", "full", "failure", "requested", "unrequested"}},
            {"error", {"t", "nil"}}};
        const auto& own = compiler_.definitions().buffers[statement.buffer].declaration->queries;
        append(queries, own);
        const auto refuse = [&](const Form& given, const std::string& what,
                                const std::vector<std::string>& known) {
            const std::string hint = suggest(compiler_.word(given), known);
            compiler_.malformed(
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

    Draft& draft_;
    Compiler& compiler_;
    std::set<BufferId> matched_;
};

} // namespace

void read_conditions(std::span<const Statement> conditions, Draft& draft) {
    ConditionReader reader(draft);
    for (const Statement& condition : conditions) reader.read(condition);
}

} // namespace cogspan
