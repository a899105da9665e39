#include "lab/data/input_files.hpp"

#include "kernel/files.hpp"
#include "support/json.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <filesystem>
#include <fmt/format.h>
#include <iconv.h>
#include <set>
#include <sstream>

namespace cogspan {
namespace {

namespace fs = std::filesystem;

/// A folder's entry has a line for each thing in it, after this one.
constexpr std::string_view folder_mark = "folder\n";

/// The text of a data file whose bytes are in `encoding`, or in UTF-8 if that is empty. Throws InputError.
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

} // namespace

bool InputFiles::exists(const std::string& path) {
    std::error_code unused;
    if (!bundled_ && fs::exists(path, unused)) texts_.try_emplace(path + '/');
    return texts_.contains(path) || texts_.contains(path + '/');
}

std::optional<std::vector<std::string>> InputFiles::list(const std::string& path) {
    std::error_code error;
    if (!bundled_ && fs::is_directory(path, error)) {
        std::set<std::string> names;
        for (fs::directory_iterator entry(path, error); !error && entry != fs::directory_iterator();
             entry.increment(error))
            if (std::string name = entry->path().filename(); !name.starts_with('.'))
                names.insert(name + '\n');
        if (error) throw InputError(path, "cannot read it: " + error.message());
        texts_[path + '/'] = fmt::format("{}{}", folder_mark, fmt::join(names, ""));
    }
    const auto entry = texts_.find(path + '/');
    if (entry == texts_.end() || !entry->second.starts_with(folder_mark)) return {};
    std::vector<std::string> paths;
    std::istringstream lines(entry->second.substr(folder_mark.size()));
    for (std::string name; std::getline(lines, name);) paths.push_back(fs::path(path) / name);
    return paths;
}

std::string InputFiles::identity(const std::string& path) const {
    std::error_code error;
    const std::string real = bundled_ ? "" : fs::canonical(path, error).string();
    return real.empty() ? normal_path(path) : real;
}

SourceFile InputFiles::read(const std::string& path) {
    if (const auto known = texts_.find(path); known != texts_.end()) return make_source(path, known->second);
    if (bundled_) throw InputError(path, "it is not among the files given");
    SourceFile source = read_source(path);
    texts_[path] = source.text;
    return source;
}

SourceFile InputFiles::read_data(const std::string& path, const std::string& encoding) {
    if (tables_.contains(path)) texts_[path] = tables_.at(path);
    if (bundled_ || tables_.contains(path)) return read(path);
    SourceFile source = decoded(path, read_bytes(path), encoding);
    texts_[path] = source.text;
    return source;
}

std::string InputFiles::resolve(const Json& name, const std::string& parent) {
    std::string path = (fs::path(parent).parent_path() / name.text()).string();
    if (name.text().empty() || !exists(path))
        throw name.error(
            fmt::format("there is no file '{}'; paths are relative to the experiment file", path));
    return path;
}

std::vector<std::string> input_paths(const FileTexts& texts) {
    std::vector<std::string> paths;
    for (const auto& [path, text] : texts)
        if (!path.ends_with('/')) paths.push_back(path);
    return paths;
}

std::map<std::string, std::string> input_hashes(const FileTexts& texts) {
    std::map<std::string, std::string> hashes;
    for (const std::string& path : input_paths(texts)) hashes[path] = content_hash(texts.at(path));
    return hashes;
}

} // namespace cogspan
