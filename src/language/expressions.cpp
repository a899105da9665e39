#include "language/expressions.hpp"

#include "language/builtins.hpp"
#include "language/format.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <numbers>

namespace cogspan {
namespace {

using Shortcut = Expression::Shortcut;

void choose_shortcut(Expression& call, const Compiler& compiler) {
    const std::string& name = call.command.command->name;
    if (name == "chunk-slot-value") call.shortcut = Shortcut::slot_value;
    if (name != "buffer-read") return;
    const Expression& given = call.arguments.front();
    if (given.kind != Expression::Kind::operand || given.operand.is_variable()) return;
    if (const auto buffer =
            compiler.definitions().find_buffer(compiler.word({.atom = given.operand.constant}))) {
        call.shortcut = Shortcut::buffer_read;
        call.index = *buffer;
    }
}

} // namespace

Expression ExpressionCompiler::compile(const Form& form) {
    Expression expression = form.is_list() ? compile_list(form) : compile_atom(form);
    expression.offset = form.offset;
    return expression;
}

Expression ExpressionCompiler::formula(const Form& form, const ParameterDeclaration& parameter) {
    formula_of_ = &parameter;
    for (const std::string& name : parameter.variables)
        locals_.push_back(scope_.fresh({.atom = compiler_.names().symbol(name)}));
    if (!form.is_list() && !form.is_name() && !form.atom.is_number())
        return refuse(form, fmt::format("{} must be {}, not {}", parameter.name, parameter.expectation(),
                                        compiler_.word(form)));
    Expression expression = compile(form);
    refuse_unknown_names(expression);
    return expression;
}

/// A misspelt name would just never match.
void ExpressionCompiler::refuse_unknown_names(const Expression& expression) {
    if (expression.kind == Kind::host_call) return;
    for (const Expression& argument : expression.arguments) refuse_unknown_names(argument);
    const Form name{.atom = expression.operand.constant, .offset = expression.offset};
    if (expression.operand.is_variable() || !name.is_name() || compiler_.is_keyword(name)) return;
    if (!compiler_.is_chunk(name.atom.symbol()) && !compiler_.types.is_declared(name.atom.symbol()) &&
        !compiler_.definitions().find_buffer(compiler_.word(name)))
        compiler_.error(name, fmt::format("in {}, '{}' is not a chunk, a slot or a buffer of this model",
                                          formula_of_->name, compiler_.word(name)));
}

Expression ExpressionCompiler::output(const Form& where, Forms items) {
    const bool listed = items.size() != 1 || items[0].is_list();
    if (items.size() == 1 && listed) items = items[0].items();
    if (listed && !items.empty() && items[0].atom.is_string()) {
        std::vector<Expression> arguments = {constant(items[0].atom)};
        for (const Form& item : items.subspan(1)) arguments.push_back(data(item));
        const auto fault = format_fault(arguments);
        if (!fault) return call(where, "format", std::move(arguments));
        compiler_.warning(items[0], *fault + ", so the items are printed as they stand");
    }
    return printed(where, items, listed ? " " : "");
}

Expression ExpressionCompiler::refuse(const Form& where, std::string message) {
    compiler_.error(where, std::move(message));
    return {};
}

std::vector<Expression> ExpressionCompiler::compile_each(Forms forms) {
    std::vector<Expression> expressions;
    for (const Form& form : forms) expressions.push_back(compile(form));
    return expressions;
}

Expression ExpressionCompiler::sequence(Forms forms) {
    Expression all = node(Kind::sequence, compile_each(forms));
    return all.arguments.size() == 1 ? std::move(all.arguments[0]) : std::move(all);
}

const Operand* ExpressionCompiler::find_local(Value name) const {
    const auto found = std::find_if(locals_.rbegin(), locals_.rend(),
                                    [&](const Operand& local) { return local.constant == name; });
    return found != locals_.rend() ? &*found : nullptr;
}

Expression ExpressionCompiler::compile_atom(const Form& form) {
    if (compiler_.is_variable(form) && formula_of_ == nullptr) return data(form);
    if (!form.is_name() || compiler_.is_keyword(form)) return constant(form.atom);
    if (const Operand* local = find_local(form.atom)) return {.operand = *local};
    if (const auto global = compiler_.find_global(form.atom.symbol())) return node(Kind::global, {}, *global);
    const std::string name = compiler_.word(form);
    if (name == "pi") return constant(Value::real(std::numbers::pi_v<float>));
    if (formula_of_ != nullptr)
        return refuse(form, fmt::format("{0} is not a global, or one of the variables of {1}, which are {2}; "
                                        "for the name itself, write '{0}",
                                        name, formula_of_->name, fmt::join(formula_of_->variables, ", ")));
    if (host_depth_ == 0 && compiler_.is_chunk(form.atom.symbol()))
        return refuse(form, fmt::format("{0} is not a variable; for the chunk, write '{0}", name));
    return host_call(form, form.atom, {});
}

/// A variable that the file gives no value is the host's, which is called with the new value.
Expression ExpressionCompiler::assign(const Form& place, Expression value) {
    if (place.is_list() && place.items()[0].is_name()) {
        std::vector<Expression> arguments = host_arguments(place.arguments());
        arguments.push_back(std::move(value));
        return host_call(place, compiler_.names().symbol("setf " + compiler_.word(place.head())),
                         std::move(arguments));
    }
    if (!place.is_name() || compiler_.is_variable(place) || compiler_.is_keyword(place))
        return refuse(place, fmt::format("{} cannot be assigned to", compiler_.word(place)));
    if (const Operand* local = find_local(place.atom))
        return node(Kind::set_local, list_of(std::move(value)), local->variable);
    if (const auto global = compiler_.find_global(place.atom.symbol()))
        return node(Kind::set_global, list_of(std::move(value)), *global);
    return host_call(place, place.atom, list_of(std::move(value)));
}

/// A form as it is written, but for its variables and what a backquote's commas evaluate.
Expression ExpressionCompiler::data(const Form& form) {
    if (compiler_.is_variable(form)) return {.offset = form.offset, .operand = scope_.variable(form)};
    if (form.size == 2 && form.head() == symbols::unquote) return compile(form.items()[1]);
    if (form.size == 2 && compiler_.word(form.head()) == "splice")
        return node(Kind::splice, list_of(compile(form.items()[1])));
    Expression made = node(Kind::list, data_items(form.items()));
    const auto is_constant = [](const Expression& item) {
        return item.kind == Kind::operand && !item.operand.is_variable();
    };
    if (std::ranges::all_of(made.arguments, is_constant)) made = constant(pack(form, compiler_.names()));
    made.offset = form.offset;
    return made;
}

Expression ExpressionCompiler::printed(const Form& where, Forms items, std::string_view after_each) {
    std::string control;
    std::vector<Expression> arguments(1);
    for (const Form& item : items) {
        add_printed(item, control, arguments);
        control += after_each;
    }
    arguments[0] = constant(compiler_.names().string(control));
    return call(where, "format", std::move(arguments));
}

void ExpressionCompiler::add_printed(const Form& form, std::string& control,
                                     std::vector<Expression>& arguments) {
    if (!form.is_list() || (form.head() == symbols::unquote && form.size == 2)) {
        control += "~s";
        return arguments.push_back(form.is_list() ? compile(form.items()[1]) : data(form));
    }
    for (const Form& item : form.items()) {
        control += &item == form.first ? '(' : ' ';
        add_printed(item, control, arguments);
    }
    control += ')';
}

const FunctionDeclaration* ExpressionCompiler::find_function(std::string_view name) const {
    const auto search = [&](std::span<const FunctionDeclaration> functions) {
        const auto found = std::ranges::find(functions, name, &FunctionDeclaration::name);
        return found != functions.end() ? &*found : nullptr;
    };
    for (const ModuleDeclaration* module : compiler_.catalogue)
        if (const FunctionDeclaration* found = search(module->functions)) return found;
    return search(builtin_functions());
}

Expression ExpressionCompiler::call(const Form& where, std::string_view name,
                                    std::vector<Expression> arguments) {
    const FunctionDeclaration* function = find_function(name);
    if (!has_room(where, name, arguments.size(), function->least_arguments, function->most_arguments))
        return {};
    for (const Expression& argument : arguments) refuse_string_identity(where, name, argument);
    return {.kind = Kind::call,
            .shortcut =
                name == "eq" || name == "eql" || name == "equal" ? Shortcut::identical : Shortcut::none,
            .offset = where.offset,
            .arguments = std::move(arguments),
            .function = function};
}

bool ExpressionCompiler::has_room(const Form& where, std::string_view name, std::size_t count,
                                  std::size_t least, std::size_t most) {
    compiler_.note_function(name);
    if (count >= least && count <= most) return true;
    refuse(where, fmt::format("'{}' takes at {} {} arguments here, not {}", name,
                              count < least ? "least" : "most", count < least ? least : most, count));
    return false;
}

Expression ExpressionCompiler::command_call(const Form& where, CommandName name, Forms given) {
    const CommandDeclaration& command = *name.command;
    const bool is_open = command.rest || !command.keywords.empty();
    if (!has_room(where, command.name, given.size(), command.required,
                  is_open ? any_number : command.positional.size()))
        return {};
    for (const Form& argument : name.evaluates() || formula_of_ == nullptr ? Forms() : given)
        if (find_local(argument.atom) != nullptr)
            return refuse(
                argument,
                fmt::format(
                    "{0} takes {1} as a name, and not as a variable; write {0}-fct, and quote the names",
                    command.name, compiler_.word(argument)));
    std::vector<Expression> arguments = name.evaluates() ? compile_each(given) : data_items(given);
    if (command.name == "model-output")
        if (const auto fault = format_fault(arguments)) return refuse(given[0], *fault);
    Expression call{
        .kind = Kind::command, .offset = where.offset, .arguments = std::move(arguments), .command = name};
    if (!compiler_.is_driven()) choose_shortcut(call, compiler_);
    return call;
}

void ExpressionCompiler::refuse_string_identity(const Form& where, std::string_view test,
                                                const Expression& argument) {
    if ((test != "eq" && test != "eql") || argument.kind != Kind::operand ||
        !argument.operand.constant.is_string())
        return;
    // A character is read as a string, and Lisp does find two characters alike.
    const std::string& source = compiler_.source.text;
    if (argument.offset < source.size() && source[argument.offset] == '#') return;
    compiler_.error(
        where,
        fmt::format("in Lisp, {} finds no two strings alike, whatever their text; test with equal", test));
}

Expression ExpressionCompiler::host_call(const Form& where, Value callee, std::vector<Expression> arguments) {
    compiler_.require_host_function(where, lower_case(compiler_.names().display(callee)));
    Expression made = node(Kind::host_call, std::move(arguments));
    made.operand = constant(callee).operand;
    return made;
}

std::vector<Expression> ExpressionCompiler::host_arguments(Forms forms) {
    ++host_depth_;
    std::vector<Expression> arguments = compile_each(forms);
    --host_depth_;
    return arguments;
}

bool ExpressionCompiler::is_quoted(const Form& form) {
    return form.size == 2 && (form.head() == symbols::quote || form.head() == symbols::backquote ||
                              form.head() == symbols::function);
}

std::optional<std::string> ExpressionCompiler::format_fault(const std::vector<Expression>& arguments) {
    if (arguments.empty() || arguments[0].kind != Kind::operand || !arguments[0].operand.constant.is_string())
        return {};
    try {
        lisp_format(compiler_.names().string_text(arguments[0].operand.constant),
                    std::vector<Value>(arguments.size() - 1), compiler_.names());
        return {};
    } catch (const InputError& error) {
        return error.diagnostics().front().message;
    }
}

Expression ExpressionCompiler::compile_call(const Form& form, std::string name) {
    Forms given = form.arguments();
    if (name == "format") {
        if (given.empty() || given[0].is_list() || (given[0].atom && given[0].atom != symbols::t))
            return host_call(form, form.head(), host_arguments(given));
        if (given[0].atom) name = "model-output";
        given = given.subspan(1);
    }
    if (find_function(name) == nullptr) {
        const CommandName command = find_command(name, compiler_.catalogue);
        return command ? command_call(form, command, given)
                       : host_call(form, form.head(), host_arguments(given));
    }
    std::vector<Expression> arguments = compile_each(given);
    if (name == "format")
        if (const auto fault = format_fault(arguments)) return refuse(given[0], *fault);
    return call(form, name, std::move(arguments));
}

} // namespace cogspan
