#include "lab/tasks/serial_recall/scoring.hpp"

#include "support/interrupt.hpp"
#include "support/ranges.hpp"

#include <algorithm>
#include <numeric>

namespace cogspan {
namespace {

using PositionCounts = RecallScorer::PositionCounts;
using ListCounts = RecallScorer::Counts;

/// A list's answers beside the right ones, by output position from 0.
class Attempt {
public:
    explicit Attempt(const RecalledList& list) : list_(list) {}

    void count(ListCounts& counts) const {
        counts.positions.resize(length());
        bool whole = true;
        for (std::size_t at = 0; at < std::max(length(), list_.answers.size()); ++at) {
            const auto outcome = classify(at);
            if (outcome == &PositionCounts::transpositions) {
                const std::size_t places = distance(at);
                counts.distances.resize(std::max(counts.distances.size(), places));
                ++counts.distances[places - 1];
            }
            if (at >= length()) {
                whole = whole && given(at) == RecalledList::pass;
                continue;
            }
            ++(counts.positions[at].*outcome);
            if (at < list_.answers.size() && !std::isnan(list_.answers[at].latency_s))
                counts.positions[at].latency.add(list_.answers[at].latency_s);
            if (whole && outcome != &PositionCounts::correct) {
                whole = false;
                count_sequel(at, counts);
            }
        }
        ++counts.lists;
        counts.whole += whole ? 1 : 0;
    }

private:
    std::size_t length() const { return list_.presented.size(); }
    RecalledList::Item target(std::size_t at) const {
        return list_.presented[list_.backward ? length() - 1 - at : at];
    }
    RecalledList::Item given(std::size_t at) const {
        return at < list_.answers.size() ? list_.answers[at].item : RecalledList::pass;
    }

    std::uint32_t PositionCounts::*classify(std::size_t at) const {
        const RecalledList::Item item = given(at);
        if (item == RecalledList::pass) return &PositionCounts::omissions;
        if (at < length() && item == target(at)) return &PositionCounts::correct;
        const auto shown = std::ranges::count(list_.presented, item);
        if (shown == 0) return &PositionCounts::intrusions;
        const auto before =
            std::ranges::count(std::span(list_.answers).first(at), item, &RecalledList::Answer::item);
        return before < shown ? &PositionCounts::transpositions : &PositionCounts::repetitions;
    }

    /// To the item's nearest place. Where it has several, those that it did not fill come first.
    std::size_t distance(std::size_t at) const {
        std::pair<bool, std::size_t> nearest(true, SIZE_MAX);
        for (std::size_t home = 0; home < length(); ++home)
            if (target(home) == given(at))
                nearest = std::min(nearest, {given(home) == given(at), home > at ? home - at : at - home});
        return nearest.second;
    }

    /// What follows the list's first error, if that is an item given one place early.
    void count_sequel(std::size_t at, ListCounts& counts) const {
        if (at + 2 >= length() || given(at) != target(at + 1) || target(at) == target(at + 2)) return;
        if (given(at + 1) == target(at)) ++counts.fill_ins;
        if (given(at + 1) == target(at + 2)) ++counts.infills;
    }

    const RecalledList& list_;
};

constexpr Measure list_accuracy{"list_accuracy",
                                MeasureKind::proportion,
                                "Lists correct (proportion)",
                                "Lists recalled whole and in order",
                                "responses",
                                1};
constexpr Measure position_accuracy{"position_accuracy", MeasureKind::proportion,
                                    "Items correct (proportion)", "Items recalled in the right position"};
constexpr Measure transposition_share{.name = "transposition_share",
                                      .kind = MeasureKind::share,
                                      .label = "Transpositions (share)",
                                      .meaning = "How far from their places misplaced items were given",
                                      .observations = "distances",
                                      .divided_by = "position"};
constexpr Measure fill_in_ratio{
    "fill_in_ratio", MeasureKind::ratio, "Fill-in to infill (ratio)",
    "After an item given one place early, returns to the skipped item over continuations", "sequels"};
constexpr Measure transposition_rate{"transposition_rate",
                                     MeasureKind::proportion,
                                     "Transpositions (proportion)",
                                     "Items given in a wrong position",
                                     "responses",
                                     3};
constexpr Measure intrusion_rate{"intrusion_rate",
                                 MeasureKind::proportion,
                                 "Intrusions (proportion)",
                                 "Items given that were not in the list",
                                 "responses",
                                 4};
constexpr Measure repetition_rate{"repetition_rate",
                                  MeasureKind::proportion,
                                  "Repetitions (proportion)",
                                  "Items wrongly given again",
                                  "responses",
                                  5};

/// One measure: how many rows a group has, and a person's tally in one of them.
struct Tallying {
    enum class Rows { one, positions, distances };

    const Measure* measure;
    Rows rows;
    Tally (*tally)(const ListCounts& counts, std::size_t row);
};

Tally out_of(double hits, double count) { return {hits, count, hits}; }

template <std::uint32_t PositionCounts::*outcome>
Tally rate_at_position(const ListCounts& counts, std::size_t at) {
    return out_of(counts.positions[at].*outcome, counts.lists);
}

constexpr Tallying tallyings[] = {
    {&list_accuracy, Tallying::Rows::one,
     [](const ListCounts& c, std::size_t) { return out_of(c.whole, c.lists); }},
    {&position_accuracy, Tallying::Rows::positions, rate_at_position<&PositionCounts::correct>},
    {&measures::latency_s, Tallying::Rows::positions,
     [](const ListCounts& c, std::size_t at) { return c.positions[at].latency; }},
    {&transposition_share, Tallying::Rows::distances,
     [](const ListCounts& c, std::size_t row) {
         return out_of(row < c.distances.size() ? c.distances[row] : 0,
                       std::accumulate(c.distances.begin(), c.distances.end(), 0.0));
     }},
    {&fill_in_ratio, Tallying::Rows::one,
     [](const ListCounts& c, std::size_t) { return out_of(c.fill_ins, c.fill_ins + c.infills); }},
    {&measures::omission_rate, Tallying::Rows::positions, rate_at_position<&PositionCounts::omissions>},
    {&intrusion_rate, Tallying::Rows::positions, rate_at_position<&PositionCounts::intrusions>},
    {&repetition_rate, Tallying::Rows::positions, rate_at_position<&PositionCounts::repetitions>},
    {&transposition_rate, Tallying::Rows::positions, rate_at_position<&PositionCounts::transpositions>},
};

/// Where a group's rows of one measure are among the keys.
struct KeyRun {
    const Tallying* measure;
    std::size_t first;
    std::size_t rows;
};

} // namespace

std::vector<const Measure*> recall_measures() { return collect(tallyings, &Tallying::measure); }

std::size_t RecallScorer::add_person(std::string name) {
    people_.push_back({std::move(name)});
    return people_.size() - 1;
}

std::size_t RecallScorer::group(Levels levels, bool backward, std::size_t length) {
    levels.insert(levels.end(), {direction_name(backward), std::to_string(length)});
    return groups_.add(levels);
}

void RecallScorer::add(std::size_t person, std::size_t group, const RecalledList& list) {
    Attempt(list).count(people_[person].groups[group]);
}

TalliesByPerson RecallScorer::tallies() const {
    // An item given after the list's end can be further from its place than the list is long.
    std::vector<std::size_t> farthest(groups_.size());
    for (const Person& person : people_)
        for (const auto& [group, counts] : person.groups)
            farthest[group] =
                std::max({farthest[group], counts.distances.size(), counts.positions.size() - 1});

    TalliesByPerson tallies{list_conditions(by_)};
    std::vector<std::vector<KeyRun>> runs(groups_.size());
    const auto groups = groups_.sorted();
    for (const Tallying& measure : tallyings) {
        for (const auto& [levels, group] : groups) {
            const std::size_t rows = measure.rows == Tallying::Rows::one         ? 1
                                     : measure.rows == Tallying::Rows::positions ? std::stoul(levels.back())
                                                                                 : farthest[group];
            runs[group].push_back({&measure, tallies.keys.size(), rows});
            for (std::size_t row = 1; row <= rows; ++row) {
                tallies.keys.push_back({measure.measure, levels});
                tallies.keys.back().levels.push_back(
                    measure.rows == Tallying::Rows::one ? "" : std::to_string(row));
            }
        }
    }

    std::vector<TalliesByPerson::Entry> entries;
    for (const Person& person : people_) {
        InterruptWatch::poll();
        entries.clear();
        for (const auto& [group, counts] : person.groups)
            for (const auto& [measure, first, rows] : runs[group])
                for (std::size_t row = 0; row < rows; ++row)
                    if (const Tally tally = measure->tally(counts, row); tally.count > 0)
                        entries.push_back({first + row, tally});
        tallies.people.push_back({person.name, entries});
    }
    return tallies;
}

} // namespace cogspan
