#include "lab/report/gnuplot.hpp"

#include "support/diagnostics.hpp"
#include "support/interrupt.hpp"

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <fstream>
#include <spawn.h>
#include <sstream>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ; // NOLINT(readability-redundant-declaration): not every unistd.h has it

namespace cogspan {
namespace {

class ScratchFolder {
public:
    ScratchFolder() {
        std::error_code unused;
        const std::filesystem::path parent = std::filesystem::temp_directory_path(unused);
        path_ = (parent.empty() ? "/tmp" : parent) / "cogspan-XXXXXX";
        if (mkdtemp(path_.data()) == nullptr) fail();
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code unused;
        std::filesystem::remove_all(path_, unused);
    }

    const char* path() const { return path_.c_str(); }
    void write(const std::string& name, std::string_view contents) const {
        if (!(std::ofstream(path_ + '/' + name) << contents << std::flush)) fail();
    }
    /// Empty if there is no such file.
    std::string read(const std::string& name) const {
        std::ostringstream contents;
        contents << std::ifstream(path_ + '/' + name).rdbuf();
        return contents.str();
    }

private:
    [[noreturn]] static void fail() {
        throw InputError(fmt::format("a temporary file cannot be written: {}", std::strerror(errno)));
    }

    std::string path_;
};

/// Ends the process, if it has not ended by itself.
class Child {
public:
    explicit Child(pid_t id) : id_(id) {}
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        if (ended_) return;
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }

    /// Whether it succeeded in time.
    bool wait(std::chrono::seconds limit) {
        const auto deadline = std::chrono::steady_clock::now() + limit;
        int status = 0;
        while (!(ended_ = waitpid(id_, &status, WNOHANG) != 0) &&
               std::chrono::steady_clock::now() < deadline) {
            InterruptWatch::poll();
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        return ended_ && status == 0;
    }

private:
    pid_t id_;
    bool ended_ = false;
};

/// Ours, less the user's own settings for gnuplot, such as a GNUTERM that this one lacks.
std::vector<char*> gnuplot_environment() {
    std::vector<char*> kept;
    for (char** entry = environ; *entry != nullptr; ++entry)
        if (!std::string_view(*entry).starts_with("GNUTERM=")) kept.push_back(*entry);
    kept.push_back(nullptr);
    return kept;
}

} // namespace

bool run_gnuplot(FigureFiles& files) {
    const ScratchFolder folder;
    for (const auto& [extension, contents] : files.by_extension)
        folder.write(files.stem + '.' + extension, contents);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder.path());
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "messages", O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    std::string words[] = {"gnuplot", "--default-settings", files.stem + ".gp"};
    char* const arguments[] = {words[0].data(), words[1].data(), words[2].data(), nullptr};
    pid_t child = 0;
    const int failure =
        posix_spawnp(&child, arguments[0], &actions, nullptr, arguments, gnuplot_environment().data());
    posix_spawn_file_actions_destroy(&actions);
    if (failure == ENOENT) return false;
    if (failure != 0) throw InputError(fmt::format("gnuplot cannot be started: {}", std::strerror(failure)));

    const bool succeeded = Child(child).wait(std::chrono::seconds(60));
    std::string svg = folder.read(files.stem + ".svg");
    std::string pdf = folder.read(files.stem + ".pdf");
    if (!succeeded || svg.find("</svg>") == std::string::npos || pdf.find("%%EOF") == std::string::npos) {
        // The last line has the reason. A library's complaint may name its path.
        std::string reason = folder.read("messages");
        reason.erase(reason.find_last_not_of(" \n") + 1);
        reason.erase(0, reason.find_last_of("\n/") + 1);
        throw InputError(
            fmt::format("gnuplot failed{}{:.200}", reason.empty() ? "" : ": ", printable(reason)));
    }
    // One seed gives the same bytes, so the time of day becomes a comment.
    if (const std::size_t date = pdf.rfind("/CreationDate ("); date != std::string::npos)
        std::fill(&pdf[date], &pdf[std::min(pdf.find('\n', date), pdf.size())], '%');
    files.by_extension["svg"] = std::move(svg);
    files.by_extension["pdf"] = std::move(pdf);
    return true;
}

} // namespace cogspan
