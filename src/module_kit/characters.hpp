#pragma once

#include <algorithm>
#include <string_view>

namespace cogspan {

/// The number of characters in UTF-8 text, which sets how wide it looks and how long it takes to say.
inline int count_characters(std::string_view text) {
    return static_cast<int>(std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

} // namespace cogspan
