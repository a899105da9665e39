#include "lab/report/moves.hpp"

#include "kernel/files.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cogspan {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) {
    struct stat status {};
    return lstat(path.c_str(), &status) == 0;
}

/// Those already made are passed over. Returns the first that fails. It allocates nothing, as it runs after a
/// fork.
const Move* make_moves(const std::vector<Move>& moves) {
    for (const Move& move : moves)
        if (!is_there(move.to) && rename(move.from.c_str(), move.to.c_str()) != 0) return &move;
    return nullptr;
}

} // namespace

void move_all(const fs::path& folder, const std::vector<Move>& moves, const fs::path& plan) {
    std::ostringstream listing;
    std::vector<Move> whole;
    std::error_code unused;
    for (const auto& [from, to] : moves) {
        listing << from << ' ' << to << '\n';
        whole.push_back({folder / from, folder / to});
        fs::create_directories(whole.back().to.parent_path(), unused);
    }
    write_file(plan, listing.str());
    if (const pid_t child = fork(); child == 0) {
        setsid();
        make_moves(whole);
        _exit(0);
    } else if (child > 0) {
        while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
        }
    }
    const Move* failed = make_moves(whole);
    if (failed == nullptr) return;
    const std::string reason = std::strerror(errno);
    for (const Move* move = failed; move-- != whole.data();) fs::rename(move->to, move->from, unused);
    fs::remove(plan, unused);
    throw InputError(failed->to.string(), "cannot write it: " + reason);
}

void finish_moves(const fs::path& folder, const fs::path& plan) {
    // The folder may have come from someone else.
    const auto stays_inside = [&](const fs::path& name) {
        std::error_code error;
        const fs::path way = fs::relative((folder / name).parent_path(), folder, error);
        return !error && !way.empty() && *way.begin() != ".." && name.filename() != "..";
    };
    std::ifstream listing(plan);
    std::vector<Move> moves;
    for (fs::path from, to; listing >> from >> to && stays_inside(from) && stays_inside(to);)
        moves.push_back({folder / from, folder / to});
    make_moves(moves);
}

} // namespace cogspan
