#include "support/unicode.hpp"

#include "support/text.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utf8proc.h>

namespace cogspan {
namespace {

/// Nearly every cell is, and a million calls of the library would take most of the time of scoring.
bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

/// What is not UTF-8, such as a mistyped argument, stays as it is.
std::string mapped(std::string_view text, utf8proc_uint8_t* (*map)(const utf8proc_uint8_t*)) {
    const std::string whole(text);
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> result(
        map(reinterpret_cast<const utf8proc_uint8_t*>(whole.c_str())), std::free);
    return result ? reinterpret_cast<const char*>(result.get()) : whole;
}

} // namespace

std::string normalised(std::string_view text) {
    return is_ascii(text) ? std::string(text) : mapped(text, utf8proc_NFC);
}

std::string folded(std::string_view text) {
    return is_ascii(text) ? lower_case(text) : mapped(text, utf8proc_NFKC_Casefold);
}

} // namespace cogspan
