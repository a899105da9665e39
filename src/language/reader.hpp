#pragma once

#include "kernel/form.hpp"
#include "kernel/names.hpp"
#include "support/diagnostics.hpp"

#include <span>
#include <vector>

namespace cogspan {

/// Reads Lisp text, and evaluates none of it. After unbalanced parentheses it reports them and returns its
/// best guess at the forms, so that their problems can be found too. Past a limit it throws InputError.
std::vector<Form> read_forms(const SourceFile& source, Names& names, FormArena& arena,
                             Diagnostics& diagnostics, std::size_t from = 0,
                             std::size_t to = std::string::npos);

/// The text of the form that begins at `offset`, with its comments.
std::string_view form_text(const SourceFile& source, std::size_t offset);

} // namespace cogspan
