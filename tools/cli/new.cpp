#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "kernel/files.hpp"

#include <filesystem>
#include <fmt/core.h>

namespace cogspan::cli {
namespace {

struct StarterFile {
    std::string_view name;
    std::string_view text;
};

constexpr StarterFile starter_files[] = {
#include "starter_files.inc"
};

void declare_new(Options& command, std::string& folder) {
    command.add("FOLDER", folder, "DIR", "A new or empty folder").required = true;
}

void run_new(const std::string& folder, const Catalogue& /*catalogue*/) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (folder.empty()) throw UsageError("the folder's name is empty");
    if (fs::exists(folder, error) && !(fs::is_directory(folder, error) && fs::is_empty(folder, error)))
        throw InputError(folder, "something is there already; give a new or empty folder");
    for (const StarterFile& file : starter_files) {
        const fs::path path = fs::path(folder) / file.name;
        fs::create_directories(path.parent_path(), error);
        if (error) throw InputError(folder, "cannot make this folder: " + error.message());
        write_file(path, file.text);
    }
    print(fmt::format("{} has a model of digit span, and a README. In that folder, try:\n"
                      "  cogspan simulate experiment.json --out results/first\n",
                      folder));
}

} // namespace

Subcommand new_command() {
    return subcommand("new", "Start a project from a working example", declare_new, run_new);
}

} // namespace cogspan::cli
