#include "lab/data/stray_rows.hpp"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

namespace cogspan {
namespace {

/// Gorilla gives every event a response and a Correct, so only its name for the kind of event tells them
/// apart.
void refuse_gorilla_events(const DataFile& file) {
    const std::optional<std::size_t> zone = file.csv().find_as_typed("Zone Type");
    const std::optional<std::size_t> column = zone ? zone : file.csv().find_as_typed("Response Type");
    if (!column || !file.csv().find_as_typed("Event Index") || file.chooses_by(*column)) return;
    const DataFile::Counts kinds = file.counts(*column);
    if (kinds.size() < 2) return;
    const auto response = kinds.lower_bound("response");
    throw file.csv().error(fmt::format(
        "this is a log of {} kinds of event; choose those that are trials, as with {}", kinds.size(),
        option_text(
            {file.heading(*column), (response != kinds.end() ? *response : *kinds.rbegin()).first, true})));
}

bool is_practice_flag(const std::string& key) {
    return key == "practice" || key == "is_practice" || key == "ispractice" ||
           (key.starts_with("practi") && key.ends_with(".ran"));
}

/// In these, "practice" is a word that was shown or given.
bool holds_words(const std::string& key) {
    constexpr std::string_view stems[] = {"word", "stim",     "item",      "target",   "prime",   "cue",
                                          "text", "response", "presented", "recalled", "expected"};
    return std::ranges::any_of(stems,
                               [&](std::string_view stem) { return key.find(stem) != std::string::npos; });
}

} // namespace

void refuse_event_rows(const DataFile& file, std::size_t response, const DataFile::RowTest& is_answered) {
    if (file.is_ours()) return;
    refuse_gorilla_events(file);
    std::size_t rows = 0, others = 0;
    file.each_row([&](const CsvFile::Row& row) {
        ++rows;
        others += is_answered(row) ? 0 : 1;
    });
    if (others < 2 || 3 * others < rows || file.is_vouched_for(response, "")) return;
    if (const std::string filter = file.filter_for(is_answered); !filter.empty())
        throw file.csv().error(
            fmt::format("{} of the {} rows have no response, and are of other kinds than those that have. If "
                        "they are no trials, as in a "
                        "log of events, give {}; if they are trials that nobody answered, give {}",
                        others, rows, filter, file.vouching(response, "")));
}

void refuse_practice_rows(const DataFile& file) {
    struct Marks {
        std::size_t column = 0;
        bool is_flag = false;
        std::size_t rows = 0;
        std::set<std::string> values;
    };
    std::vector<Marks> columns;
    for (std::size_t column = 0; column < file.csv().header().size(); ++column)
        if (const std::string key = column_key(file.heading(column));
            file.is_spare(column) && !holds_words(key))
            columns.push_back({column, is_practice_flag(key)});
    std::size_t rows = 0;
    file.each_row([&](const CsvFile::Row& row) {
        ++rows;
        for (Marks& marks : columns) {
            const std::string_view cell = row.text_or_empty(marks.column);
            const bool is_marked =
                marks.is_flag ? cell == "1" || boost::iequals(cell, "yes") || boost::iequals(cell, "true")
                              : cell.size() >= 8 && (boost::istarts_with(cell, "practice") ||
                                                     boost::istarts_with(cell, "practise"));
            if (!is_marked) continue;
            ++marks.rows;
            marks.values.emplace(cell);
        }
    });
    std::erase_if(columns, [&](const Marks& marks) { return marks.rows == 0 || marks.rows == rows; });
    const auto is_settled = [&](const Marks& marks) {
        return file.is_condition(marks.column) || file.asks_for(marks.column) ||
               file.is_vouched_for(marks.column, *marks.values.begin());
    };
    if (columns.empty() || std::ranges::any_of(columns, is_settled)) return;
    const Marks marks = std::ranges::min(columns, {}, [](const Marks& each) { return each.values.size(); });
    std::vector<std::string> filters;
    for (const std::string& value : marks.values)
        if (filters.size() < 8) filters.push_back(option_text({file.heading(marks.column), value, false}));
    throw file.csv().error(
        fmt::format("rows are marked as practice ({}); leave them out with {}, or keep them with {}",
                    marks.rows, fmt::join(filters, " "), file.vouching(marks.column, *marks.values.begin())));
}

void refuse_several_models(const DataFile& file) {
    const std::optional<std::size_t> column = file.csv().find_as_typed("model");
    if (!column || file.is_condition(*column)) return;
    if (const DataFile::Counts models = file.counts(*column); models.size() > 1)
        throw file.csv().error(
            fmt::format("these are the trials of {} models; choose one, as with {}, or give --by model",
                        models.size(), option_text({"model", models.begin()->first, true})));
}

} // namespace cogspan
