#pragma once

#include "kernel/form.hpp"
#include "kernel/names.hpp"
#include "support/diagnostics.hpp"

#include <span>
#include <vector>

namespace cogspan {

/// Owns the items of lists.
class FormArena {
public:
    Form list(std::span<const Form> items, std::uint32_t offset);

private:
    std::vector<std::vector<Form>> blocks_;
};

/// Reads Lisp text, and evaluates none of it. After unbalanced parentheses it reports them and returns its
/// best guess at the forms, so that their problems can be found too. Past a limit it throws InputError.
std::vector<Form> read_forms(const SourceFile& source, Names& names, FormArena& arena,
                             Diagnostics& diagnostics);

/// The number or symbol that a token spells. A number too large for a Value stays a symbol.
Value read_atom(std::string_view token, Names& names);

/// The form as Lisp would print it.
std::string print_form(const Form& form, const Names& names);

} // namespace cogspan
