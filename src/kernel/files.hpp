#pragma once

#include "support/diagnostics.hpp"

#include <functional>
#include <string>
#include <string_view>

namespace cogspan {

/// Throws InputError if the file is unreadable or too large.
std::string read_bytes(const std::string& path);

/// Reads a text file, less its byte order mark. Throws InputError if it is unreadable, too large or not
/// UTF-8.
SourceFile read_source(const std::string& path);

/// The same checks, for text that is already in memory.
SourceFile make_source(std::string name, std::string text);

/// Replaces `path` all at once, with the permissions that it had, or throws InputError and leaves it as it
/// was.
void write_file(const std::string& path, std::string_view contents);

/// Throws InputError unless `path` can be written and no one's work would be lost: a file there must be
/// empty, or have a text that `is_ours` accepts. `kind` names such a file, as in "a saved state".
void require_replaceable(const std::string& path, std::string_view kind,
                         const std::function<bool(std::string_view text)>& is_ours);

} // namespace cogspan
