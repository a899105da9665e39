#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace cogspan {

/// A user's file: UTF-8 text, and the name by which messages call it.
struct SourceFile {
    std::string name;
    std::string text;

    /// Where the text of a model in several files goes on from another of them.
    struct Part {
        std::size_t offset = 0;
        std::string name;
        std::size_t line = 1; ///< in that file
    };
    std::vector<Part> parts;
};

/// The offset of what no file holds, such as a command from a driver.
constexpr std::uint32_t nowhere = ~std::uint32_t{0};

enum class Severity { note, warning, error };

struct Diagnostic {
    Severity severity = Severity::error;
    std::string message;
    std::string file;       ///< empty where no file is at fault
    std::size_t line = 0;   ///< from 1; 0 for the whole file
    std::size_t column = 0; ///< in characters, from 1
    std::string quote;      ///< the line, and a caret under it

    /// What it is about, where code needs to know: a parameter, a setting as NAME=VALUE, or the like. Nothing
    /// reads `message` for that.
    std::string subject;

    /// `file:line:column: error: message` and the quote, with no final newline.
    std::string text() const;
};

/// A diagnostic that points at byte `offset` of `source`.
Diagnostic locate(const SourceFile& source, std::size_t offset, std::string message,
                  Severity severity = Severity::error);

/// A user's mistake, as opposed to a bug of ours. what() is ready to print.
class InputError : public std::runtime_error {
public:
    explicit InputError(std::string message);
    /// A fault of a whole file.
    InputError(std::string file, std::string message);
    explicit InputError(Diagnostic diagnostic);
    explicit InputError(std::vector<Diagnostic> diagnostics);

    const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

private:
    std::vector<Diagnostic> diagnostics_;
};

/// Collects the problems of one pass. Past limits::diagnostics of a severity it only counts them.
class Diagnostics {
public:
    void add(Diagnostic diagnostic);
    void add(Severity severity, const SourceFile& source, std::size_t offset, std::string message);
    void error(const SourceFile& source, std::size_t offset, std::string message);
    void warning(const SourceFile& source, std::size_t offset, std::string message);

    std::size_t errors() const { return counts_[static_cast<int>(Severity::error)]; }
    /// In file order, with a last note on how many were left out.
    std::vector<Diagnostic> list() const;
    /// Throws an InputError that carries the whole list, warnings too.
    void throw_if_errors() const;

private:
    std::vector<Diagnostic> kept_;
    std::size_t counts_[3] = {};
};

/// "; did you mean 'x'?" for the nearest of `known`, ignoring case, or "" if none is near.
std::string suggest(std::string_view word, std::span<const std::string> known);

} // namespace cogspan
