#pragma once

#include "kernel/buffer.hpp"
#include "kernel/command.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cogspan {

struct FunctionDeclaration;

/// A constant, or one of a production's variables.
struct Operand {
    static constexpr std::uint32_t no_variable = ~std::uint32_t{0};

    Value constant;                       ///< for a variable, its symbol
    std::uint32_t variable = no_variable; ///< an index into the bindings

    bool is_variable() const { return variable != no_variable; }
};

/// A slot test or a slot's new value, before its variables are filled in.
struct Pattern {
    Operand slot;
    Relation relation = Relation::equal;
    Operand value;
};

/// The argument of !eval! or !bind!.
struct Expression {
    enum class Kind : std::uint8_t {
        operand,
        global,     ///< `index` into Model::globals
        set_global, ///< the same, from its one argument
        set_local,  ///< `index` into the bindings, where the variables of let live too
        call,       ///< of `function`
        command,    ///< of `command`
        host_call,  ///< `operand` is what Simulation::call() takes
        list,       ///< of its arguments; the items of those whose Kind is `splice` are spliced in
        splice,
        quietly,  ///< no-output, with one argument
        branch,   ///< if, with three arguments
        all,      ///< and
        any,      ///< or
        sequence, ///< progn
        choice,   ///< tests and their results in turn; the result of the first test that holds, or nil
    };
    /// The calls that formulas make all the time, which the evaluator mostly answers by itself.
    enum class Shortcut : std::uint8_t {
        none,
        identical,
        buffer_read, ///< of the buffer `index`
        slot_value,
    };

    Kind kind = Kind::operand;
    Shortcut shortcut = Shortcut::none;
    std::uint32_t index = 0;
    std::uint32_t offset = 0; ///< in the model's file
    Operand operand;
    std::vector<Expression> arguments;
    const FunctionDeclaration* function = nullptr;
    CommandName command;
};

/// One step of matching. A production's steps are ordered so that a variable is bound before it is used.
struct Condition {
    enum class Kind : std::uint8_t {
        full,        ///< the buffer holds a chunk
        bind_buffer, ///< the same, and binds the buffer's own variable
        test,
        bind,  ///< the slot is filled, and its value binds the variable
        query, ///< `pattern.slot` is the query
        eval,
        bind_result, ///< of the expression, which must not be nil
    };

    Kind kind = Kind::full;
    BufferId buffer = 0;
    std::uint32_t expression = 0; ///< an index into Production::expressions
    Pattern pattern;
};

/// Lisp as it is written, up to and including its next variable, if there is one.
struct Fragment {
    std::string text;
    Operand variable;
    bool evaluated = false; ///< a constant in the variable's place would need a quote
};

/// One condition or action as it is written, such as `=goal>` and its slots.
struct Clause {
    /// The actions are in the order in which they take effect. The first three share one place.
    enum class Kind : std::uint8_t {
        eval,
        bind,
        output,
        modify,
        overwrite,
        modification_request,
        request,
        clear,
        stop,
        match,
        query
    };

    Kind kind = Kind::clear;
    bool safe = false; ///< !safe-eval! or !safe-bind!
    BufferId buffer = 0;
    std::vector<Pattern> patterns;
    std::vector<Pattern> parameters;
    std::optional<Operand> operand; ///< the chunk of an indirect action, or the variable of !bind!
    std::uint32_t expression = 0;   ///< an index into Production::expressions
    std::vector<Fragment> lisp;     ///< that expression as it is written

    bool has_expression() const { return kind <= Kind::output; }
    bool has_buffer() const { return !has_expression() && kind != Kind::stop; }
};

struct Production {
    Symbol name = symbols::nil;
    std::uint32_t offset = 0;                ///< of its name, in the model's file
    std::optional<std::uint32_t> written_at; ///< of its (p ...), if the file has it word for word
    std::vector<Symbol> variables;
    std::vector<Expression> expressions;
    std::vector<Clause> left; ///< with the queries that requests imply
    std::vector<Clause> right;

    // What plan_production() makes of those
    std::vector<Condition> conditions;
    std::vector<Clause> actions; ///< with harvesting and the clearing that requests imply

    std::optional<float> utility;     ///< :u; otherwise :iu
    std::optional<float> action_time; ///< :at, in seconds; otherwise :dat
    Value reward;                     ///< a number, t to mark the time without a reward, or nil
    bool utility_from_setting = false;
    bool fixed_utility = false;
    bool disabled = false;
    bool breaks = false; ///< by pbreak
};

} // namespace cogspan
