#include "lab/report/report.hpp"

#include "lab/report/gnuplot.hpp"
#include "lab/run/parallel.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"
#include "support/version.hpp"

#include <algorithm>
#include <cstring>
#include <fmt/core.h>
#include <set>

namespace cogspan {
namespace {

constexpr std::size_t most_table_rows = 2000;

constexpr std::string_view page_style = R"(
body { font: 16px/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff;
       max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h1 { font-size: 1.7rem; line-height: 1.25 }
h2 { font-size: 1.25rem; margin-top: 2.2rem }
p, li, figcaption { max-width: 48rem }
.table, pre { overflow-x: auto; margin: 1rem 0 }
pre { background: #f4f4f4; padding: .6rem .8rem }
table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums;
        border-top: 2px solid; border-bottom: 2px solid }
th, td { padding: .2rem .7rem; text-align: left }
th { border-bottom: 1px solid }
.number { text-align: right }
.picture { overflow-x: auto }
.picture img { zoom: 1.3 }
summary { cursor: pointer }
figure { margin: 1.5rem 0; break-inside: avoid }
figcaption, footer { font-size: .9rem; color: #444 }
footer { margin-top: 3rem }
a { color: #0072b2 }
)";

/// A file name that is safe anywhere, and not among `taken`.
std::string unique_stem(std::string_view name, std::set<std::string>& taken) {
    std::string stem;
    for (const char c : lower_case(name.substr(0, 100))) {
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_')
            stem += c;
        else if (!stem.empty() && stem.back() != '-')
            stem += '-';
    }
    if (stem.ends_with('-')) stem.pop_back();
    if (stem.empty()) stem = "figure";
    std::string unique = stem;
    for (int copy = 2; !taken.insert(unique).second; ++copy) unique = fmt::format("{}-{}", stem, copy);
    return unique;
}

/// An SVG as an image that needs no file.
std::string image_html(std::string_view svg) {
    std::string html = "<img alt=\"\" src=\"data:image/svg+xml,";
    for (const unsigned char c : svg) {
        const bool plain = c >= ' ' && c <= '~' && std::strchr("\"#%&<>", c) == nullptr;
        html += plain ? std::string(1, c) : fmt::format("%{:02X}", c);
    }
    return html + "\">";
}

std::string figure_html(std::size_t number, std::string_view picture, std::string_view caption,
                        std::string_view links) {
    return fmt::format("<figure>\n<div class=\"picture\" role=\"img\" aria-label=\"{0}\">{1}</div>\n"
                       "<figcaption><b>Figure {2}.</b> {0}{3}</figcaption>\n</figure>\n",
                       escape_html(caption), picture, number, links);
}

std::string list_html(std::span<const std::string> items) {
    std::string html = "<ul>\n";
    for (const std::string& item : items) html += "<li>" + escape_html(item) + "</li>\n";
    return html + "</ul>\n";
}

/// Adds the pictures to the files, or says why not.
std::optional<Diagnostic> draw(FigureFiles& files) {
    try {
        if (run_gnuplot(files)) return {};
        return Diagnostic{Severity::note, "the plots are left out, because gnuplot is not installed "
                                          "(Debian's package is gnuplot-nox)"};
    } catch (const InputError& error) {
        return Diagnostic{Severity::warning, fmt::format("the figure {} is left out, because {}", files.stem,
                                                         error.diagnostics().front().message)};
    }
}

std::string_view cell_class(const Column& column) {
    return column.type == Column::Type::text ? "" : " class=\"number\"";
}

} // namespace

std::string escape_html(std::string_view text) {
    std::string out;
    for (const char c : text) {
        switch (c) {
        case '&': out += "&amp;"; break;
        case '<': out += "&lt;"; break;
        case '>': out += "&gt;"; break;
        case '"': out += "&quot;"; break;
        case '\'': out += "&#39;"; break;
        // XML has no way to write the other control characters.
        default: out += static_cast<unsigned char>(c) < ' ' && c != '\n' ? ' ' : c;
        }
    }
    return out;
}

void Report::heading(std::string_view text) { parts_.emplace_back("<h2>" + escape_html(text) + "</h2>\n"); }

void Report::paragraph(std::string_view text) { parts_.emplace_back("<p>" + escape_html(text) + "</p>\n"); }

void Report::code(std::string_view text) { parts_.emplace_back("<pre>" + escape_html(text) + "</pre>\n"); }

void Report::list(std::span<const std::string> items) {
    if (!items.empty()) parts_.emplace_back(list_html(items));
}

void Report::warnings(std::span<const Diagnostic> diagnostics) {
    warnings_.insert(warnings_.end(), diagnostics.begin(), diagnostics.end());
    warnings_place_ = parts_.size();
}

std::string shareable_text(const Diagnostic& warning) {
    std::string place = warning.file.empty() ? "" : shown_path(warning.file);
    if (warning.line != 0) place += fmt::format(":{}", warning.line);
    return place.empty() ? warning.message : place + ": " + warning.message;
}

std::vector<std::string> Report::warning_texts(std::span<const Diagnostic> more) const {
    std::vector<std::string> texts;
    for (const auto& group : {std::span(warnings_), more})
        for (const Diagnostic& warning : group) texts.push_back(shareable_text(warning));
    return texts;
}

void Report::table(const Table& table, std::string_view summary) {
    std::string html = "<div class=\"table\"><table>\n<thead><tr>";
    for (const Column& column : table.columns())
        html += fmt::format("<th{}>{}</th>", cell_class(column), escape_html(column.name));
    html += "</tr></thead>\n<tbody>\n";
    for (std::size_t row = 0; row < std::min(table.rows(), most_table_rows); ++row) {
        html += "<tr>";
        for (const Column& column : table.columns())
            html += fmt::format("<td{}>{}</td>", cell_class(column), escape_html(column.shown(row)));
        html += "</tr>\n";
    }
    html += "</tbody></table></div>\n";
    if (table.rows() > most_table_rows)
        html += fmt::format("<p>These are the first {} of {} rows.</p>\n", most_table_rows, table.rows());
    if (!summary.empty())
        html = fmt::format("<details><summary>{}</summary>\n{}</details>\n", escape_html(summary), html);
    parts_.emplace_back(std::move(html));
}

void Report::figure(Figure figure) {
    if (!figure.panels.empty()) parts_.emplace_back(std::move(figure));
}

void Report::append(Report other) { std::ranges::move(other.parts_, std::back_inserter(parts_)); }

std::vector<std::string> Report::write(OutputFolder& folder) const {
    std::vector<Diagnostic> notes;
    folder.write("report.html", render(folder, notes));
    for (const Diagnostic& note : notes) folder.note(note);
    return warning_texts(notes);
}

std::string Report::render(OutputFolder& folder, std::vector<Diagnostic>& notes) const {
    const FigureStyle& style = folder.figure_style();
    std::vector<FigureFiles> files(parts_.size());
    std::set<std::string> stems;
    std::set<std::string> texts;
    for (std::size_t at = 0; at < parts_.size(); ++at)
        if (const auto* figure = std::get_if<Figure>(&parts_[at]))
            files[at] =
                figure_files(style.relabelled(*figure, texts), unique_stem(figure->name, stems), style.width);
    notes = style.unused_labels(texts);
    std::vector<std::optional<Diagnostic>> failures(parts_.size());
    parallel_for(parts_.size(), jobs_, [&](std::size_t at, std::size_t) {
        if (std::holds_alternative<Figure>(parts_[at])) failures[at] = draw(files[at]);
    });
    for (const std::optional<Diagnostic>& failure : failures)
        if (failure && std::ranges::count(notes, failure->message, &Diagnostic::message) == 0)
            notes.push_back(*failure);

    std::string body;
    std::size_t figures = 0;
    for (std::size_t at = 0; at <= parts_.size(); ++at) {
        if (at == warnings_place_ && !(warnings_.empty() && notes.empty()))
            body += "<h2>Assumptions and warnings</h2>\n" + list_html(warning_texts(notes));
        if (at == parts_.size()) break;
        const auto& part = parts_[at];
        if (const auto* html = std::get_if<std::string>(&part)) body += *html;
        const auto* figure = std::get_if<Figure>(&part);
        if (figure == nullptr) continue;
        std::string links;
        for (const auto& [extension, contents] : files[at].by_extension) {
            const std::string name = fmt::format("figures/{}.{}", files[at].stem, extension);
            folder.write(name, contents);
            links += fmt::format(" <a href=\"{}\">{}</a>", name, upper_case(extension));
        }
        if (!failures[at])
            body += figure_html(++figures, image_html(files[at].by_extension["svg"]), figure->caption, links);
    }
    return fmt::format("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                       "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                       "<title>{0}</title>\n<style>{1}</style>\n</head>\n<body>\n<h1>{0}</h1>\n{2}"
                       "<footer>Made by cogspan {3}.</footer>\n</body>\n</html>\n",
                       escape_html(title_), page_style, body, version());
}

} // namespace cogspan
