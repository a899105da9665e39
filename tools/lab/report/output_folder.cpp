#include "lab/report/output_folder.hpp"

#include "lab/report/moves.hpp"
#include "support/interrupt.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <fstream>
#include <map>
#include <sys/file.h>
#include <thread>
#include <unistd.h>
#include <utility>

namespace cogspan {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view staging_prefix = ".cogspan-unfinished-";
constexpr const char* plan_name = "moves";
constexpr const char* ledger_header = "cogspan files 1";

using Ledger = std::map<std::string, std::string>;

InputError folder_error(const fs::path& path, std::string_view action, std::string_view reason) {
    return InputError(path.string(), fmt::format("cannot {}: {}", action, reason));
}

/// Empty if it is not a readable file.
std::string hash_of_file(const fs::path& path) {
    std::error_code unused;
    if (!fs::is_regular_file(fs::symlink_status(path, unused))) return {};
    std::ifstream in(path, std::ios::binary);
    std::string hashes;
    std::string block(1 << 16, '\0');
    while (in.read(block.data(), block.size()).gcount() > 0) {
        InterruptWatch::poll();
        hashes += content_hash(std::string_view(block).substr(0, in.gcount()));
    }
    return in.eof() ? content_hash(hashes) : "";
}

/// Empty once all its files have gone.
Ledger read_ledger(const fs::path& folder) {
    Ledger ledger;
    std::ifstream in(folder / OutputFolder::ledger_name);
    std::string hash;
    std::string name;
    if (!std::getline(in, name) || name != ledger_header) return ledger;
    while (in >> hash >> std::ws && std::getline(in, name))
        if (!name.starts_with('/') && name.find("..") == std::string::npos) ledger[name] = hash;
    std::error_code unused;
    const auto is_left = [&](const auto& entry) { return fs::exists(folder / entry.first, unused); };
    return std::ranges::any_of(ledger, is_left) ? ledger : Ledger();
}

/// The command whose results have these names, or nothing.
std::string_view command_behind(const std::vector<std::string>& names) {
    constexpr std::pair<const char*, std::string_view> marks[] = {
        {"fit.json", "fit"},        {"sweep.json", "sweep"},
        {"ranking.csv", "compare"}, {"responses.csv", "condition"},
        {"trials.csv", "simulate"}, {"scoreboard.csv", "simulate EXPERIMENT EXPERIMENT..."},
        {"run.json", "score"}};
    for (const auto& [name, command] : marks)
        if (contains(names, name)) return command;
    return {};
}

/// A descriptor that holds the folder's lock, or -1.
int lock_folder(const fs::path& folder, int how) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0 || flock(descriptor, how) == 0) return descriptor;
    const int reason = errno;
    close(descriptor);
    errno = reason;
    return -1;
}

/// While one lives, no other run opens or commits to the folder.
class FolderTurn {
public:
    explicit FolderTurn(const fs::path& folder) {
        while ((lock_ = lock_folder(folder, LOCK_EX | LOCK_NB)) < 0 && errno == EWOULDBLOCK) {
            InterruptWatch::poll();
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
    }
    FolderTurn(const FolderTurn&) = delete;
    FolderTurn& operator=(const FolderTurn&) = delete;
    ~FolderTurn() {
        if (lock_ >= 0) close(lock_);
    }

private:
    int lock_ = -1;
};

void remove_abandoned_staging(const fs::path& folder) {
    std::error_code unused;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unused)) {
        if (!entry.path().filename().string().starts_with(staging_prefix)) continue;
        if (const int lock = lock_folder(entry.path(), LOCK_EX | LOCK_NB); lock >= 0) {
            finish_moves(folder, entry.path() / plan_name);
            fs::remove_all(entry.path(), unused);
            close(lock);
        }
    }
}

bool flush_to_disk(const fs::path& path) {
    const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) return false;
    const bool flushed = fsync(descriptor) == 0;
    return close(descriptor) == 0 && flushed;
}

} // namespace

OutputFolder::OutputFolder(std::string path, std::vector<std::string> inputs, FigureStyle style)
    : path_(std::move(path)), inputs_(std::move(inputs)), figure_style_(std::move(style)) {
    if (path_.empty()) throw InputError("the output folder's name is empty");
    try {
        make_staging();
    } catch (...) {
        discard();
        throw;
    }
}

OutputFolder::~OutputFolder() { discard(); }

void OutputFolder::make_staging() {
    std::error_code error;
    for (fs::path folder = path_; folder.has_relative_path() && !fs::exists(folder, error);
         folder = folder.parent_path())
        created_.push_back(folder.string());
    fs::create_directories(path_, error);
    if (error) throw folder_error(path_, "make this folder", error.message());

    const FolderTurn turn(path_);
    remove_abandoned_staging(path_);
    std::string pattern = fmt::format("{}/{}XXXXXX", path_, staging_prefix);
    if (mkdtemp(pattern.data()) == nullptr) throw folder_error(path_, "write here", std::strerror(errno));
    staging_ = pattern;
    lock_ = lock_folder(staging_, LOCK_EX);
}

void OutputFolder::discard() {
    std::error_code unused;
    if (!staging_.empty()) fs::remove_all(staging_, unused);
    if (lock_ >= 0) close(lock_);
    for (const std::string& folder : created_) rmdir(folder.c_str());
    staging_.clear();
    lock_ = -1;
}

bool OutputFolder::is_input(const std::string& name) const {
    std::error_code unused;
    return std::ranges::any_of(inputs_, [&](const std::string& input) {
        return fs::equivalent(input, fs::path(path_) / name, unused);
    });
}

void OutputFolder::check_place(const std::string& name) const {
    std::error_code unused;
    const fs::path target = fs::path(path_) / name;
    if (fs::is_directory(target, unused)) throw folder_error(target, "write it", "a folder has that name");
    if (is_input(name))
        throw folder_error(target, "write it", "it is one of the inputs; choose another output folder");
}

void OutputFolder::check_owner(const std::vector<std::string>& names) const {
    std::vector<std::string> earlier;
    for (const auto& [name, hash] : read_ledger(path_)) earlier.push_back(name);
    std::error_code unused;
    for (const std::string command : {"sweep", "fit"})
        if (fs::exists(fs::path(path_) / (command + ".journal"), unused))
            earlier.push_back(command + ".json");
    if (const std::string_view owner = command_behind(earlier);
        !owner.empty() && owner != command_behind(names))
        throw folder_error(
            path_, "write here",
            fmt::format("it holds the results of `cogspan {}`; choose another output folder", owner));
}

void OutputFolder::expect(const std::vector<std::string>& names) const {
    for (const std::string& name : names) check_place(name);
    check_owner(names);
}

void OutputFolder::write(const std::string& name, std::string_view contents) {
    if (staging_.empty()) throw std::logic_error("a folder was written to after its commit");
    InterruptWatch::poll();
    const fs::path target = fs::path(path_) / name;
    const fs::path draft = fs::path(staging_) / "new" / name;
    if (!contains(names_, name)) {
        check_place(name);
        std::error_code unused;
        fs::create_directories(draft.parent_path(), unused);
        names_.push_back(name);
    }
    std::ofstream out(draft, std::ios::binary | std::ios::app);
    out << contents;
    out.close();
    if (!out) throw folder_error(target, "write it", std::strerror(errno));
}

std::string OutputFolder::spare_name(const std::string& name) const {
    std::error_code unused;
    for (int copy = 1;; ++copy) {
        fs::path spare = name;
        spare.replace_extension(fmt::format(".kept-{}{}", copy, spare.extension().string()));
        if (!fs::exists(fs::symlink_status(path_ / spare, unused))) return spare.string();
    }
}

std::vector<Diagnostic> OutputFolder::commit() {
    const fs::path folder = path_;
    const fs::path drafts = fs::path(staging_).filename() / "new";
    const fs::path bin = fs::path(staging_).filename() / "old";
    const FolderTurn turn(folder);
    check_owner(names_);
    Ledger ledger = read_ledger(folder);
    std::error_code unused;

    // The old files all leave before a new one comes, so that nobody who looks in sees two runs mixed.
    std::vector<Move> moves;
    for (const std::string& name : std::vector(names_.rbegin(), names_.rend())) {
        const std::string fresh = hash_of_file(folder / drafts / name);
        const std::string recorded = std::exchange(ledger[name], fresh);
        if (!fs::exists(fs::symlink_status(folder / name, unused))) continue;
        const std::string present = hash_of_file(folder / name);
        if (!present.empty() && (present == recorded || present == fresh)) {
            moves.push_back({name, bin / name});
            continue;
        }
        moves.push_back({name, spare_name(name)});
        note({Severity::note,
              fmt::format("the file that was here is not as cogspan wrote it, so it is kept as {}",
                          spare_name(name)),
              (folder / name).string()});
    }
    std::string listing = fmt::format("{}\n", ledger_header);
    const auto is_stale = [&](const std::string& name) {
        return std::ranges::any_of(superseded_,
                                   [&](const std::string& prefix) { return name.starts_with(prefix); }) &&
               !contains(names_, name) && !is_input(name);
    };
    for (const auto& [name, hash] : ledger) {
        if (!is_stale(name))
            listing += fmt::format("{} {}\n", hash, name);
        else if (hash_of_file(folder / name) == hash)
            moves.push_back({name, bin / name});
    }
    write(ledger_name, listing);
    if (fs::exists(fs::symlink_status(folder / ledger_name, unused)))
        moves.push_back({ledger_name, bin / ledger_name});
    for (const std::string& name : names_) {
        if (!flush_to_disk(folder / drafts / name))
            throw folder_error(folder / name, "write it", std::strerror(errno));
        moves.push_back({drafts / name, name});
    }
    move_all(folder, moves, fs::path(staging_) / plan_name);
    discard();
    return std::move(notes_);
}

} // namespace cogspan
