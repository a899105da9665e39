#include "lab/experiment/input_files.hpp"

#include "kernel/files.hpp"
#include "kernel/text.hpp"
#include "lab/experiment/json.hpp"
#include "lab/table/unicode.hpp"

#include <algorithm>
#include <filesystem>
#include <fmt/format.h>
#include <set>
#include <sstream>

namespace cogspan {
namespace {

namespace fs = std::filesystem;

/// A folder's entry has a line for each thing in it, after this one.
constexpr std::string_view folder_mark = "folder\n";

fs::path without_final_slash(const std::string& path) {
    const fs::path normal = fs::path(path).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

std::string unused_name(const std::string& name, const std::function<bool(const std::string&)>& is_taken) {
    std::string numbered = name;
    for (int copy = 2; is_taken(numbered); ++copy) numbered = fmt::format("{} ({})", name, copy);
    return numbered;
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
        if (error)
            throw InputError(Diagnostic{.message = "cannot read it: " + error.message(), .file = path});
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
    if (bundled_) throw InputError(Diagnostic{.message = "it is not among the files given", .file = path});
    SourceFile source = read_source(path);
    texts_[path] = source.text;
    return source;
}

SourceFile InputFiles::read_data(const std::string& path, const std::string& encoding) {
    if (bundled_) return read(path);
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

std::string file_folder(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

std::string file_name(const std::string& path) { return without_final_slash(path).filename().string(); }

std::string file_stem(const std::string& path) { return without_final_slash(path).stem().string(); }

std::string normal_path(const std::string& path) { return without_final_slash(path).string(); }

std::string shown_path(const std::string& path) {
    std::string normal = normal_path(path);
    return normal.starts_with('/') || normal.starts_with("../") ? file_name(path) : normal;
}

std::map<std::string, std::string> with_shown_paths(const std::map<std::string, std::string>& by_path) {
    std::map<std::string, std::string> shown;
    for (const auto& [path, value] : by_path)
        shown.emplace(
            unused_name(shown_path(path), [&](const std::string& name) { return shown.contains(name); }),
            value);
    return shown;
}

std::vector<std::string> short_names(std::span<const std::string> paths) {
    std::multiset<std::string> stems;
    for (const std::string& path : paths) stems.insert(file_stem(path));
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const std::string& path : paths) {
        const std::string name = stems.count(file_stem(path)) > 1 ? shown_path(path) : file_stem(path);
        names.push_back(
            unused_name(name, [&](const std::string& tried) { return !taken.insert(tried).second; }));
    }
    return names;
}

} // namespace cogspan
