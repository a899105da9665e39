#include "support/diagnostics.hpp"

#include "support/limits.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>
#include <tuple>

namespace cogspan {
namespace {

/// The text on both sides of a place, cut to fit a terminal, over a caret.
std::string quote_line(std::string_view before, std::string_view after) {
    constexpr std::size_t reach = 80, widest_character = 4;
    std::vector<std::string_view> left =
        characters(before.substr(before.size() - std::min(before.size(), reach * widest_character)));
    std::vector<std::string_view> right = characters(after.substr(0, reach * widest_character));
    left.erase(left.begin(), left.end() - std::min(left.size(), reach));
    right.resize(std::min(right.size(), reach));

    std::string shown = fmt::format("{}{}", fmt::join(left, ""), fmt::join(right, ""));
    std::ranges::replace_if(
        shown, [](unsigned char byte) { return byte < ' ' && byte != '\t'; }, ' ');
    std::string margin;
    for (const std::string_view character : left) margin += character == "\t" ? '\t' : ' ';
    return fmt::format("  {}\n  {}^", shown, margin);
}

std::string joined_text(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) text += (text.empty() ? "" : "\n") + diagnostic.text();
    return text;
}

/// Edits that turn one word into the other, with a swap of neighbours counted as one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> above(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

std::string Diagnostic::text() const {
    constexpr const char* labels[] = {"note", "warning", "error"};
    std::string place = file;
    if (line != 0) place += fmt::format(":{}:{}", line, column);
    return fmt::format("{}{}{}: {}{}{}", place, place.empty() ? "" : ": ", labels[static_cast<int>(severity)],
                       message, quote.empty() ? "" : "\n", quote);
}

Diagnostic locate(const SourceFile& source, std::size_t offset, std::string message, Severity severity) {
    if (offset == nowhere) return {severity, std::move(message)};
    const std::string_view text = source.text;
    offset = std::min(offset, text.size());
    SourceFile::Part part{.name = source.name};
    for (const SourceFile::Part& later : source.parts)
        if (later.offset <= offset) part = later;
    std::size_t number = part.line;
    std::size_t start = part.offset;
    for (std::size_t i = start; i < offset; ++i) {
        const bool lone_return = text[i] == '\r' && (i + 1 == text.size() || text[i + 1] != '\n');
        if (text[i] == '\n' || lone_return) {
            ++number;
            start = i + 1;
        }
    }
    const std::string_view before = text.substr(start, offset - start);
    const std::string_view after = text.substr(offset, text.find_first_of("\r\n", offset) - offset);
    return {severity, std::move(message),          part.name,
            number,   character_count(before) + 1, quote_line(before, after)};
}

InputError::InputError(std::string message) : InputError(Diagnostic{.message = std::move(message)}) {}

InputError::InputError(std::string file, std::string message)
    : InputError(Diagnostic{.message = std::move(message), .file = std::move(file)}) {}

InputError::InputError(Diagnostic diagnostic) : InputError(std::vector{std::move(diagnostic)}) {}

InputError::InputError(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(joined_text(diagnostics)), diagnostics_(std::move(diagnostics)) {}

void Diagnostics::add(Diagnostic diagnostic) {
    if (counts_[static_cast<int>(diagnostic.severity)]++ < limits::diagnostics)
        kept_.push_back(std::move(diagnostic));
}

void Diagnostics::add(Severity severity, const SourceFile& source, std::size_t offset, std::string message) {
    // Locating reads the file up to the offset, so it is done only for those that are kept.
    if (counts_[static_cast<int>(severity)]++ < limits::diagnostics)
        kept_.push_back(locate(source, offset, std::move(message), severity));
}

void Diagnostics::error(const SourceFile& source, std::size_t offset, std::string message) {
    add(Severity::error, source, offset, std::move(message));
}

void Diagnostics::warning(const SourceFile& source, std::size_t offset, std::string message) {
    add(Severity::warning, source, offset, std::move(message));
}

std::vector<Diagnostic> Diagnostics::list() const {
    std::vector<Diagnostic> sorted = kept_;
    std::ranges::stable_sort(sorted, {},
                             [](const Diagnostic& d) { return std::tie(d.file, d.line, d.column); });
    if (const std::size_t hidden = counts_[0] + counts_[1] + counts_[2] - kept_.size(); hidden != 0)
        sorted.push_back({Severity::note, fmt::format("{} more not shown (the limit is {} of each severity)",
                                                      hidden, limits::diagnostics)});
    return sorted;
}

void Diagnostics::throw_if_errors() const {
    if (errors() != 0) throw InputError(list());
}

std::string suggest(std::string_view word, std::span<const std::string> known) {
    constexpr std::size_t longest = 100;
    if (word.size() > longest) return {};
    const std::string wanted = lower_case(word);
    std::size_t least = std::clamp<std::size_t>(wanted.size() / 3, 1, 3) + 1;
    const std::string* nearest = nullptr;
    for (const std::string& name : known) {
        if (name.size() >= wanted.size() + least || wanted.size() >= name.size() + least) continue;
        if (const std::size_t distance = edit_distance(wanted, lower_case(name)); distance < least) {
            least = distance;
            nearest = &name;
        }
    }
    return nearest != nullptr ? fmt::format("; did you mean '{}'?", *nearest) : std::string();
}

} // namespace cogspan
