#include "lab/data/sequence.hpp"
#include "lab/data/stray_rows.hpp"
#include "lab/data/trial_set.hpp"
#include "lab/tasks/trials/scoring.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

bool is_yes_or_no(std::string_view text) {
    const std::string word = lower_case(text);
    return word == "yes" || word == "no";
}

std::string answer_key(std::string_view cell) { return folded(typed_by(level_spelling(sole_item(cell)))); }

/// The parts of an answer such as "f,j" or ['f', 'j'].
Items parts_of(const std::string& answer) {
    if (auto listed = listed_items(answer)) return *listed;
    const std::size_t mark = answer.find_first_of(",;|/");
    return mark == std::string::npos ? Items() : split_at(answer, answer[mark]);
}

/// A cell that is suspect, if the rest of the data set bears that out.
struct Suspect {
    const DataFile* file = nullptr;
    std::size_t offset = 0;
    std::size_t column = 0;
    std::string text;

    explicit operator bool() const { return file != nullptr; }
    void take(const DataFile& from, const CsvFile::Row& row, std::size_t at) {
        if (file == nullptr && !from.is_vouched_for(at, row.text(at))) {
            text = row.text(at);
            file = &from, offset = row.offset(), column = at;
        }
    }
    std::string recoding(const std::string& to) const {
        return option_text(DataOptions::Recoding{file->heading(column), text, to});
    }
    InputError error(const std::string& message) const {
        return InputError(locate(file->csv().source(), offset, message));
    }
};

/// A row for each trial, which has one response.
class ResponseReader {
public:
    explicit ResponseReader(TrialSet& set)
        : set_(set), conditions_(set.by),
          by_response_(
              std::erase_if(conditions_,
                            [](const std::string& name) { return column_key(name) == "response"; }) != 0),
          scorer_(conditions_, by_response_) {}

    TalliesByPerson read() {
        for (const DataFile* file : set_.files) read(*file);
        if (first_response_ && !any_right_ && responses_ > 1)
            throw first_response_.error(
                fmt::format("no response is ever the right answer; if they are written differently, as "
                            "'{:.60}' may be, make them alike with --recode",
                            first_response_.text));
        if (alternatives_ && !any_whole_)
            throw alternatives_.error(fmt::format("the right answer '{:.60}' has several parts, and the "
                                                  "response is one of them. If any one is right, "
                                                  "name a column that scores the trials with --column "
                                                  "correct=YOURS; if all are needed, give {}",
                                                  alternatives_.text,
                                                  alternatives_.recoding(alternatives_.text)));
        if (named_none_ && quickest_none_ < 0.9 * slowest_response_)
            throw named_none_.error(fmt::format("'{}' has a time beside it that is too short for a time "
                                                "limit; if it is no response, give {}, and if it is one, {}",
                                                named_none_.text, named_none_.recoding(""),
                                                named_none_.recoding(named_none_.text)));
        if (named_none_)
            set_.note(fmt::format("'{}' is taken for no response, and the time beside it for the time limit",
                                  named_none_.text));
        return set_.with_files(scorer_.tallies());
    }

private:
    void read(const DataFile& file) {
        if (file.is_named("expected") && file.is_named("correct"))
            throw file.csv().error("columns are given for both correct and expected; give one");
        expected_ = file.is_named("expected") || !file.has("correct") ? file.find("expected") : std::nullopt;
        response_ = by_response_ || expected_ ? file.require("response") : file.find("response");
        correct_ = expected_ ? expected_ : file.find("correct");
        if (!correct_ && !by_response_ && conditions_.empty())
            throw file.csv().error("there is no column 'correct'; name it with --column correct=YOURS, or "
                                   "the right answers with --column expected=YOURS, or if these "
                                   "are lists, give --column presented=YOURS --column recalled=YOURS");
        TrialColumns common(set_, file, conditions_);
        latency_ = common.latency_column();
        if (latency_ && !response_ && !file.has_values(*latency_)) latency_.reset();
        if (latency_ && !response_)
            set_.note("there is no column 'response', so a trial with no time counts as an omission");
        const bool is_ours = file.is_ours();
        if (correct_ && !expected_ && !file.is_named("correct") && !is_ours) check_rivals(file);

        // With no column that is always filled, a trial with no response leaves nothing in its row.
        const std::size_t read_columns =
            (response_ ? 1 : 0) + (correct_ ? 1 : 0) + (common.latency_column() ? 1 : 0);
        if (file.csv().header().size() == read_columns && file.csv().has_rows_of_empty_cells())
            throw file.csv().error("some rows have only empty cells. If they are trials, add a column that "
                                   "numbers the trials; if not, remove them");

        const std::size_t sign = response_.value_or(latency_.value_or(0));
        const auto is_answered = [&](const CsvFile::Row& row) {
            return !means_missing(sole_item(row.text(sign))) || (correct_ && read_correct(file, row) == true);
        };
        if (correct_ && (response_ || latency_) && !scores_only(file, is_answered))
            refuse_event_rows(file, sign, is_answered);
        marks_ = {};
        file.each_row([&](const CsvFile::Row& row) {
            const TrialOutcome outcome = read_trial(file, row, common.latency(row), is_ours);
            const std::size_t person = common.person(row, scorer_);
            scorer_.add(person, scorer_.group(common.levels(row)), outcome);
        });
        common.finish();
        check_unscored();
    }

    /// If so, `correct` itself shows which rows are trials, and check_unscored gives the better advice.
    bool scores_only(const DataFile& file, const DataFile::RowTest& is_answered) const {
        bool answered = false, unanswered = false;
        file.each_row([&](const CsvFile::Row& row) {
            if (read_correct(file, row)) (is_answered(row) ? answered : unanswered) = true;
        });
        return answered && !unanswered;
    }

    std::optional<bool> read_correct(const DataFile& file, const CsvFile::Row& row) const {
        const std::size_t column = correct_.value();
        const std::string word = lower_case(level_spelling(sole_item(row.text(column))));
        if (means_missing(word)) return {};
        if (expected_ && says_no_response(word) && means_missing(sole_item(row.text(response_.value()))))
            return true;
        if (expected_) return answer_key(row.text(column)) == answer_key(row.text(response_.value()));
        if (parse_number(word) == 1.0 || word == "true" || word == "yes") return true;
        if (parse_number(word) == 0.0 || word == "false" || word == "no") return false;
        const std::string cell = fmt::format("{:.60}", row.text(column));
        throw row.error(
            column,
            fmt::format("'correct' must be 1, 0, true, false or empty, not '{}'; say which it is with {} "
                        "or =1, or name another column with --column correct=YOURS{}",
                        cell, option_text(DataOptions::Recoding{file.heading(column), cell, "0"}),
                        parse_number(word) ? "; if it counts the items of a list, give --column "
                                             "presented=YOURS --column recalled=YOURS"
                                           : ""));
    }

    TrialOutcome read_trial(const DataFile& file, const CsvFile::Row& row, double latency, bool is_ours) {
        TrialOutcome outcome{.latency_s = latency, .shows_omission = response_ || latency_};
        outcome.responded = !latency_ || !std::isnan(latency);
        if (response_) {
            const std::string text = sole_item(row.text(*response_));
            if (says_no_response(text) && !is_ours && !file.is_vouched_for(*response_, row.text(*response_)))
                throw row.error(*response_, file.doubt_response(*response_, row.text(*response_), ""));
            // With a time beside it, "none" is something that was said or clicked, and None may be.
            const bool is_timed_mark = !text.empty() && means_missing(text) && !std::isnan(latency);
            outcome.responded =
                !means_missing(text) ||
                (is_timed_mark && (text == "none" || is_ours || file.is_vouched_for(*response_, text)));
            if (outcome.responded) {
                outcome.response = answer_key(text);
                slowest_response_ = std::fmax(slowest_response_, latency);
            } else if (is_timed_mark && lower_case(text) == "none") {
                named_none_.take(file, row, *response_);
                quickest_none_ = std::fmin(quickest_none_, latency);
            }
        }
        if (!correct_) return outcome;
        outcome.correct = read_correct(file, row);
        if (expected_ && outcome.correct && outcome.responded) {
            first_response_.take(file, row, response_.value());
            any_right_ = any_right_ || *outcome.correct;
            ++responses_;
            const Items parts = parts_of(answer_key(row.text(*expected_)));
            any_whole_ = any_whole_ || (*outcome.correct && !parts.empty());
            if (contains(parts, outcome.response, answer_key)) alternatives_.take(file, row, *expected_);
        }
        if (outcome.correct)
            ++(*outcome.correct ? marks_.right : marks_.wrong);
        else if (!is_ours)
            (outcome.responded ? marks_.unscored_response : marks_.unscored_omission)
                .take(file, row, *correct_);
        return outcome;
    }

    /// In a table of conditions, `correct` is often the right answer, and not whether it was given.
    void check_rivals(const DataFile& file) const {
        const std::string keep = option_text("--column", "correct=" + file.heading(correct_.value()));
        for (const std::string& heading : file.csv().header())
            if (heading.ends_with(".corr"))
                throw file.csv().error(
                    fmt::format("two columns may say whether the response was right; give {} or {}",
                                option_text("--column", "correct=" + heading), keep));
        if (!response_) return;
        bool alike = true;
        file.each_row([&](const CsvFile::Row& row) {
            for (const std::size_t column : {*response_, *correct_})
                alike = alike && (is_yes_or_no(row.text(column)) ||
                                  (column == response_ && means_missing(row.text(column))));
        });
        if (alike)
            throw file.csv().error(fmt::format("'correct' holds yes and no, as the responses do. If it says "
                                               "whether the response was right, give {}; if "
                                               "it is the right answer, give --column expected=correct",
                                               keep));
    }

    /// A trial with no `correct` leaves accuracy, which is right only if it had no right answer.
    void check_unscored() {
        const auto& [right, wrong, response, omission] = marks_;
        const Suspect& suspect = omission ? omission : response;
        if (!suspect) return;
        const std::string& heading = suspect.file->heading(suspect.column);
        const std::string filled = option_text({heading, suspect.text, false});
        if (right + wrong == 0)
            return set_.note(
                fmt::format(
                    "'{}' has no values in a file, whose rows then have no accuracy; {} leaves them out, and "
                    "--column correct=YOURS names another column",
                    heading, filled),
                Severity::warning);
        if (!omission && (expected_ || (right != 0 && wrong != 0)))
            return set_.note(
                fmt::format(
                    "accuracy leaves out the responses that have no value of '{}', and the other measures "
                    "count them; {} leaves them out of all",
                    heading, filled),
                Severity::warning);

        const std::string kinds = suspect.file->filter_for(
            [&](const CsvFile::Row& row) { return !means_missing(sole_item(row.text(suspect.column))); });
        const bool are_right = right == 0 && !omission;
        const std::string if_scored =
            expected_ ? ""
                      : fmt::format("; if they are {} trials, {}", are_right ? "right" : "wrong",
                                    suspect.recoding(are_right ? "1" : "0"));
        throw suspect.error(fmt::format("this row has no value of '{}', and {}. If such rows are no trials, "
                                        "give {}{}; if they have no right answer, {}",
                                        heading,
                                        omission    ? "no response"
                                        : are_right ? "no row is marked right"
                                                    : "no row is marked wrong",
                                        kinds.empty() ? filled : kinds, if_scored,
                                        suspect.recoding(suspect.text)));
    }

    /// What the file in hand has in `correct`.
    struct Marks {
        std::size_t right = 0;
        std::size_t wrong = 0;
        Suspect unscored_response;
        Suspect unscored_omission;
    };

    TrialSet& set_;
    std::vector<std::string> conditions_;
    bool by_response_;
    ResponseScorer scorer_;
    std::optional<std::size_t> response_; ///< these four are the columns of the file in hand
    std::optional<std::size_t> expected_;
    std::optional<std::size_t> correct_; ///< or the right answers, if they stand for it
    std::optional<std::size_t> latency_;
    Marks marks_;
    Suspect named_none_;
    Suspect first_response_; ///< of those that are compared with a right answer
    std::size_t responses_ = 0;
    bool any_right_ = false;
    Suspect alternatives_;   ///< a right answer of which one part was given
    bool any_whole_ = false; ///< some right answer of several parts was given whole
    double quickest_none_ = no_value;
    double slowest_response_ = no_value;
};

} // namespace

TalliesByPerson score_responses(TrialSet& set) { return ResponseReader(set).read(); }

} // namespace cogspan
