#include "lab/report/gnuplot.hpp"

#include "lab/report/report.hpp"
#include "support/diagnostics.hpp"
#include "support/interrupt.hpp"

#include <cerrno>
#include <charconv>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>
#include <spawn.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

extern char** environ; // NOLINT(readability-redundant-declaration): not every unistd.h has it

namespace cogspan {
namespace {

constexpr std::string_view stand_in_mark = "~";
constexpr char stand_in_padding = 'x';

class ScratchFile {
public:
    explicit ScratchFile(std::string_view contents = "") {
        if (!file_ || std::fwrite(contents.data(), 1, contents.size(), file_.get()) != contents.size() ||
            std::fseek(file_.get(), 0, SEEK_SET) != 0)
            throw InputError(fmt::format("a temporary file cannot be written: {}", std::strerror(errno)));
    }
    int descriptor() const { return fileno(file_.get()); }
    std::string contents() const {
        std::string text;
        char block[1 << 14];
        for (ssize_t size = 0; (size = pread(descriptor(), block, sizeof block, text.size())) > 0;)
            text.append(block, size);
        return text;
    }

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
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

std::string GnuplotScript::quoted(std::string_view text) {
    if (text.empty()) return "''";
    std::string stand_in = fmt::format("{}{}", stand_in_mark, texts_.size());
    stand_in.resize(std::max(stand_in.size(), std::min<std::size_t>(character_count(text), 80)),
                    stand_in_padding);
    texts_.emplace_back(text);
    return "'" + stand_in + "'";
}

std::string GnuplotScript::with_texts(std::string_view svg) const {
    std::string out;
    for (std::size_t at = 0; (at = svg.find(stand_in_mark)) != std::string_view::npos;) {
        const std::size_t end = svg.find('<', at);
        std::size_t number = texts_.size();
        std::from_chars(svg.data() + at + 1, svg.data() + svg.size(), number);
        if (number >= texts_.size() || end == std::string_view::npos)
            throw InputError("gnuplot's drawing is not as expected");
        out += svg.substr(0, at);
        out += escape_html(texts_[number]);
        svg.remove_prefix(end);
    }
    return out += svg;
}

std::optional<std::string> GnuplotScript::run() const {
    const ScratchFile input(script_);
    const ScratchFile output;
    const ScratchFile messages;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input.descriptor(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages.descriptor(), STDERR_FILENO);
    char program[] = "gnuplot";
    char without_user_settings[] = "--default-settings";
    char* const arguments[] = {program, without_user_settings, nullptr};
    pid_t child = 0;
    const int failure =
        posix_spawnp(&child, program, &actions, nullptr, arguments, gnuplot_environment().data());
    posix_spawn_file_actions_destroy(&actions);
    if (failure == ENOENT) return {};
    if (failure != 0) throw InputError(fmt::format("gnuplot cannot be started: {}", std::strerror(failure)));

    const bool succeeded = Child(child).wait(std::chrono::seconds(60));
    const std::string svg = output.contents();
    if (!succeeded || svg.find("<svg") == std::string::npos ||
        svg.find("viewBox=\"0 0 ") == std::string::npos || svg.find("</svg>") == std::string::npos) {
        // The last line has the reason. A library's complaint may name its path.
        std::string reason = messages.contents();
        reason.erase(reason.find_last_not_of(" \n") + 1);
        reason.erase(0, reason.find_last_of("\n/") + 1);
        throw InputError(
            fmt::format("gnuplot failed{}{:.200}", reason.empty() ? "" : ": ", printable(reason)));
    }
    return with_texts(svg);
}

} // namespace cogspan
