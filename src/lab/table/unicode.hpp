#pragma once

#include "kernel/diagnostics.hpp"

namespace cogspan {

/// UTF-8 text in which an accented letter has one spelling (Unicode's NFC).
std::string normalised(std::string_view text);

/// The form in which items and responses are compared: neither case nor width counts (NFKC_Casefold).
std::string folded(std::string_view text);

/// The text of a data file whose bytes are in `encoding`, or in UTF-8 if that is empty. Throws InputError.
SourceFile decoded(const std::string& path, std::string bytes, const std::string& encoding);

} // namespace cogspan
