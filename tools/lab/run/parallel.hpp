#pragma once

#include <cstddef>
#include <functional>

namespace cogspan {

/// How many workers parallel_for() uses for `count` pieces. `jobs` is --jobs; 0 means all cores.
std::size_t worker_count(std::size_t count, std::size_t jobs);

/// Calls `work(index, worker)` for each index below `count`, starting them in order. No two calls with the
/// same `worker` overlap, so it can index state that is reused. With one worker it is a plain loop.
/// If calls throw, no more are started and the exception of the lowest index is thrown here.
void parallel_for(std::size_t count, std::size_t jobs,
                  const std::function<void(std::size_t index, std::size_t worker)>& work);

} // namespace cogspan
