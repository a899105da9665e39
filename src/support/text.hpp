#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cogspan {

/// Of the ASCII letters; other characters stay as they are.
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
inline bool equal_but_for_case(std::string_view a, std::string_view b) {
    const auto folded = [](char c) { return c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c; };
    return std::ranges::equal(a, b, {}, folded, folded);
}

/// The parts of `text` between separators, empty ones too.
std::vector<std::string> split(std::string_view text, char separator);

/// UTF-8 text, cut into its characters. A byte that belongs to none stands alone.
std::vector<std::string_view> characters(std::string_view text);
std::size_t character_count(std::string_view text);
/// How many bytes at the start are UTF-8 text, which has no NUL.
std::size_t valid_utf8_bytes(std::string_view text);
/// With spaces for control characters, so that a user's label cannot break a line or steer a terminal.
std::string printable(std::string text);

/// The finite decimal number that the whole of `text` spells, if it does.
std::optional<double> parse_number(std::string_view text);

/// An option and its argument, as one would type them into a shell.
std::string option_text(std::string_view option, std::string_view argument);

/// 16 hexadecimal digits (64-bit FNV-1a) that tell one input from another. Not cryptographic.
std::string content_hash(std::string_view bytes);

} // namespace cogspan
