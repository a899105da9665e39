#include "lab/data/stray_rows.hpp"

#include "support/text.hpp"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

namespace cogspan {
namespace {

/// How a column may mark a row as practice.
enum class Mark { word, flag, loop };

Mark mark_of(const std::string& key) {
    if (key == "practice" || key == "is_practice" || key == "ispractice") return Mark::flag;
    // PsychoPy fills a loop's columns only in that loop's rows.
    const bool is_loop = key.ends_with(".thisn") || key.ends_with(".ran");
    for (const std::string_view word : {"prac", "training", "_train"}) // not "constraint"
        if (is_loop && boost::contains('_' + key, word)) return Mark::loop;
    return Mark::word;
}

bool is_marked(Mark mark, std::string_view cell) {
    if (mark == Mark::loop) return !means_missing(cell);
    if (mark == Mark::flag) return cell == "1" || boost::iequals(cell, "yes") || boost::iequals(cell, "true");
    return cell.size() >= 8 &&
           (boost::istarts_with(cell, "practice") || boost::istarts_with(cell, "practise"));
}

/// In these, "practice" is a word that was shown or given.
bool holds_words(const std::string& key) {
    constexpr std::string_view stems[] = {"word", "stim",     "item",      "target",   "prime",   "cue",
                                          "text", "response", "presented", "recalled", "expected"};
    return std::ranges::any_of(stems,
                               [&](std::string_view stem) { return key.find(stem) != std::string::npos; });
}

/// Blocks that are merely counted from 0 are about as long as each other.
void refuse_short_block_zero(const DataFile& file) {
    const std::optional<std::size_t> column = file.csv().find_as_typed("block");
    if (!column || file.chooses_by(*column) || file.is_vouched_for(*column, "0")) return;
    DataFile::Counts blocks = file.counts(*column);
    std::erase_if(blocks, [](const auto& block) { return !parse_number(block.first); });
    const auto zero = blocks.extract("0");
    if (!zero || blocks.empty() ||
        std::ranges::any_of(blocks, [&](const auto& block) { return block.second <= 2 * zero.mapped(); }))
        return;
    throw file.csv().error(fmt::format("block 0 is under half as long as any other, so it may be practice; "
                                       "leave it out with {}, or keep it with {}",
                                       option_text({file.heading(*column), "0", false}),
                                       file.vouching(*column, "0")));
}

} // namespace

void refuse_event_rows(const DataFile& file, std::size_t response, const DataFile::RowTest& is_answered) {
    if (file.is_ours()) return;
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

void refuse_gorilla_events(const DataFile& file) {
    const std::optional<std::size_t> zone = file.csv().find_as_typed("Zone Type");
    const std::optional<std::size_t> column = zone ? zone : file.csv().find_as_typed("Response Type");
    if (!column || (!zone && !file.csv().find_as_typed("Event Index"))) return;
    if (const DataFile::Counts kinds = file.counts(*column); kinds.size() > 1 && !file.chooses_by(*column)) {
        const auto response = kinds.lower_bound("response");
        throw file.csv().error(fmt::format(
            "this is a log of {} kinds of event; choose those that are trials, as with {}", kinds.size(),
            option_text({file.heading(*column), (response != kinds.end() ? *response : *kinds.rbegin()).first,
                         true})));
    }
    const std::optional<std::size_t> attempt = file.csv().find_as_typed("Attempt");
    if (!attempt || file.chooses_by(*attempt) || file.is_vouched_for(*attempt, "2")) return;
    const DataFile::Counts attempts = file.counts(*attempt);
    if (!attempts.contains("2")) return;
    std::string first = option_text({file.heading(*attempt), "1", true});
    if (attempts.contains("")) first += ' ' + option_text({file.heading(*attempt), "", true});
    throw file.csv().error(fmt::format("some rows are further attempts at a trial; score the first attempts "
                                       "with {}, or count each as a trial with {}",
                                       first, file.vouching(*attempt, "2")));
}

void refuse_practice_rows(const DataFile& file) {
    struct Marks {
        std::size_t column = 0;
        Mark mark = Mark::word;
        std::size_t rows = 0;
        std::set<std::string> values;
    };
    std::vector<Marks> columns;
    for (std::size_t column = 0; column < file.csv().header().size(); ++column)
        if (const std::string key = column_key(file.heading(column));
            file.is_spare(column) && (mark_of(key) != Mark::word || !holds_words(key)))
            columns.push_back({column, mark_of(key)});
    std::size_t rows = 0;
    file.each_row([&](const CsvFile::Row& row) {
        ++rows;
        for (Marks& marks : columns)
            if (const std::string_view cell = row.text_or_empty(marks.column); is_marked(marks.mark, cell)) {
                ++marks.rows;
                marks.values.emplace(cell);
            }
    });
    std::erase_if(columns, [&](const Marks& marks) { return marks.rows == 0 || marks.rows == rows; });
    const auto is_settled = [&](const Marks& marks) {
        return file.is_condition(marks.column) || file.asks_for(marks.column) ||
               file.is_vouched_for(marks.column, *marks.values.begin());
    };
    if (columns.empty()) return refuse_short_block_zero(file);
    if (std::ranges::any_of(columns, is_settled)) return;
    const Marks marks = std::ranges::min(columns, {}, [](const Marks& each) { return each.values.size(); });
    // A loop has a value for each of its rows, so it is shorter to name the rows outside it.
    const bool names_others = marks.mark == Mark::loop;
    std::vector<std::string> filters;
    for (const auto& [value, count] : file.counts(marks.column))
        if (marks.values.contains(value) != names_others && filters.size() < 8)
            filters.push_back(option_text({file.heading(marks.column), value, names_others}));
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
