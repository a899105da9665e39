#pragma once

#include "language/outline.hpp"

namespace cogspan {

/// Reports the `skipped` forms of a `file`, which are Lisp and not ACT-R. Each is an error unless it is known
/// to leave the model as it is; the harmless ones share one note.
void report_skipped(std::span<const Command> file, std::span<const Command> skipped,
                    std::span<const std::string> known_commands, FileCompiler& compiler);

} // namespace cogspan
