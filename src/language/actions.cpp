#include "language/statements.hpp"
#include "support/ranges.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

bool repeats_a_slot(std::span<const Pattern> patterns) {
    std::vector slots = collect(patterns, [](const Pattern& pattern) { return pattern.slot.constant.key(); });
    std::ranges::sort(slots);
    return std::ranges::adjacent_find(slots) != slots.end();
}

class ActionReader {
public:
    explicit ActionReader(Draft& draft)
        : draft_(draft), compiler_(draft.compiler), actions_(draft.production.right) {}

    void read(const Statement& statement) {
        switch (statement.sign) {
        case '!': return read_command(statement);
        case '=': return read_change(statement, Kind::modify);
        case '@': return read_change(statement, Kind::overwrite);
        case '*': return read_change(statement, Kind::modification_request);
        case '+': return read_change(statement, Kind::request);
        case '-':
            if (!statement.items.empty())
                compiler_.malformed(
                    statement.items[0],
                    fmt::format("nothing follows -{}>, which clears the buffer", statement.word));
            return actions_.push_back({.kind = Kind::clear, .buffer = statement.buffer});
        default:
            compiler_.malformed(statement.marker,
                                fmt::format("?{}> is a condition, so it belongs before ==>", statement.word));
        }
    }

private:
    using Kind = Clause::Kind;

    void read_command(const Statement& statement) {
        if (statement.word != "stop") return draft_.read_expression(statement, actions_);
        if (!statement.items.empty()) compiler_.error(statement.items[0], "nothing follows !stop!");
        actions_.push_back({.kind = Kind::stop});
    }

    /// A bare =buffer> may also keep a failure from being harvested.
    bool is_tested(const Statement& statement, Kind kind) const {
        const auto wants_failure = [](const Pattern& query) {
            return query.relation == Relation::equal && query.value.constant == symbols::failure;
        };
        return std::ranges::any_of(draft_.production.left, [&](const Clause& condition) {
            if (!condition.has_buffer() || condition.buffer != statement.buffer) return false;
            return condition.kind == Kind::match || (kind == Kind::modify && statement.items.empty() &&
                                                     std::ranges::any_of(condition.patterns, wants_failure));
        });
    }

    void read_change(const Statement& statement, Kind kind) {
        const BufferDeclaration& buffer = *compiler_.definitions().buffers[statement.buffer].declaration;
        if ((kind == Kind::modify || kind == Kind::modification_request) && draft_.conditions_whole &&
            !is_tested(statement, kind))
            compiler_.malformed(
                statement.marker,
                fmt::format("the {0} buffer is modified but never matched; add the condition ={0}>",
                            buffer.name));
        if (kind == Kind::modification_request && !buffer.takes_modifications)
            compiler_.error(statement.marker,
                            fmt::format("the {0} buffer takes no modification requests; use ={0}> or +{0}>",
                                        buffer.name));

        Clause action{.kind = kind, .buffer = statement.buffer};
        Forms items = statement.items;
        const bool request = kind == Kind::request;
        if (request && items.size() == 1 && names_chunk(items[0].items(), true)) items = items[0].items();
        if (names_chunk(items, request)) {
            action.operand =
                compiler_.is_variable(items[0]) ? draft_.scope.variable(items[0]) : Operand{items[0].atom};
            if (!action.operand->is_variable() && !compiler_.is_chunk(items[0].atom.symbol()))
                compiler_.malformed(items[0],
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
        if (kind == Kind::modify && repeats_a_slot(action.patterns)) {
            compiler_.warning(statement.marker,
                              "as in ACT-R, this modification does nothing, since it names a slot twice");
            action.patterns.clear();
        }
        // Only a bare @buffer> erases. With a type that has no defaults, it leaves a chunk with no slots.
        if (kind == Kind::overwrite && !items.empty() && action.patterns.empty())
            action.patterns.push_back({.slot = {symbols::isa}});
        action.parameters = std::move(patterns.parameters);
        actions_.push_back(std::move(action));
    }

    /// One name alone, or before a request's parameters.
    bool names_chunk(Forms items, bool request) const {
        if (items.empty() || !items[0].is_name() || items[0].atom == symbols::isa ||
            compiler_.is_keyword(items[0]))
            return false;
        return items.size() == 1 || (request && items.size() > 2 && compiler_.is_keyword(items[1]) &&
                                     !read_modifier(items[0], compiler_));
    }

    Draft& draft_;
    Compiler& compiler_;
    std::vector<Clause>& actions_;
};

} // namespace

void read_actions(std::span<const Statement> actions, Draft& draft) {
    ActionReader reader(draft);
    for (const Statement& action : actions) reader.read(action);
}

} // namespace cogspan
