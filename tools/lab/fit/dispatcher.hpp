#pragma once

#include "lab/fit/journal.hpp"
#include "lab/run/progress.hpp"

#include <functional>
#include <optional>
#include <span>
#include <unordered_map>

namespace cogspan {

/// Work that other processes can do, such as the cells of a sweep. A request and its result are texts.
struct Pieces {
    std::size_t count = 0;
    std::function<std::optional<std::string>(std::size_t)> request; ///< none for a piece that is done
    std::function<void(std::size_t, const std::string& result)> keep;
};

/// Gets the pieces of a fit done, here or elsewhere. It keeps each result in a journal, by its request: a fit
/// that is started again asks for the same pieces, and so runs through them to where it was.
class Dispatcher {
public:
    struct Options {
        std::string journal; ///< a path, if there is to be one
        std::function<void(const Pieces&)> spread;
        bool show_progress = false;
    };
    using Work = std::function<std::string(const std::string& request, std::size_t jobs)>;

    /// Of the journal's pieces, only those with the same `identity` are used.
    Dispatcher(Options options, std::string identity, Work work, std::size_t jobs);

    /// How many pieces the journal had at the start.
    std::size_t recovered() const { return recovered_; }
    Progress& progress() { return progress_; }
    std::vector<std::string> run(std::span<const std::string> requests);
    /// Once the results are safe.
    void remove_journal();

private:
    Options options_;
    std::string identity_;
    Work work_;
    std::size_t jobs_;
    Progress progress_;
    std::optional<Journal> journal_;
    std::unordered_map<std::string, std::size_t> cells_; ///< of the journal, by key
    std::size_t recovered_ = 0;
};

} // namespace cogspan
