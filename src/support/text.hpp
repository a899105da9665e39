#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cogspan {

/// Of the ASCII letters; other characters stay as they are.
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);

/// The finite decimal number that the whole of `text` spells, if it does.
std::optional<double> parse_number(std::string_view text);

/// 16 hexadecimal digits (64-bit FNV-1a) that tell one input from another. Not cryptographic.
std::string content_hash(std::string_view bytes);

} // namespace cogspan
