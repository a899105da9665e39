#include "lab/fit/journal.hpp"

#include "support/diagnostics.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

#include <cerrno>
#include <charconv>
#include <cstring>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

namespace cogspan {
namespace {

constexpr std::size_t checksum_width = 17; // with its space

} // namespace

Journal::Descriptor::~Descriptor() {
    if (number >= 0) close(number);
}

Journal::Journal(std::string path, const std::string& identity, std::size_t cells, const std::string& command)
    : path_(std::move(path)), file_{path_.empty() ? memfd_create("journal", MFD_CLOEXEC)
                                                  : open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)},
      cells_(cells) {
    if (file_.number < 0) refuse(fmt::format("cannot open it: {}", std::strerror(errno)));
    if (flock(file_.number, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        refuse(fmt::format("another {} is running in this folder; wait for it, or choose another folder",
                           command));
    const std::string header = fmt::format("cogspan {} journal 2 {}\n", command, identity),
                      found = line_at(0);
    if (!header.starts_with(found))
        refuse(
            fmt::format("it holds an unfinished {} of other files, settings or another version; repeat that "
                        "command to finish it, or remove this file to start anew",
                        command));
    append(header);
    recover();
}

Journal::~Journal() {
    if (finished_ == 0) remove();
}

/// A line that a crash tore or damaged is passed over, so its cell runs again.
void Journal::recover() {
    for (std::string line = line_at(end_); line.ends_with('\n'); end_ += line.size(), line = line_at(end_)) {
        InterruptWatch::poll();
        if (line.size() <= checksum_width) continue;
        const std::string_view body = std::string_view(line).substr(checksum_width);
        std::size_t cell = cells_;
        std::from_chars(body.data(), body.data() + body.size(), cell);
        if (line.starts_with(content_hash(body)) && cell < cells_ && !has(cell)) place(cell, end_);
    }
}

void Journal::place(std::size_t cell, std::uint64_t offset) {
    if (cell >= cells_) throw std::out_of_range("the journal has no such cell");
    if (cell >= offsets_.size()) offsets_.resize(cell + 1);
    offsets_[cell] = offset;
    ++finished_;
}

std::size_t Journal::end() const {
    const std::lock_guard lock(mutex_);
    return offsets_.size();
}

std::size_t Journal::finished() const {
    const std::lock_guard lock(mutex_);
    return finished_;
}

bool Journal::has(std::size_t cell) const {
    const std::lock_guard lock(mutex_);
    return cell < offsets_.size() && offsets_[cell] != 0;
}

void Journal::add(std::size_t cell, std::string_view record) {
    const std::string body = fmt::format("{} {}\n", cell, record);
    const std::string line = content_hash(body) + ' ' + body;
    const std::lock_guard lock(mutex_);
    if (cell < offsets_.size() && offsets_[cell] != 0) return;
    append(line);
    place(cell, end_ - line.size());
}

std::string Journal::read(std::size_t cell) const {
    if (!has(cell)) throw std::logic_error("the cell is not finished");
    const std::string line = line_at(offsets_[cell]);
    const std::size_t start = line.find(' ', checksum_width) + 1;
    return line.substr(start, line.size() - start - 1);
}

void Journal::remove() { unlink(path_.c_str()); }

std::string Journal::line_at(std::uint64_t offset) const {
    std::string line;
    char block[1 << 14];
    while (!line.ends_with('\n')) {
        const ssize_t count =
            pread(file_.number, block, sizeof block, static_cast<off_t>(offset + line.size()));
        if (count < 0) refuse(fmt::format("cannot read it: {}", std::strerror(errno)));
        if (count == 0) break;
        const std::string_view text(block, count);
        line += text.substr(0, std::min(text.find('\n'), text.size()) + 1);
    }
    return line;
}

void Journal::append(std::string_view line) {
    for (std::size_t written = 0; written < line.size();) {
        const ssize_t count = pwrite(file_.number, line.data() + written, line.size() - written,
                                     static_cast<off_t>(end_ + written));
        if (count < 0) refuse(fmt::format("cannot write it: {}", std::strerror(errno)));
        written += count;
    }
    end_ += line.size();
}

void Journal::refuse(const std::string& message) const { throw InputError(path_, message); }

} // namespace cogspan
