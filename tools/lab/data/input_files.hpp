#pragma once

#include "support/diagnostics.hpp"

#include <map>
#include <optional>

namespace cogspan {

class Json;

/// The text of each file, by path. A path that ends in a slash holds what was found out about it instead:
/// that it exists, or a folder's listing.
using FileTexts = std::map<std::string, std::string>;

/// Reads an experiment's files: from disk, keeping what it finds in `texts`; or, if that came with any, from
/// there alone. `tables` are data that the host program holds, by names that no file has.
class InputFiles {
public:
    InputFiles(FileTexts& texts, const FileTexts& tables)
        : texts_(texts), tables_(tables), bundled_(!texts.empty()) {}

    bool exists(const std::string& path);
    /// The paths of what is in it and not hidden, in order; or nothing if it is not a folder.
    std::optional<std::vector<std::string>> list(const std::string& path);
    /// The same for two paths of one file.
    std::string identity(const std::string& path) const;

    SourceFile read(const std::string& path);
    /// The same for a file in that encoding, or in UTF-8 if it is empty.
    SourceFile read_data(const std::string& path, const std::string& encoding);
    /// The path that `name` gives, relative to the folder of `parent`. If nothing is there, the error points
    /// at the name.
    std::string resolve(const Json& name, const std::string& parent);

private:
    FileTexts& texts_;
    const FileTexts& tables_;
    bool bundled_;
};

/// Of the files that were read.
std::vector<std::string> input_paths(const FileTexts& texts);
/// The hash of each, by its path.
std::map<std::string, std::string> input_hashes(const FileTexts& texts);

} // namespace cogspan
