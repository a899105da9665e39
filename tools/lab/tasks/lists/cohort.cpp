#include "lab/tasks/lists/cohort.hpp"

#include "kernel/simulation.hpp"
#include "lab/tasks/lists/procedure.hpp"
#include "lab/tasks/lists/scorer.hpp"
#include "lab/tasks/lists/session.hpp"
#include "support/interrupt.hpp"
#include "support/ranges.hpp"

#include <fmt/format.h>
#include <numeric>

namespace cogspan {
namespace {

/// Below this, a person may have neglected the distractors for the sake of the list.
constexpr double least_distractor_accuracy = 0.85;

class RecallCohort : public Cohort {
public:
    RecallCohort(const RecallDesign& design, std::optional<std::size_t> turn, std::size_t people,
                 bool keep_trials)
        : design_(design), turn_(turn), scorer_(design_columns(design)), kept_(keep_trials ? people : 0) {
        for (std::size_t person = 1; person <= people; ++person) scorer_.add_person(std::to_string(person));
        for (std::size_t block = 1; block <= (design.by_block ? design.blocks : 1); ++block) {
            for (const ListKind& kind : design.kinds) {
                Levels levels;
                if (design.has_conditions()) levels.push_back(kind.condition);
                if (design.by_block) levels.push_back(std::to_string(block));
                groups_.push_back(scorer_.group(levels, kind.direction, kind.length));
                RecalledList blank{
                    kind.direction, std::vector<RecalledList::Item>(kind.length), {}, kind.layout};
                std::iota(blank.presented.begin(), blank.presented.end(), 1);
                if (kind.distraction.total(kind.length) != 0) blank.judgements = {false};
                scorer_.expect(groups_.back(), blank);
            }
        }
    }

    void run(std::size_t person, Simulation& simulation, Random random, Watcher& watcher) override {
        ListSession session(design_, turn_.value_or(person % design_.rotation()), random);
        RecallProcedure procedure(simulation, design_.vocabulary);
        RecalledList recalled;
        Tally judgements;
        bool has_answered = false;
        std::optional<ListSession::List> next = session.next(false);
        for (std::size_t index = 0; next; ++index) {
            const ListSession::List list = std::move(*next);
            const ListKind& kind = design_.kinds[list.kind];
            if (design_.reset || index == 0)
                simulation.reset(stream(random, Stream::noise, index));
            else
                simulation.random() = stream(random, Stream::noise, index);
            watcher.begin(index, [&] { return describe_list(list); });
            const ListOutcome& outcome =
                procedure.give(kind, list.items, stream(random, Stream::display, index));

            fill(recalled, list, outcome);
            scorer_.add(person,
                        groups_[(design_.by_block ? list.block - 1 : 0) * design_.kinds.size() + list.kind],
                        recalled);
            if (!kept_.empty()) kept_[person].push_back({list, outcome});
            for (const bool is_right : recalled.judgements) judgements.add_case(is_right);
            has_answered = has_answered || !outcome.answers.empty();

            next = session.next(recalled.is_whole());
            if (next && !design_.reset) procedure.rest(kind.timing.rest);
            if (!next) warn_of_idleness(simulation, has_answered, judgements);
            watcher.end(index, [&] {
                return Answered{describe_recall(outcome), mark(list, recalled, outcome)};
            });
        }
    }

    TalliesByPerson take_tallies() override { return scorer_.take_tallies(); }

    Table trials() const override {
        std::vector<Column> columns{integer_column("subject"), integer_column("list"),
                                    integer_column("length"),  text_column("direction"),
                                    text_column("trial_type"), integer_column("position"),
                                    text_column("item"),       real_column("latency_s")};
        const Extras extras(design_);
        if (design_.has_conditions()) columns.push_back(text_column("condition"));
        if (design_.by_block) columns.push_back(integer_column("block"));
        if (extras.groups) columns.push_back(text_column("group_sizes"));
        if (extras.pairs) columns.push_back(text_column("pair_at"));
        if (extras.distractors)
            columns.insert(columns.end(),
                           {integer_column("distractors_per_item"), integer_column("correct")});
        std::size_t rows = 0;
        for (const std::vector<Kept>& lists : kept_)
            for (const auto& [list, outcome] : lists)
                rows += list.items.size() + outcome.judgements.size() + outcome.answers.size();
        Table table(columns);
        table.reserve(rows);
        for (std::size_t person = 0; person < kept_.size(); ++person)
            for (std::size_t list = 0; list < kept_[person].size(); ++list)
                add_rows(table, extras, person, list);
        return table;
    }

private:
    struct Kept {
        ListSession::List list;
        ListOutcome outcome;
    };
    /// What else trials.csv must say, for `score` to get the same measures from it.
    struct Extras {
        explicit Extras(const RecallDesign& design) {
            for (const ListKind& kind : design.kinds) {
                groups = groups || kind.layout.group_sizes.size() > 1;
                pairs = pairs || kind.layout.pair;
                distractors = distractors || kind.distraction.total(kind.length) != 0;
            }
        }

        bool groups = false;
        bool pairs = false;
        bool distractors = false;
    };

    void fill(RecalledList& recalled, const ListSession::List& list, const ListOutcome& outcome) const {
        recalled.direction = design_.kinds[list.kind].direction;
        recalled.layout = design_.kinds[list.kind].layout;
        recalled.presented = collect(list.items, &ListItem::identity);
        recalled.judgements = collect(outcome.judgements, &ListOutcome::Judgement::is_right);
        recalled.answers = collect(outcome.answers, [](const ListOutcome::Answer& answer) {
            return RecalledList::Answer{answer.item, to_seconds(answer.latency)};
        });
    }

    static void warn_of_idleness(Simulation& simulation, bool has_answered, const Tally& judgements) {
        if (!has_answered) simulation.warn("a person recalled nothing in any list", {});
        if (judgements.sum < least_distractor_accuracy * judgements.count)
            simulation.warn(
                judgements.sum == 0
                    ? "a person answered no distractor rightly, so they may have cost nothing; the "
                      "keys are comma for odd or above, and period for even or below"
                    : "a person answered under 85% of the distractors rightly and in time",
                {});
    }

    std::string describe_list(const ListSession::List& list) const {
        const ListKind& kind = design_.kinds[list.kind];
        std::string text =
            fmt::format("{}; direction {}", fmt::join(collect(list.items, &ListItem::text), " "),
                        direction_name(kind.direction));
        if (kind.is_heard) text += "; heard";
        if (design_.has_conditions()) text += "; condition " + kind.condition;
        if (design_.blocks > 1) text += fmt::format("; block {}", list.block);
        return text;
    }

    static std::string describe_recall(const ListOutcome& outcome) {
        std::string items, latencies;
        for (const ListOutcome::Answer& answer : outcome.answers) {
            items += ' ' + (answer.text.empty() ? "(pass)" : answer.text);
            latencies += fmt::format(" {:.3f}", to_seconds(answer.latency));
        }
        std::string text =
            items.empty() ? "no response" : fmt::format("recalled{}; latencies{} s", items, latencies);
        if (!outcome.judgements.empty())
            text += fmt::format("; {} of {} distractors right",
                                std::ranges::count_if(outcome.judgements, &ListOutcome::Judgement::is_right),
                                outcome.judgements.size());
        return text;
    }

    /// In free recall, the items that never came stand last.
    static std::vector<Answered::Mark> mark(const ListSession::List& list, const RecalledList& recalled,
                                            const ListOutcome& outcome) {
        constexpr std::string_view errors[] = {"", "omission", "intrusion", "repetition", "transposition"};
        const std::size_t places = recalled.direction == RecallDirection::free ? 0 : recalled.length();
        const std::size_t answers = outcome.answers.size();
        std::vector<Answered::Mark> marks(std::max(places, answers));
        for (std::size_t at = 0; at < marks.size(); ++at) {
            if (at < places) marks[at].due = list.items[recalled.due(at)]->text;
            if (at < places || recalled.given(at) != RecalledList::pass)
                marks[at].error = errors[static_cast<int>(recalled.outcome(at))];
            if (at >= answers) continue;
            marks[at].given = outcome.answers[at].text;
            if (places == 0 && marks[at].error.empty()) marks[at].due = marks[at].given;
            marks[at].time = outcome.answers[at].time;
        }
        for (const ListItem* item : list.items)
            if (places == 0 && recalled.times_given(item->identity, answers) == 0)
                marks.push_back(
                    {.due = item->text, .error = errors[static_cast<int>(RecallOutcome::omission)]});
        return marks;
    }

    void add_rows(Table& table, const Extras& extras, std::size_t person, std::size_t index) const {
        InterruptWatch::poll();
        const ListSession::List& list = kept_[person][index].list;
        const ListOutcome& outcome = kept_[person][index].outcome;
        const ListKind& kind = design_.kinds[list.kind];
        // With hyphens, a spreadsheet would take these for dates.
        const std::string groups = fmt::to_string(fmt::join(kind.layout.group_sizes, " "));
        const std::string pair =
            kind.layout.pair ? fmt::format("{} {}", kind.layout.pair->first + 1, kind.layout.pair->second + 1)
                             : "";
        std::vector<Cell> cells;
        const auto add = [&](const char* type, std::size_t at, std::string_view item,
                             std::optional<Time> latency, Cell correct = {}) {
            cells = {person + 1, index + 1, kind.length, direction_name(kind.direction),
                     type,       at + 1,    item,        latency ? to_seconds(*latency) : no_value};
            if (design_.has_conditions()) cells.emplace_back(kind.condition);
            if (design_.by_block) cells.emplace_back(list.block);
            if (extras.groups) cells.emplace_back(groups);
            if (extras.pairs) cells.emplace_back(pair);
            if (extras.distractors) cells.insert(cells.end(), {kind.layout.distractors_per_item, correct});
            table.add_row(cells);
        };
        for (std::size_t at = 0; at < list.items.size(); ++at) add("study", at, list.items[at]->text, {});
        for (std::size_t at = 0; at < outcome.judgements.size(); ++at) {
            const ListOutcome::Judgement& judgement = outcome.judgements[at];
            add("distractor", at, {&judgement.digit, 1}, judgement.latency, judgement.is_right);
        }
        for (std::size_t at = 0; at < outcome.answers.size(); ++at)
            add("recall", at, outcome.answers[at].text, outcome.answers[at].latency);
    }

    const RecallDesign& design_;
    const std::optional<std::size_t> turn_;
    RecallScorer scorer_;
    std::vector<std::size_t> groups_;     ///< the scorer's, for each kind in each block that it tells apart
    std::vector<std::vector<Kept>> kept_; ///< by person
};

} // namespace

std::vector<std::string> design_columns(const RecallDesign& design) {
    std::vector<std::string> names;
    if (design.has_conditions()) names.emplace_back("condition");
    if (design.by_block) names.emplace_back("block");
    return names;
}

std::unique_ptr<Cohort> recall_cohort(const RecallDesign& design, std::optional<std::size_t> turn,
                                      std::size_t people, bool keep_trials) {
    return std::make_unique<RecallCohort>(design, turn, people, keep_trials);
}

} // namespace cogspan
