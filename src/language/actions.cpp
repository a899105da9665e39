#include "language/expressions.hpp"
#include "language/statements.hpp"
#include "support/ranges.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

bool mentions_buffer(std::span<const Statement> statements, BufferId buffer, std::string_view signs) {
    return std::ranges::any_of(statements, [&](const Statement& statement) {
        return statement.buffer == buffer && signs.find(statement.sign) != std::string_view::npos;
    });
}

class ActionCompiler {
public:
    ActionCompiler(std::span<const Statement> conditions, Draft& draft)
        : conditions_(conditions), draft_(draft), compiler_(draft.compiler) {}

    void read(const Statement& statement) {
        switch (statement.sign) {
        case '!': return read_command(statement);
        case '=': return read_change(statement, Kind::modify);
        case '@': return read_change(statement, Kind::overwrite);
        case '*': return read_change(statement, Kind::modification_request);
        case '+': return read_change(statement, Kind::request);
        case '-':
            if (!statement.items.empty())
                compiler_.error(statement.items[0],
                                fmt::format("nothing follows -{}>, which clears the buffer", statement.word));
            return clear(statement.buffer);
        default:
            compiler_.error(statement.marker,
                            fmt::format("?{}> is a condition, so it belongs before ==>", statement.word));
        }
    }

    /// Strict harvesting, then the clearing that each request implies.
    void add_implicit_clears(std::span<const Statement> actions) {
        const std::vector<std::string> exempt = compiler_.parameters().words(":do-not-harvest");
        for (const Statement& condition : conditions_)
            if ((condition.sign == '=' || (condition.sign == '?' && queries_failure(condition.buffer))) &&
                compiler_.model.buffers[condition.buffer].declaration->harvested &&
                !contains(exempt, condition.word) && !mentions_buffer(actions, condition.buffer, "=@*+-"))
                clear(condition.buffer);
        for (const Statement& action : actions)
            if (action.sign == '+') clear(action.buffer);
    }

    void order() {
        std::vector<Action>& ordered = draft_.production.actions;
        // Written order, except that an expression waits for the !bind! of a variable that it uses.
        while (true) {
            const auto next = std::ranges::find_if(immediate_, [&](const Action& action) {
                return draft_.is_ready(draft_.production.expressions[action.expression]);
            });
            if (next == immediate_.end()) break;
            if (next->operand && !draft_.bound.insert(next->operand->variable).second)
                compiler_.error({.offset = draft_.production.expressions[next->expression].offset},
                                fmt::format("the variable {} is bound twice",
                                            compiler_.word(next->operand->constant.symbol())));
            ordered.push_back(*next);
            immediate_.erase(next);
        }
        draft_.report_unbound();
        // In ACT-R an indirect request is scheduled later than the others, and so is sent after them.
        std::ranges::stable_sort(scheduled_, {}, [](const Action& action) {
            return std::pair(action.kind, action.kind == Kind::request && action.operand);
        });
        append(ordered, scheduled_);
    }

private:
    using Kind = Action::Kind;

    void read_command(const Statement& statement) {
        if (statement.word == "stop") {
            if (!statement.items.empty()) compiler_.error(statement.items[0], "nothing follows !stop!");
            scheduled_.push_back({Kind::stop});
        } else if (statement.word == "output") {
            const std::uint32_t output = draft_.add(
                ExpressionCompiler(draft_.scope, compiler_).output(statement.marker, statement.items));
            immediate_.push_back({.kind = Kind::output, .expression = output});
        } else if (const auto evaluation = draft_.read_evaluation(statement)) {
            immediate_.push_back({.kind = evaluation->first ? Kind::bind : Kind::eval,
                                  .operand = evaluation->first,
                                  .expression = evaluation->second});
        }
    }

    void read_change(const Statement& statement, Kind kind) {
        const BufferDeclaration& buffer = *compiler_.model.buffers[statement.buffer].declaration;
        if ((kind == Kind::modify || kind == Kind::modification_request) && draft_.conditions_whole &&
            !mentions_buffer(conditions_, statement.buffer, "="))
            compiler_.error(
                statement.marker,
                fmt::format("the {0} buffer is modified but never matched; add the condition ={0}>",
                            buffer.name));
        if (kind == Kind::modification_request && !buffer.takes_modifications)
            compiler_.error(statement.marker,
                            fmt::format("the {0} buffer takes no modification requests; use ={0}> or +{0}>",
                                        buffer.name));

        Action action{.kind = kind, .buffer = statement.buffer};
        Forms items = statement.items;
        const bool request = kind == Kind::request;
        if (names_chunk(items, request)) {
            action.operand =
                compiler_.is_variable(items[0]) ? draft_.scope.variable(items[0]) : Operand{items[0].atom};
            if (!action.operand->is_variable() && !compiler_.is_chunk(items[0].atom.symbol()))
                compiler_.error(items[0],
                                fmt::format("'{}' is neither a chunk nor a slot with a value after it",
                                            compiler_.word(items[0])));
            items = items.subspan(1);
        }
        // A buffer that takes modifications is one whose requests make chunks.
        const PatternRules rules{request && !buffer.takes_modifications ? SlotUse::requested : SlotUse::set,
                                 request ? std::optional(statement.buffer) : std::nullopt, request};
        Patterns patterns = read_patterns(items, rules, &draft_.scope, compiler_);
        if (kind >= Kind::modification_request && buffer.check_request != nullptr && patterns.whole &&
            !action.operand) {
            Request outline = outline_request(statement.buffer, patterns);
            outline.modification = !request;
            buffer.check_request({statement.marker, outline}, compiler_);
        }
        action.patterns = std::move(patterns.slots);
        action.parameters = std::move(patterns.parameters);
        // A bare =buffer> only keeps the chunk from being harvested.
        if (kind != Kind::modify || action.operand || !action.patterns.empty())
            scheduled_.push_back(std::move(action));
    }

    /// One name alone, or before a request's parameters.
    bool names_chunk(Forms items, bool request) const {
        if (items.empty() || !items[0].is_name() || items[0].atom == symbols::isa ||
            compiler_.is_keyword(items[0]))
            return false;
        return items.size() == 1 || (request && items.size() > 2 && compiler_.is_keyword(items[1]) &&
                                     !read_modifier(items[0], compiler_));
    }

    bool queries_failure(BufferId buffer) const {
        return std::ranges::any_of(draft_.production.conditions, [&](const Condition& condition) {
            const Pattern& query = condition.pattern;
            return condition.kind == Condition::Kind::query && condition.buffer == buffer &&
                   query.relation == Relation::equal && query.slot.constant == symbols::buffer &&
                   query.value.constant == symbols::failure;
        });
    }

    void clear(BufferId buffer) {
        if (cleared_.insert(buffer).second) scheduled_.push_back({Kind::clear, buffer});
    }

    std::span<const Statement> conditions_;
    Draft& draft_;
    Compiler& compiler_;
    std::vector<Action> immediate_;
    std::vector<Action> scheduled_;
    std::set<BufferId> cleared_;
};

} // namespace

void compile_actions(std::span<const Statement> conditions, std::span<const Statement> actions,
                     Draft& draft) {
    ActionCompiler compiler(conditions, draft);
    for (const Statement& action : actions) compiler.read(action);
    compiler.add_implicit_clears(actions);
    compiler.order();
}

} // namespace cogspan
