#pragma once

#include "support/diagnostics.hpp"

#include <span>

namespace cogspan {

/// One source for a model that is in several files. They follow one another, except that a file which another
/// loads, as by (load "rules.lisp"), stands in place of that form.
SourceFile join_sources(std::span<const SourceFile> files);

/// Whether the file has a define-model of its own.
bool defines_model(const SourceFile& file);

} // namespace cogspan
