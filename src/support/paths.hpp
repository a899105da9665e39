#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

namespace cogspan {

/// Up to and including the last slash.
std::string file_folder(const std::string& path);
/// Less its folder.
std::string file_name(const std::string& path);
/// Less its folder and extension.
std::string file_stem(const std::string& path);
/// With no needless dots or slashes.
std::string normal_path(const std::string& path);

/// What a result calls a file. Results are shared, so a path that leaves the working folder is cut to its
/// name.
std::string shown_path(const std::string& path);
/// The same for the keys, which get a number where they would coincide.
std::map<std::string, std::string> with_shown_paths(const std::map<std::string, std::string>& by_path);
/// Each path's stem, or its shown path where two share a stem, numbered if that is shared too.
std::vector<std::string> short_names(std::span<const std::string> paths);

} // namespace cogspan
