#pragma once

#include "lab/report/figure.hpp"
#include "lab/report/output_folder.hpp"

#include <variant>

namespace cogspan {

/// A page that opens offline, built from top to bottom. Every text is plain text, never markup.
class Report {
public:
    /// Up to `jobs` figures are drawn at once.
    explicit Report(std::string title, std::size_t jobs = 1) : title_(std::move(title)), jobs_(jobs) {}

    /// Whatever was assumed or may be amiss. They stand together, at this place.
    void warnings(std::span<const Diagnostic> diagnostics);
    void heading(std::string_view text);
    void paragraph(std::string_view text);
    void list(std::span<const std::string> items);
    /// In a fixed-width font, such as a command.
    void code(std::string_view text);
    /// With a `summary`, the table is folded away under it.
    void table(const Table& table, std::string_view summary = {});
    void figure(Figure figure);
    /// The parts of another, less its title and its warnings.
    void append(Report other);

    /// Writes report.html and figures/, in the folder's style, and returns the warnings as the page has them.
    /// A figure that cannot be drawn keeps its script and table, and both the page and the folder get a
    /// warning.
    std::vector<std::string> write(OutputFolder& folder) const;

private:
    std::vector<std::string> warning_texts(std::span<const Diagnostic> more) const;
    /// The figures' files go to `folder`.
    std::string render(OutputFolder& folder, std::vector<Diagnostic>& notes) const;

    std::string title_;
    std::size_t jobs_;
    std::vector<Diagnostic> warnings_;
    std::size_t warnings_place_ = 0;                       ///< among the parts
    std::vector<std::variant<std::string, Figure>> parts_; ///< a string is HTML
};

/// As results give it: without the quoted line, and without any folder outside the working one.
std::string shareable_text(const Diagnostic& warning);

std::string escape_html(std::string_view text);

} // namespace cogspan
