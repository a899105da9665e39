#pragma once

#include "kernel/declaration.hpp"
#include "language/compile.hpp"
#include "support/diagnostics.hpp"

#include <memory>
#include <span>
#include <string_view>

namespace cogspan::cli {

/// Writes results to standard output. Throws InputError if they cannot be written.
void print(std::string_view text);
void flush_output();

/// Writes to standard error.
void print_diagnostics(std::span<const Diagnostic> diagnostics);
/// Compiles a model's files and prints its warnings. Throws InputError for its errors.
/// The warnings are also put in `warnings`, if that is not null.
std::shared_ptr<const Model> load_model(std::span<const std::string> paths, const Catalogue& catalogue,
                                        std::span<const Setting> settings, const Knowledge& knowledge,
                                        std::vector<Diagnostic>* warnings = nullptr);

} // namespace cogspan::cli
