#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace cogspan {

/// The finished cells of a sweep or pieces of a fit, in a file that survives a kill at any moment. Each is a
/// line with its own checksum, in the order of finishing. Only their places are kept in memory. Failures are
/// InputErrors.
class Journal {
public:
    /// Starts the file, or takes up what a `command` with the same `identity` left in it. With no path it is
    /// kept in memory.
    Journal(std::string path, const std::string& identity, std::size_t cells,
            const std::string& command = "sweep");
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;
    /// Removes the file if it has no cell.
    ~Journal();

    std::size_t finished() const;
    /// After the last cell that is finished.
    std::size_t end() const;
    bool has(std::size_t cell) const;
    /// `record` is one line. From any thread.
    void add(std::size_t cell, std::string_view record);
    std::string read(std::size_t cell) const;
    /// Once the results are safe.
    void remove();

private:
    struct Descriptor {
        int number;
        ~Descriptor();
    };

    std::string line_at(std::uint64_t offset) const;
    void append(std::string_view line);
    void place(std::size_t cell, std::uint64_t offset);
    void recover();
    [[noreturn]] void refuse(const std::string& message) const;

    std::string path_;
    Descriptor file_;
    std::size_t cells_;
    std::vector<std::uint64_t> offsets_; ///< by cell; 0 until it is finished
    std::uint64_t end_ = 0;
    std::size_t finished_ = 0;
    mutable std::mutex mutex_;
};

} // namespace cogspan
