#include "support/paths.hpp"

#include <filesystem>
#include <fmt/core.h>
#include <functional>
#include <set>

namespace cogspan {
namespace {

namespace fs = std::filesystem;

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
