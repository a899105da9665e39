// The forms of an expression that are not calls. Each is rewritten in terms of a few simple ones.
#include "language/builtins.hpp"
#include "language/expressions.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

/// Lisp that binds variables or jumps, so that it cannot even stand as a call to the host.
constexpr std::string_view foreign_syntax[] = {"block",
                                               "defun",
                                               "destructuring-bind",
                                               "do",
                                               "do*",
                                               "dolist",
                                               "dotimes",
                                               "flet",
                                               "handler-case",
                                               "labels",
                                               "lambda",
                                               "loop",
                                               "multiple-value-bind",
                                               "read-time-value",
                                               "return",
                                               "return-from",
                                               "with-open-file"};

} // namespace

struct ExpressionCompiler::Choice {
    Expression clauses = node(Kind::choice, {});

    void add(Expression test, Expression body) {
        clauses.arguments.push_back(std::move(test));
        clauses.arguments.push_back(std::move(body));
    }
    Expression finish() { return std::move(clauses); }
};

Expression ExpressionCompiler::compile_list(const Form& form) {
    const Form& head = form.items()[0];
    const Forms arguments = form.arguments();
    if (head.atom.is_string()) {
        // As in ACT-R, a name among a command's arguments stands for itself.
        const auto argument = [&](const Form& item) {
            return item.is_name() && find_local(item.atom) == nullptr &&
                           !compiler_.find_global(item.atom.symbol())
                       ? data(item)
                       : compile(item);
        };
        return host_call(form, head.atom, collect(arguments, argument));
    }
    if (!head.is_name() || compiler_.is_variable(head))
        return refuse(head, fmt::format("{} is not a function's name", compiler_.word(head)));
    if (is_quoted(form)) return data(arguments[0]);

    const std::string name = compiler_.word(head);
    if (contains(foreign_syntax, name))
        return refuse(head, fmt::format("expressions have no '{}'; move this into a function that the host "
                                        "program binds, or load the model with the Lisp client",
                                        name));
    if (name == "progn" || name == "suppress-warnings") return sequence(arguments);
    if (name == "no-output") return node(Kind::quietly, list_of(sequence(arguments)));
    if (name == "list") return node(Kind::list, compile_each(arguments));
    if (name == "and" || name == "or")
        return node(name == "and" ? Kind::all : Kind::any, compile_each(arguments));
    if (name == "cond") return compile_cond(arguments);
    if (name.ends_with("-act-r-command") && !arguments.empty() && arguments[0].atom.is_string() &&
        name.starts_with("call"))
        return host_call(form, arguments[0].atom, host_arguments(arguments.subspan(1)));
    if (auto special = compile_special(form, name)) return std::move(*special);
    return compile_call(form, name);
}

std::optional<Expression> ExpressionCompiler::compile_special(const Form& form, const std::string& name) {
    const Forms a = form.arguments();
    const auto malformed = [&](std::string_view usage) {
        return refuse(form, fmt::format("write ({} {})", name, usage));
    };
    if (name == "if") {
        if (a.size() != 2 && a.size() != 3) return malformed("test then else");
        return node(Kind::branch, list_of(compile(a[0]), compile(a[1]), sequence(a.subspan(2))));
    }
    if (name == "when" || name == "unless") {
        if (a.empty()) return malformed("test form ...");
        std::vector<Expression> parts = list_of(compile(a[0]), sequence(a.subspan(1)), Expression());
        if (name == "unless") std::swap(parts[1], parts[2]);
        return node(Kind::branch, std::move(parts));
    }
    if (name == "let" || name == "let*")
        return a.empty() || a[0].atom ? malformed("((name value) ...) form ...")
                                      : compile_let(a, name == "let*");
    if (name == "case") return a.empty() ? malformed("value (key form ...) ...") : compile_case(a);
    if (name == "setf" || name == "setq") {
        if (a.size() % 2 != 0) return malformed("variable value");
        Expression all = node(Kind::sequence, {});
        for (std::size_t i = 0; i < a.size(); i += 2)
            all.arguments.push_back(assign(a[i], compile(a[i + 1])));
        return all;
    }
    if (name == "incf" || name == "decf") {
        if (a.empty() || a.size() > 2) return malformed("variable amount");
        if (a[0].is_list()) return {};
        Expression amount = a.size() == 2 ? compile(a[1]) : constant(Value::integer(1));
        return assign(a[0],
                      call(form, name == "incf" ? "+" : "-", list_of(compile(a[0]), std::move(amount))));
    }
    if (name == "nth" && a.size() == 2) return compile_nth(form);
    if ((name == "member" || name == "find") && (a.size() == 2 || a.size() == 4))
        return compile_member(form, name == "find");
    return {};
}

Operand ExpressionCompiler::hidden() { return scope_.fresh({.atom = symbols::t}); }

Expression ExpressionCompiler::compile_cond(Forms clauses) {
    const Operand tested = hidden();
    Choice choice;
    for (const Form& clause : clauses) {
        if (!clause.is_list()) return refuse(clause, "a clause of cond is (test form ...)");
        Expression test = node(Kind::set_local, list_of(compile(clause.items()[0])), tested.variable);
        choice.add(std::move(test),
                   clause.size > 1 ? sequence(clause.arguments()) : Expression{.operand = tested});
    }
    return choice.finish();
}

Expression ExpressionCompiler::among(const Form& where, const Operand& sought, std::vector<Expression> items,
                                     std::string_view test) {
    Expression any = node(Kind::any, {});
    for (Expression& item : items)
        any.arguments.push_back(call(where, test, list_of(Expression{.operand = sought}, std::move(item))));
    return any.arguments.size() == 1 ? std::move(any.arguments.front()) : std::move(any);
}

std::vector<Expression> ExpressionCompiler::data_items(Forms forms) {
    std::vector<Expression> items;
    for (const Form& form : forms) items.push_back(data(form));
    return items;
}

/// The items of '(a b), of (list a b) or of a global that holds a list.
std::optional<std::vector<Expression>> ExpressionCompiler::listed_items(const Form& list) {
    if (list.size == 2 && list.head() == symbols::quote) return data_items(list.items()[1].items());
    if (compiler_.word(list.head()) == "list") return compile_each(list.arguments());
    if (const std::optional<Form> held = compiler_.list_in(list)) return data_items(held->items());
    return {};
}

Expression ExpressionCompiler::compile_case(Forms arguments) {
    const Operand key = hidden();
    Expression keep = node(Kind::set_local, list_of(compile(arguments[0])), key.variable);
    Choice choice;
    for (const Form& clause : arguments.subspan(1)) {
        if (!clause.is_list()) return refuse(clause, "a clause of case is (key form ...)");
        const Form& keys = clause.items()[0];
        const bool otherwise = keys.atom == symbols::t || compiler_.word(keys) == "otherwise";
        choice.add(otherwise
                       ? constant(symbols::t)
                       : among(keys, key, data_items(keys.atom ? Forms(&keys, 1) : keys.items()), "eql"),
                   sequence(clause.arguments()));
    }
    return node(Kind::sequence, list_of(std::move(keep), choice.finish()));
}

/// (member x '(a b) :test 'equal), which gives t where Lisp gives the list's tail.
std::optional<Expression> ExpressionCompiler::compile_member(const Form& form, bool gives_item) {
    const Forms a = form.arguments();
    std::string test = "eql";
    if (a.size() == 4)
        test = compiler_.word(a[2]) == ":test" && is_quoted(a[3]) ? compiler_.word(a[3].items()[1]) : "";
    auto items = find_pure_function(test) != nullptr ? listed_items(a[1]) : std::nullopt;
    if (!items) return {};
    const Operand sought = hidden();
    Expression keep = node(Kind::set_local, list_of(compile(a[0])), sought.variable);
    if (!gives_item)
        return node(Kind::sequence, list_of(std::move(keep), among(form, sought, std::move(*items), test)));
    const Operand tried = hidden();
    Choice choice;
    for (Expression& item : *items) {
        refuse_string_identity(form, test, item);
        choice.add(among(form, sought,
                         list_of(node(Kind::set_local, list_of(std::move(item)), tried.variable)), test),
                   {.operand = tried});
    }
    return node(Kind::sequence, list_of(std::move(keep), choice.finish()));
}

std::optional<Expression> ExpressionCompiler::compile_nth(const Form& form) {
    auto items = listed_items(form.arguments()[1]);
    if (!items) return {};
    const Operand index = hidden();
    Expression keep = node(Kind::set_local, list_of(compile(form.arguments()[0])), index.variable);
    Choice choice;
    for (std::size_t i = 0; i < items->size(); ++i)
        choice.add(among(form, index, list_of(constant(Value::integer(static_cast<std::int64_t>(i)))), "="),
                   std::move((*items)[i]));
    return node(Kind::sequence, list_of(std::move(keep), choice.finish()));
}

Expression ExpressionCompiler::compile_let(Forms arguments, bool in_turn) {
    const std::size_t outer = locals_.size();
    std::vector<Operand> waiting;
    Expression all = node(Kind::sequence, {});
    for (const Form& binding : arguments[0].items()) {
        const Form& name = binding.is_list() ? binding.items()[0] : binding;
        if (!name.is_name() || binding.size > 2) return refuse(binding, "a binding of let is (name value)");
        Expression value = sequence(binding.arguments());
        const Operand local = scope_.fresh(name);
        (in_turn ? locals_ : waiting).push_back(local);
        all.arguments.push_back(node(Kind::set_local, list_of(std::move(value)), local.variable));
    }
    append(locals_, waiting);
    all.arguments.push_back(sequence(arguments.subspan(1)));
    locals_.resize(outer);
    return all;
}

} // namespace cogspan
