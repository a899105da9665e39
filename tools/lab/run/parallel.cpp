#include "lab/run/parallel.hpp"

#include "support/interrupt.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <vector>

namespace cogspan {

std::size_t worker_count(std::size_t count, std::size_t jobs) {
    if (jobs == 1 || count <= 1) return 1;
    const auto cores = static_cast<std::size_t>(tbb::info::default_concurrency());
    return std::min({count, cores, jobs == 0 ? cores : jobs});
}

void parallel_for(std::size_t count, std::size_t jobs,
                  const std::function<void(std::size_t index, std::size_t worker)>& work) {
    const std::size_t workers = worker_count(count, jobs);
    if (workers == 1) {
        for (std::size_t index = 0; index < count; ++index) {
            InterruptWatch::poll();
            work(index, 0);
        }
        return;
    }

    struct Failure {
        std::size_t index;
        std::exception_ptr error;
    };
    std::vector<Failure> failures(workers, {count, nullptr});
    std::atomic<std::size_t> next = 0;
    const auto take_turns = [&](std::size_t worker) {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                InterruptWatch::poll();
                work(index, worker);
            } catch (...) {
                failures[worker] = {index, std::current_exception()};
                next = count;
            }
        }
    };
    std::mutex mutex;
    std::condition_variable finished;
    std::size_t busy = 0;
    const auto help = [&, watch = InterruptWatch::current()](std::size_t worker) {
        const InterruptWatch::Cover cover(watch);
        std::unique_lock lock(mutex);
        ++busy;
        lock.unlock();
        take_turns(worker);
        lock.lock();
        --busy;
        finished.notify_one();
    };
    // The caller is worker 0, since only its thread draws the progress bar and hears Ctrl-C. It goes on
    // listening while the others finish.
    const auto is_left_alone = [&] {
        std::unique_lock lock(mutex);
        return finished.wait_for(lock, std::chrono::milliseconds(10), [&] { return busy == 0; });
    };
    tbb::task_arena(static_cast<int>(workers)).execute([&] {
        tbb::task_group group;
        for (std::size_t worker = 1; worker < workers; ++worker) group.run([&help, worker] { help(worker); });
        take_turns(0);
        try {
            while (!is_left_alone()) InterruptWatch::poll();
        } catch (...) {
            failures[0] = {0, std::current_exception()};
        }
        group.wait();
    });
    if (const Failure first = std::ranges::min(failures, {}, &Failure::index); first.error)
        std::rethrow_exception(first.error);
}

} // namespace cogspan
