#include "language/statements.hpp"

#include "language/expressions.hpp"
#include "language/unsupported.hpp"
#include "procedural/planning.hpp"
#include "support/limits.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

std::optional<Statement> read_marker(const Form& form, const Compiler& compiler) {
    if (!form.is_name()) return {};
    const std::string_view text = compiler.names().text(form.atom.symbol());
    if (text.size() < 3) return {};
    const bool buffer =
        text.back() == '>' && std::string_view("=?+*@-").find(text.front()) != std::string_view::npos;
    if (!buffer && !(text.front() == '!' && text.back() == '!')) return {};
    std::string word = lower_case(text.substr(1, text.size() - 2));
    const bool safe = !buffer && word.starts_with("safe-");
    return Statement{.marker = form, .sign = text.front(), .word = word.substr(safe ? 5 : 0), .safe = safe};
}

bool resolve_statement(Statement& statement, Compiler& compiler) {
    std::vector<std::string> known;
    if (statement.sign == '!') {
        known = {"eval", "bind", "output", "stop"};
        if (contains(known, statement.word)) return true;
    } else if (const auto buffer = compiler.definitions().find_buffer(statement.word)) {
        statement.buffer = *buffer;
        return true;
    } else {
        for (const BufferInfo& info : compiler.definitions().buffers) known.push_back(info.name());
    }
    const std::string name =
        statement.sign == '!' ? compiler.word(statement.marker) : "buffer '" + statement.word + "'";
    if (const auto feature = lacking_feature(statement.sign == '!' ? name : statement.word + ">"))
        compiler.error(statement.marker,
                       fmt::format("the {} belongs to {}, which cogspan lacks", name, *feature));
    else
        compiler.malformed(statement.marker,
                           fmt::format("there is no {}{}", name, suggest(statement.word, known)));
    return false;
}

/// Adds the form's text to `lisp`, and ends a fragment at each of the production's variables.
void write_lisp(const Form& form, bool evaluated, const Draft& draft, std::vector<Fragment>& lisp) {
    for (const Form& item : form.items()) {
        lisp.back().text += &item == form.first ? '(' : ' ';
        write_lisp(item, evaluated && form.head() != symbols::quote, draft, lisp);
    }
    const auto variable =
        draft.compiler.is_variable(form) ? draft.scope.find(form.atom.symbol()) : std::nullopt;
    if (!variable) {
        lisp.back().text += form.is_list() ? ")" : draft.compiler.names().print(form.atom);
        return;
    }
    lisp.back().variable = {form.atom, *variable};
    lisp.back().evaluated = evaluated;
    lisp.emplace_back();
}

/// The first `left_count` variables are mentioned in the conditions.
void report_bindings(const Plan& plan, std::size_t left_count, Draft& draft) {
    Compiler& compiler = draft.compiler;
    for (const std::uint32_t variable : plan.bound_twice)
        compiler.error(
            draft.bound_at.contains(variable) ? draft.bound_at[variable] : draft.scope.mention(variable),
            fmt::format("the variable {} is bound twice", compiler.word(draft.scope.mention(variable))));
    if (plan.sound || !draft.conditions_whole) return;

    std::vector<std::string> known;
    for (std::uint32_t variable = 0; variable < plan.bound.size(); ++variable)
        if (plan.bound[variable]) known.push_back(compiler.word(draft.scope.mention(variable)));
    for (std::uint32_t variable = 0; variable < plan.bound.size(); ++variable) {
        if ((variable < left_count ? plan.bound_on_left : plan.bound)[variable] ||
            draft.scope.is_local(variable))
            continue;
        const std::string name = compiler.word(draft.scope.mention(variable));
        // Any two short names are one edit apart.
        const std::string hint = name.size() > 3 && !plan.bound[variable] ? suggest(name, known) : "";
        compiler.malformed(
            draft.scope.mention(variable),
            fmt::format("the variable {} is never bound{}", name,
                        hint.empty() ? "; match it to a slot in a condition, or give it a value with !bind!"
                                     : hint));
    }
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
            compiler.malformed(items[at],
                               fmt::format("expected a buffer, such as =goal> or +retrieval>, but found {}",
                                           compiler.word(items[at])));
        }
        at = end;
    }
    return statements;
}

void Draft::read_expression(const Statement& statement, std::vector<Clause>& side) {
    using Kind = Clause::Kind;
    const Kind kind = statement.word == "eval"   ? Kind::eval
                      : statement.word == "bind" ? Kind::bind
                                                 : Kind::output;
    Forms items = statement.items;
    if (kind == Kind::eval && items.size() != 1)
        return compiler.error(statement.marker, "!eval! takes one expression");
    if (kind == Kind::bind && (items.size() != 2 || !compiler.is_variable(items[0])))
        return compiler.error(statement.marker, "!bind! takes a variable and one expression");

    Clause clause{.kind = kind,
                  .safe = statement.safe,
                  .expression = static_cast<std::uint32_t>(production.expressions.size()),
                  .lisp = {{}}};
    if (kind == Kind::bind) {
        clause.operand = scope.variable(items[0]);
        bound_at[scope.find(items[0].atom.symbol()).value()] = items[0];
        items = items.subspan(1);
    }
    ExpressionCompiler expressions(scope, compiler);
    production.expressions.push_back(kind == Kind::output ? expressions.output(statement.marker, items)
                                                          : expressions.compile(items[0]));
    const Form listed{.first = items.data(), .size = static_cast<std::uint32_t>(items.size())};
    write_lisp(items.size() == 1 ? items[0] : listed, kind != Kind::output, *this, clause.lisp);
    side.push_back(std::move(clause));
}

std::optional<Production> compile_production(const Form& form, Forms arguments, Compiler& compiler) {
    if (arguments.empty() || !arguments[0].is_name() || read_marker(arguments[0], compiler)) {
        compiler.malformed(arguments.empty() ? form : arguments[0],
                           "a production needs a name: (p name conditions ==> actions)");
        return {};
    }
    Production production{.name = arguments[0].atom.symbol(), .offset = arguments[0].offset};
    // The items of a form that was computed all have one offset.
    if (form.offset < production.offset && production.offset < arguments.back().offset)
        production.written_at = form.offset;
    const Forms body = arguments.subspan(arguments.size() > 1 && arguments[1].atom.is_string() ? 2 : 1);
    const Symbol arrow = compiler.names().symbol("==>");
    if (const auto arrows = std::ranges::count(body, Value(arrow), &Form::atom); arrows != 1) {
        compiler.malformed(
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
    read_conditions(conditions, draft);
    const std::size_t left_count = production.variables.size();
    read_actions(actions, draft);

    add_implicit_queries(production, compiler.definitions());
    const Plan plan = plan_production(production, compiler.definitions(), compiler.names());
    for (const BufferId buffer : plan.named_buffers) compiler.note_named(buffer);
    report_bindings(plan, left_count, draft);
    return production;
}

} // namespace cogspan
