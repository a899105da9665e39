#include "support/text.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <fmt/core.h>
#include <utf8proc.h>

namespace cogspan {
namespace {

/// Negative if the text does not start with one.
std::ptrdiff_t first_character_bytes(std::string_view text) {
    if (static_cast<unsigned char>(text[0]) < 0x80) return 1; // nearly all text is ASCII
    utf8proc_int32_t code = 0;
    return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
}

std::string_view take_character(std::string_view& text) {
    const std::string_view character =
        text.substr(0, std::max<std::ptrdiff_t>(first_character_bytes(text), 1));
    text.remove_prefix(character.size());
    return character;
}

} // namespace

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& c : result)
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    return result;
}

std::string upper_case(std::string_view text) {
    std::string result(text);
    for (char& c : result)
        if (c >= 'a' && c <= 'z') c -= 'a' - 'A';
    return result;
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
        end = std::min(text.find(separator, start), text.size());
        parts.emplace_back(text.substr(start, end - start));
    }
    return parts;
}

std::vector<std::string_view> characters(std::string_view text) {
    std::vector<std::string_view> all;
    while (!text.empty()) all.push_back(take_character(text));
    return all;
}

std::size_t character_count(std::string_view text) {
    std::size_t count = 0;
    for (; !text.empty(); ++count) take_character(text);
    return count;
}

std::size_t valid_utf8_bytes(std::string_view text) {
    std::size_t valid = 0;
    for (std::ptrdiff_t size = 0;
         valid < text.size() && text[valid] != 0 && (size = first_character_bytes(text.substr(valid))) > 0;)
        valid += size;
    return valid;
}

std::string printable(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    return text;
}

std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return {};
    return number;
}

std::string option_text(std::string_view option, std::string_view argument) {
    if (argument.find_first_of(" \t\r\n!\"#$&'()*;<>?[\\]^`{|}~") == std::string_view::npos)
        return fmt::format("{} {}", option, argument);
    return fmt::format("{} '{}'", option, boost::replace_all_copy(std::string(argument), "'", "'\\''"));
}

std::string content_hash(std::string_view bytes) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    return fmt::format("{:016x}", hash);
}

} // namespace cogspan
