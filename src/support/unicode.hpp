#pragma once

#include <string>
#include <string_view>

namespace cogspan {

/// UTF-8 text in which an accented letter has one spelling (Unicode's NFC).
std::string normalised(std::string_view text);

/// The form in which items and responses are compared: neither case nor width counts (NFKC_Casefold).
std::string folded(std::string_view text);

} // namespace cogspan
