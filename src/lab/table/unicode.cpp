#include "lab/table/unicode.hpp"

#include "kernel/files.hpp"
#include "kernel/text.hpp"

#include <algorithm>
#include <cstdint>
#include <fmt/core.h>
#include <iconv.h>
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

SourceFile decoded(const std::string& path, std::string bytes, const std::string& encoding) {
    const std::string name = encoding.empty() ? "UTF-8" : encoding;
    const iconv_t converter = iconv_open("UTF-8", name.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        throw InputError(fmt::format("there is no encoding '{}'; common ones are utf-8, windows-1252, utf-16 "
                                     "and shift_jis, and `iconv -l` lists them all",
                                     name));
    SourceFile source{path, std::string(encoding.empty() ? bytes.size() : 4 * bytes.size(), '\0')};
    char* from = bytes.data();
    char* to = source.text.data();
    std::size_t unread = bytes.size(), room = source.text.size();
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    source.text.resize(std::min(source.text.size() - room, source.text.find('\0')));
    if (unread != 0 || source.text.data() + source.text.size() != to)
        throw InputError(locate(source, source.text.size(),
                                fmt::format("this is not {} text; name the file's encoding, as in --encoding "
                                            "windows-1252 or --encoding utf-16",
                                            name)));
    return make_source(path, std::move(source.text));
}

} // namespace cogspan
