#include "lab/data/trial_set.hpp"

#include "lab/data/sequence.hpp"
#include "lab/data/stray_rows.hpp"
#include "support/paths.hpp"
#include "support/ranges.hpp"
#include "support/unicode.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace cogspan {
namespace {

/// The columns that go by one of the usual names for a person, the most telling first.
std::vector<std::size_t> person_columns(const DataFile& file) {
    constexpr std::string_view stems[] = {"subject", "participant", "subj", "sub",    "ppt",
                                          "pp",      "pid",         "sid",  "worker", "prolific"};
    constexpr std::string_view endings[] = {"",       "privateid", "id",       "nr",   "no", "num",
                                            "number", "code",      "publicid", "name", "pid"};
    std::vector<std::string> keys;
    for (const std::string& heading : file.csv().header()) {
        keys.push_back(column_key(heading));
        std::erase_if(keys.back(),
                      [](char c) { return std::string_view("_.*#:").find(c) != std::string_view::npos; });
    }
    std::vector<std::size_t> columns;
    for (const std::string_view stem : stems)
        for (const std::string_view ending : endings)
            for (std::size_t column = 0; column < keys.size(); ++column)
                if (keys[column] == std::string(stem).append(ending) && file.is_spare(column))
                    columns.push_back(column);
    return columns;
}

/// Some programs write a lone quotation mark or a dash where they have no name.
bool has_names(const DataFile& file, std::size_t column) {
    return std::ranges::any_of(file.counts(column), [](const auto& entry) {
        return !means_missing(entry.first) && entry.first.find_first_not_of("\"'-_.?") != std::string::npos;
    });
}

} // namespace

bool names_people(const DataFile& file, std::size_t column) { return contains(person_columns(file), column); }

void TrialSet::note(std::string message, Severity severity) {
    if (noted_.insert(message).second) notes_.add({severity, std::move(message), name_});
}

TalliesByPerson TrialSet::with_files(TalliesByPerson tallies) const {
    for (std::size_t person = 0; person < tallies.people.size(); ++person)
        tallies.people[person].file = homes_[person];
    return tallies;
}

TrialColumns::TrialColumns(TrialSet& set, const DataFile& file, std::span<const std::string> by)
    : set_(set), file_(file), is_ours_(file.is_ours()), subject_(find_subject()),
      latency_(file.is_named("latency_ms") ? std::nullopt : file.find("latency_s")) {
    if (file.is_named("latency_ms") && file.is_named("latency_s"))
        throw file.csv().error("columns are given for both latency_s and latency_ms; give one");
    for (const std::string& name : by) by_.push_back(file.require(name));
    if (!latency_ || (!file.is_named("latency_s") && file.has("latency_ms") && !file.has_values(*latency_))) {
        latency_ = file.find("latency_ms");
        per_second_ = 1000;
    }
    if (is_ours_) {
        refuse_several_models(file);
    } else {
        refuse_gorilla_events(file);
        refuse_practice_rows(file);
    }
}

std::optional<std::size_t> TrialColumns::find_subject() {
    if (const auto column = file_.find("subject")) return column;
    if (file_.options().columns.contains("subject")) return {};
    for (const std::size_t column : person_columns(file_)) {
        if (!has_names(file_, column)) continue;
        set_.note(
            fmt::format("the column '{}' is taken to name the person; --column subject=YOURS names another",
                        file_.heading(column)));
        return column;
    }
    for (std::size_t column = 0; column < file_.csv().header().size(); ++column) {
        constexpr std::string_view vague[] = {"id",     "person",  "personid", "person_id", "user",
                                              "userid", "user_id", "username", "run_id"};
        const std::string key = column_key(file_.heading(column));
        if (contains(vague, key) && !contains(set_.by, key, column_key) && file_.is_spare(column) &&
            file_.makes_groups(column))
            throw file_.csv().error(fmt::format(
                "the column '{}' may tell people apart; if so give {}, and if the file is one "
                "person's, --column subject=",
                file_.heading(column), option_text("--column", "subject=" + file_.heading(column))));
    }
    set_.note("a file with no column 'subject' counts as one person's; --column subject=YOURS "
              "names one");
    return {};
}

std::size_t TrialColumns::enrol(const CsvFile::Row& row,
                                const std::function<std::size_t(const std::string&)>& add) {
    if (subject_ && people_.size() > 1 && people_.contains(""))
        throw row.error(*subject_, "some rows name the person and some do not; if those that do not are no "
                                   "trials, leave them out with " +
                                       option_text({file_.heading(*subject_), "", false}));
    const std::string& path = file_.csv().source().name;
    const bool is_named = subject_ && !row.text(*subject_).empty();
    // Only a program's 3.0 is 3: a name is otherwise taken as it is written.
    const std::string name = is_named ? row.level(*subject_) : file_stem(path);
    const std::string home = is_named && file_.options().same_people ? "" : path;
    if (is_named) check_spelling(row, *subject_, home, name);
    if (is_named && set_.first_homes_.try_emplace(name, home).first->second != home)
        set_.note(
            "a subject's name that is in several files counts as a different person in each; if they are the "
            "same people, give --same-people",
            Severity::warning);
    const auto [entry, is_new] = set_.people_.try_emplace({home, name});
    if (is_new) {
        entry->second = add(name);
        set_.homes_.push_back(home);
    }
    return entry->second;
}

/// Labels that differ only in case may be a slip, or two things. `scope` is the file in which they must
/// agree.
void TrialColumns::check_spelling(const CsvFile::Row& row, std::size_t column, const std::string& scope,
                                  const std::string& label) {
    const std::string& heading = file_.heading(column);
    const std::string& first =
        set_.spellings_.try_emplace({scope + '\0' + heading, folded(label)}, label).first->second;
    if (first == label || is_ours_ || file_.is_vouched_for(column, label) ||
        file_.is_vouched_for(column, first))
        return;
    throw row.error(
        column,
        fmt::format("'{}' and '{}' differ only in case; if they are the same {}, give {}, and if not, {}",
                    first, label, heading, option_text(DataOptions::Recoding{heading, label, first}),
                    file_.vouching(column, label)));
}

Levels TrialColumns::levels(const CsvFile::Row& row) {
    Levels levels;
    for (const std::size_t column : by_) {
        levels.push_back(row.level(column));
        if (levels.back().empty())
            throw row.error(
                column, fmt::format("'{}' is empty; every trial needs a level of each condition, and {} "
                                    "leaves out the rows that have none",
                                    file_.heading(column), option_text({file_.heading(column), "", false})));
        check_spelling(row, column, "", levels.back());
    }
    return levels;
}

double TrialColumns::latency(const CsvFile::Row& row) {
    return latency_ ? seconds(row, sole_item(row.text(*latency_))) : no_value;
}

double TrialColumns::seconds(const CsvFile::Row& row, std::string_view text) {
    const std::size_t column = latency_.value();
    double value = row.number(column, text);
    if (value < 0)
        throw row.error(column, fmt::format("a latency cannot be negative; if this stands for none, give {}",
                                            option_text(DataOptions::Recoding{file_.heading(column),
                                                                              std::string(text), ""})));
    if (value > 1e15) throw row.error(column, "this is past the limit of 1e15");
    if (per_second_ == 1000 && value >= 1 && text.size() == 5 && text.find_first_of(".,") == 1)
        throw row.error(column, fmt::format("'{}' is too quick for milliseconds; save the column without "
                                            "thousands separators, or name it latency_s if it holds seconds",
                                            text));
    if (value == 0 && !is_ours_) {
        set_.note("a time of 0 is taken to mean that none was measured");
        return no_value;
    }
    value /= per_second_;
    latencies_ += std::isnan(value) ? 0 : 1;
    long_latencies_ += value > implausible_seconds ? 1 : 0;
    short_latencies_ += value < least_plausible_seconds ? 1 : 0;
    return value;
}

void TrialColumns::finish() const {
    if (!latency_ || is_ours_) return;
    const std::string& heading = file_.heading(*latency_);
    // The user's word and the column's own name agree.
    const bool is_sure = file_.is_named("latency_s") && column_key(heading).ends_with("_s");
    if (per_second_ == 1 && 2 * long_latencies_ > latencies_ && !is_sure)
        throw file_.csv().error(fmt::format("most latencies are over {} s; if they are in milliseconds, give "
                                            "{}. If they really are seconds, name with "
                                            "--column latency_s= a column whose name ends in _s",
                                            implausible_seconds,
                                            option_text("--column", "latency_ms=" + heading)));
    if (per_second_ == 1000 && 2 * short_latencies_ > latencies_)
        throw file_.csv().error(fmt::format("most latencies are under 20 ms; if they are in seconds, give {}",
                                            option_text("--column", "latency_s=" + heading)));
}

} // namespace cogspan
