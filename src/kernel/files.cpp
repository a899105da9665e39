#include "kernel/files.hpp"

#include "support/limits.hpp"
#include "support/text.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fmt/core.h>
#include <memory>
#include <sys/stat.h>
#include <tuple>
#include <unistd.h>

namespace cogspan {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

InputError file_error(const std::string& path, std::string_view action, int error) {
    return InputError(path, fmt::format("cannot {}: {}", action, std::strerror(error)));
}

bool write_all(std::FILE* file, std::string_view contents) {
    return (contents.empty() || std::fwrite(contents.data(), contents.size(), 1, file) == 1) &&
           std::fflush(file) == 0;
}

bool write_draft(const std::string& draft, const std::string& target, std::string_view contents) {
    const File file(std::fopen(draft.c_str(), "wb"), std::fclose);
    if (!file) return false;
    const int descriptor = fileno(file.get());
    // Before the contents go in. Either call fails on a file system that has no such thing to keep.
    if (struct stat old{}; stat(target.c_str(), &old) == 0) {
        std::ignore = fchown(descriptor, -1, old.st_gid);
        fchmod(descriptor, old.st_mode & 0777);
    }
    return write_all(file.get(), contents) && fsync(descriptor) == 0;
}

/// Empty for a file that is not text.
std::string text_in(const std::string& path) {
    try {
        return read_source(path).text;
    } catch (const InputError&) {
        return {};
    }
}

} // namespace

std::string read_bytes(const std::string& path) {
    const File file(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file) throw file_error(path, "read it", errno);
    std::string text;
    char block[1 << 16];
    while (const std::size_t count = std::fread(block, 1, sizeof block, file.get())) {
        if (text.size() + count > limits::file_bytes)
            throw InputError(
                path, fmt::format("it is over the file size limit of {} MiB", limits::file_bytes >> 20));
        text.append(block, count);
    }
    if (std::ferror(file.get()) != 0) throw file_error(path, "read it", errno);
    return text;
}

SourceFile read_source(const std::string& path) { return make_source(path, read_bytes(path)); }

SourceFile make_source(std::string name, std::string text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    SourceFile source{std::move(name), std::move(text)};
    const std::size_t valid = valid_utf8_bytes(source.text);
    if (valid == source.text.size()) return source;
    const auto byte = static_cast<unsigned char>(source.text[valid]);
    source.text.resize(valid);
    throw InputError(locate(
        source, valid, fmt::format("this is not UTF-8 text (byte 0x{:02X}); save the file as UTF-8", byte)));
}

void write_file(const std::string& path, std::string_view contents) {
    namespace fs = std::filesystem;
    std::error_code unused;
    // A device or a pipe is written into, since renaming over it would destroy it.
    if (fs::is_other(fs::status(path, unused))) {
        const File file(std::fopen(path.c_str(), "wb"), std::fclose);
        if (!file || !write_all(file.get(), contents)) throw file_error(path, "write it", errno);
        return;
    }
    const std::string target = fs::exists(path, unused) ? fs::canonical(path, unused).string() : path;
    const std::string draft = fmt::format("{}.{}.partial", target, getpid());
    if (!write_draft(draft, target, contents) || std::rename(draft.c_str(), target.c_str()) != 0) {
        const int error = errno;
        fs::remove(draft, unused);
        throw file_error(path, "write it", error);
    }
}

void require_replaceable(const std::string& path, std::string_view kind,
                         const std::function<bool(std::string_view text)>& is_ours) {
    namespace fs = std::filesystem;
    std::error_code unused;
    const fs::file_status status = fs::status(path, unused);
    if (fs::is_other(status)) return;
    if (fs::is_directory(status)) throw file_error(path, "write it", EISDIR);
    const bool exists = fs::exists(status);
    const fs::path folder = (exists ? fs::canonical(path, unused) : fs::absolute(path, unused)).parent_path();
    if (!fs::is_directory(folder, unused))
        throw InputError(path, "cannot write it: its folder does not exist");
    if (access(folder.c_str(), W_OK) != 0 || (exists && access(path.c_str(), W_OK) != 0))
        throw file_error(path, "write it", errno);
    if (!exists || fs::is_empty(path, unused) || is_ours(text_in(path))) return;
    const std::string message = fmt::format(
        "this file is not {} that cogspan wrote, so it is kept; name another file, or delete this one", kind);
    throw InputError(path, message);
}

} // namespace cogspan
