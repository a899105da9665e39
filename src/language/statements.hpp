#pragma once

#include "language/patterns.hpp"
#include <map>

namespace cogspan {

/// One condition or action as written: `=goal>` or `!eval!`, and the items up to the next.
struct Statement {
    Form marker;
    char sign = '!';  ///< one of = ? + * @ - !
    std::string word; ///< the buffer, or what stands between the exclamation marks, less any "safe-"
    bool safe = false;
    BufferId buffer = 0;
    Forms items;
};

/// Statements about unknown buffers are reported and left out.
std::vector<Statement> split_statements(Forms items, Compiler& compiler);

/// A production on its way from statements to clauses.
struct Draft {
    Draft(Compiler& compiler, Production& production)
        : compiler(compiler), production(production), scope(production) {}

    /// Adds an !eval!, a !bind! or an !output! to one side of the production.
    void read_expression(const Statement& statement, std::vector<Clause>& side);

    Compiler& compiler;
    Production& production;
    Scope scope;
    std::map<std::uint32_t, Form> bound_at; ///< the last !bind! of each variable
    /// False if an error lost some of them, so that what they would have bound or tested is not reported too.
    bool conditions_whole = true;
};

/// These fill in the production's left and right sides.
void read_conditions(std::span<const Statement> conditions, Draft& draft);
void read_actions(std::span<const Statement> actions, Draft& draft);

/// The arguments of (p ...).
std::optional<Production> compile_production(const Form& form, Forms arguments, Compiler& compiler);

} // namespace cogspan
