#pragma once

#include "language/patterns.hpp"

namespace cogspan {

/// Compiles the arguments of !eval!, !bind! and !output!. output() gives an expression for the text to print.
class ExpressionCompiler {
public:
    ExpressionCompiler(Scope& scope, Compiler& compiler) : scope_(scope), compiler_(compiler) {}

    Expression compile(const Form& form);
    /// The value of a parameter that has variables. They come first in the scope, which must be new.
    Expression formula(const Form& form, const ParameterDeclaration& parameter);
    Expression output(const Form& where, Forms items);

private:
    using Kind = Expression::Kind;
    struct Choice;

    Expression constant(Value value) const {
        compiler_.note_constant(value);
        return {.operand = {value}};
    }
    static Expression node(Kind kind, std::vector<Expression> arguments, std::uint32_t index = 0) {
        return {.kind = kind, .index = index, .arguments = std::move(arguments)};
    }
    /// Not a braced list, which would copy each argument's whole tree.
    template <class... Parts>
    static std::vector<Expression> list_of(Parts... parts) {
        std::vector<Expression> list;
        (list.push_back(std::move(parts)), ...);
        return list;
    }

    Expression refuse(const Form& where, std::string message);
    void refuse_unknown_names(const Expression& expression);
    std::vector<Expression> compile_each(Forms forms);
    Expression sequence(Forms forms);

    // Variables
    const Operand* find_local(Value name) const;
    Expression compile_atom(const Form& form);
    Expression assign(const Form& place, Expression value);

    // Data
    Expression data(const Form& form);
    Expression printed(const Form& where, Forms items, std::string_view after_each);
    void add_printed(const Form& form, std::string& control, std::vector<Expression>& arguments);

    // Calls
    const FunctionDeclaration* find_function(std::string_view name) const;
    Expression call(const Form& where, std::string_view name, std::vector<Expression> arguments);
    void refuse_string_identity(const Form& where, std::string_view test, const Expression& argument);
    bool has_room(const Form& where, std::string_view name, std::size_t count, std::size_t least,
                  std::size_t most);
    Expression command_call(const Form& where, CommandName name, Forms given);
    Expression host_call(const Form& where, Value callee, std::vector<Expression> arguments);
    std::vector<Expression> host_arguments(Forms forms);
    static bool is_quoted(const Form& form);
    std::optional<std::string> format_fault(const std::vector<Expression>& arguments);
    Expression compile_call(const Form& form, std::string name);

    // Special forms, in special_forms.cpp
    Expression compile_list(const Form& form);
    std::optional<Expression> compile_special(const Form& form, const std::string& name);
    Operand hidden();
    Expression compile_cond(Forms clauses);
    Expression among(const Form& where, const Operand& sought, std::vector<Expression> items,
                     std::string_view test);
    std::vector<Expression> data_items(Forms forms);
    std::optional<std::vector<Expression>> listed_items(const Form& list);
    Expression compile_case(Forms arguments);
    std::optional<Expression> compile_member(const Form& form, bool gives_item);
    std::optional<Expression> compile_nth(const Form& form);
    Expression compile_let(Forms arguments, bool in_turn);

    Scope& scope_;
    Compiler& compiler_;
    std::vector<Operand> locals_;
    const ParameterDeclaration* formula_of_ = nullptr;
    int host_depth_ = 0; ///< within a host function's arguments, which may be a macro's
};

} // namespace cogspan
