#pragma once

#include <filesystem>
#include <vector>

namespace cogspan {

/// A renaming within a folder, by relative names. Nothing has the second name when its turn comes.
struct Move {
    std::filesystem::path from;
    std::filesystem::path to;
};

/// Makes all the moves, in order, or throws InputError and makes none. A kill cannot leave them half made: a
/// process of their own makes them, and `plan` records them in case that dies too.
void move_all(const std::filesystem::path& folder, const std::vector<Move>& moves,
              const std::filesystem::path& plan);

/// Makes the moves that are left of a `plan`, if there is one.
void finish_moves(const std::filesystem::path& folder, const std::filesystem::path& plan);

} // namespace cogspan
