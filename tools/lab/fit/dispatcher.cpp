#include "lab/fit/dispatcher.hpp"

#include "lab/run/parallel.hpp"
#include "support/text.hpp"

namespace cogspan {

Dispatcher::Dispatcher(Options options, std::string identity, Work work, std::size_t jobs)
    : options_(std::move(options)), identity_(std::move(identity)), work_(std::move(work)), jobs_(jobs),
      progress_(options_.show_progress, "Fitting", 0) {
    progress_.log_without_terminal();
    if (options_.journal.empty()) return;
    constexpr std::size_t most_pieces = 100'000'000;
    const Journal& journal = journal_.emplace(options_.journal, "of pieces", most_pieces, "fit");
    for (std::size_t cell = 0; cell < journal.end(); ++cell)
        if (const std::string record = journal.has(cell) ? journal.read(cell) : "";
            record.starts_with(identity_))
            cells_.emplace(record.substr(0, record.find(' ')), cell);
    recovered_ = cells_.size();
}

std::vector<std::string> Dispatcher::run(std::span<const std::string> requests) {
    std::vector<std::string> results(requests.size()), keys;
    std::vector<std::size_t> pending;
    for (std::size_t i = 0; i < requests.size(); ++i) {
        const std::string& key = keys.emplace_back(identity_ + content_hash(requests[i]));
        if (const auto known = cells_.find(key); known != cells_.end() && journal_)
            results[i] = journal_->read(known->second).substr(key.size() + 1);
        else
            pending.push_back(i);
    }
    progress_.skip(requests.size() - pending.size());

    const std::size_t first_cell = journal_ ? journal_->end() : 0;
    const auto keep = [&](std::size_t piece, const std::string& result) {
        results[pending.at(piece)] = result;
        if (journal_) journal_->add(first_cell + piece, keys[pending[piece]] + ' ' + result);
        progress_.advance();
    };
    const auto request = [&](std::size_t piece) { return requests[pending.at(piece)]; };
    if (options_.spread) {
        if (!pending.empty()) options_.spread({pending.size(), request, keep});
    } else {
        // With fewer pieces than cores, it is the people of each that are spread over them.
        const bool few = 2 * pending.size() <= worker_count(SIZE_MAX, jobs_);
        parallel_for(pending.size(), few ? 1 : jobs_, [&](std::size_t piece, std::size_t) {
            keep(piece, work_(request(piece), few ? jobs_ : 1));
        });
    }
    return results;
}

void Dispatcher::remove_journal() {
    if (journal_) journal_->remove();
}

} // namespace cogspan
