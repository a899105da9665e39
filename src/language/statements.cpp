#include "language/statements.hpp"

#include "language/expressions.hpp"
#include "language/unsupported.hpp"
#include "support/limits.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

std::optional<Statement> read_marker(const Form& form, const Compiler& compiler) {
    if (!form.is_name()) return {};
    const std::string_view text = compiler.model.names.text(form.atom.symbol());
    if (text.size() < 3) return {};
    const bool buffer =
        text.back() == '>' && std::string_view("=?+*@-").find(text.front()) != std::string_view::npos;
    if (!buffer && !(text.front() == '!' && text.back() == '!')) return {};
    std::string word = lower_case(text.substr(1, text.size() - 2));
    if (!buffer && word.starts_with("safe-")) word.erase(0, 5);
    return Statement{.marker = form, .sign = text.front(), .word = std::move(word)};
}

bool resolve_statement(Statement& statement, Compiler& compiler) {
    std::vector<std::string> known;
    if (statement.sign == '!') {
        known = {"eval", "bind", "output", "stop"};
        if (contains(known, statement.word)) return true;
    } else if (const auto buffer = compiler.model.find_buffer(statement.word)) {
        statement.buffer = *buffer;
        return true;
    } else {
        for (const BufferInfo& info : compiler.model.buffers) known.push_back(info.name());
    }
    const std::string name =
        statement.sign == '!' ? compiler.word(statement.marker) : "buffer '" + statement.word + "'";
    if (const auto feature = lacking_feature(statement.sign == '!' ? name : statement.word + ">"))
        compiler.error(statement.marker,
                       fmt::format("the {} belongs to {}, which cogspan lacks", name, *feature));
    else
        compiler.error(statement.marker,
                       fmt::format("there is no {}{}", name, suggest(statement.word, known)));
    return false;
}

} // namespace

std::vector<Statement> split_statements(Forms items, Compiler& compiler) {
    std::vector<Statement> statements;
    for (std::size_t at = 0; at < items.size();) {
        std::size_t end = at + 1;
        while (end < items.size() && !read_marker(items[end], compiler)) ++end;
        if (auto statement = read_marker(items[at], compiler)) {
            statement->items = items.subspan(at + 1, end - at - 1);
            if (resolve_statement(*statement, compiler)) statements.push_back(std::move(*statement));
        } else {
            compiler.error(items[at],
                           fmt::format("expected a buffer, such as =goal> or +retrieval>, but found {}",
                                       compiler.word(items[at])));
        }
        at = end;
    }
    return statements;
}

std::uint32_t Draft::add(Expression expression) {
    production.expressions.push_back(std::move(expression));
    return production.expressions.size() - 1;
}

std::optional<std::pair<std::optional<Operand>, std::uint32_t>>
Draft::read_evaluation(const Statement& statement) {
    const Forms items = statement.items;
    if (statement.word == "eval" && items.size() == 1)
        return {{std::nullopt, add(ExpressionCompiler(scope, compiler).compile(items[0]))}};
    if (statement.word == "bind" && items.size() == 2 && compiler.is_variable(items[0]))
        return {{scope.variable(items[0]), add(ExpressionCompiler(scope, compiler).compile(items[1]))}};
    compiler.error(statement.marker, statement.word == "eval" ? "!eval! takes one expression"
                                                              : "!bind! takes a variable and one expression");
    return {};
}

bool Draft::is_ready(const Expression& expression) const {
    return is_bound(expression.operand) &&
           std::ranges::all_of(expression.arguments,
                               [&](const Expression& argument) { return is_ready(argument); });
}

void Draft::report_unbound() {
    if (!conditions_whole) return;
    std::vector<std::string> known;
    for (const std::uint32_t variable : bound) known.push_back(compiler.word(scope.mention(variable)));
    for (std::uint32_t variable = 0; variable < production.variables.size(); ++variable) {
        if (is_bound({.variable = variable})) continue;
        const std::string name = compiler.word(scope.mention(variable));
        // Any two short names are one edit apart.
        const std::string hint = name.size() > 3 ? suggest(name, known) : "";
        compiler.error(scope.mention(variable),
                       fmt::format("the variable {} is never bound{}", name,
                                   hint.empty()
                                       ? "; match it to a slot in a condition, or give it a value with !bind!"
                                       : hint));
        bound.insert(variable);
    }
}

std::optional<Production> compile_production(const Form& form, Forms arguments, Compiler& compiler) {
    if (arguments.empty() || !arguments[0].is_name() || read_marker(arguments[0], compiler)) {
        compiler.error(arguments.empty() ? form : arguments[0],
                       "a production needs a name: (p name conditions ==> actions)");
        return {};
    }
    Production production{.name = arguments[0].atom.symbol(), .offset = arguments[0].offset};
    const Forms body = arguments.subspan(arguments.size() > 1 && arguments[1].atom.is_string() ? 2 : 1);
    const Symbol arrow = compiler.names().symbol("==>");
    if (const auto arrows = std::ranges::count(body, Value(arrow), &Form::atom); arrows != 1) {
        compiler.error(
            arguments[0],
            fmt::format(
                "the production '{}' needs one ==> between its conditions and its actions, and has {}",
                compiler.word(arguments[0]), arrows));
        return production;
    }
    if (body.size() > limits::production_items) {
        compiler.error(arguments[0],
                       fmt::format("over the limit of {} items in a production", limits::production_items));
        return production;
    }

    const std::size_t split = index_of(body, Value(arrow), &Form::atom);
    const std::size_t earlier_errors = compiler.errors();
    const std::vector<Statement> conditions = split_statements(body.first(split), compiler);
    Draft draft(compiler, production);
    draft.conditions_whole = compiler.errors() == earlier_errors;
    const std::vector<Statement> actions = split_statements(body.subspan(split + 1), compiler);
    compile_conditions(conditions, actions, draft);
    compile_actions(conditions, actions, draft);
    return production;
}

} // namespace cogspan
