#include "lab/fit/targets.hpp"

#include "lab/measures/left_out.hpp"
#include "support/paths.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace cogspan {
namespace {

/// Published shares that should add up to 1 may miss it by this much.
constexpr double rounding = 0.015;

/// A ratio a / b is fitted as the share a / (a + b), which is a count and stays finite.
double fitted_value(const SummaryRow& row) {
    if (row.measure->kind != MeasureKind::ratio) return row.value;
    if (std::isnan(row.value)) return row.n > 0 ? 1 : no_value;
    return 1 - 1 / (1 + row.value);
}

Predictions by_row(const Summary& summary) {
    Predictions all;
    for (const SummaryRow& row : summary.rows) {
        all.values.push_back(fitted_value(row));
        all.cases.push_back(row.n > 0 ? row.n : 0);
    }
    return all;
}

/// Whether a row is pooled over a condition that another row of its measure gives a level of.
bool pools_other_rows(const SummaryRow& row, const Summary& summary) {
    const auto gaps = std::ranges::count(row.levels, "");
    const auto is_within = [&](const SummaryRow& other) {
        return other.measure == row.measure && !std::isnan(other.value) &&
               std::ranges::count(other.levels, "") < gaps &&
               std::ranges::equal(row.levels, other.levels,
                                  [](const auto& a, const auto& b) { return a.empty() || a == b; });
    };
    return gaps != 0 && std::ranges::any_of(summary.rows, is_within);
}

/// The rows that share this key divide the same cases between them, as the responses to one stimulus do.
/// Empty for a row that has its cases to itself.
std::string division_key(const SummaryRow& row, const Summary& summary) {
    if (row.measure->divided_by.empty()) return {};
    std::string key(row.measure->name);
    for (std::size_t i = 0; i < row.levels.size(); ++i)
        if (summary.conditions[i] != row.measure->divided_by) key += '\0' + row.levels[i];
    return key;
}

} // namespace

/// Chooses the figures of one data set after another.
struct Targets::Builder {
    Selection selection;
    bool is_likelihood = true;
    std::vector<Observation> observations;
    std::set<std::tuple<std::string, std::vector<std::string>, std::size_t>>
        counted; ///< by file, options and row, which studies may share
    std::map<std::pair<const HumanData*, const Measure*>, std::size_t> cohorts;

    /// Returns the measures that overlap with a counted one.
    std::set<std::string> add(DataSet& set, const std::string& study, std::vector<Comparison> comparisons) {
        std::vector<Selection::Choice> choices = collect(comparisons, [&](const Comparison& comparison) {
            return selection.choose(
                {study, set.data->name, std::string(comparison.measure->name), comparison.direction});
        });
        const auto merit = [&](std::size_t i) {
            return std::pair(!choices[i].is_named, comparisons[i].measure->rank);
        };
        std::set<std::string> overlapping;
        for (std::size_t i = 0; i < comparisons.size(); ++i) {
            if (choices[i].weight == 0) continue;
            const Comparison& own = comparisons[i];
            bool is_first = true;
            for (std::size_t j = 0; j < comparisons.size(); ++j) {
                const Comparison& other = comparisons[j];
                const bool same_trials =
                    own.direction == other.direction || own.direction.empty() || other.direction.empty();
                is_first = is_first &&
                           !(choices[j].weight != 0 && same_trials && own.measure != other.measure &&
                             own.measure->observations == other.measure->observations && merit(j) < merit(i));
            }
            if (!is_first) overlapping.emplace(own.measure->name);
            if (is_first || choices[i].is_named || !is_likelihood)
                add_series(set, own, choices[i].weight, is_first);
        }
        return overlapping;
    }

    void add_series(DataSet& set, const Comparison& comparison, double weight, bool is_counted) {
        const std::size_t series = observations.empty() ? 0 : observations.back().series + 1;
        const MeasureKind kind = comparison.measure->kind;
        std::map<std::string, std::pair<std::optional<std::size_t>, double>>
            divisions; // the last figure, and the sum so far
        for (const Comparison::Point& point : comparison.points) {
            const std::size_t row = point.row;
            const SummaryRow& human = point.human;
            const bool is_pooled = !set.data->tallies && pools_other_rows(human, set.summary);
            if (std::isnan(fitted_value(human)) || (is_pooled && is_likelihood)) continue;
            Observation observation{.series = series,
                                    .value = fitted_value(human),
                                    .share = kind != MeasureKind::mean,
                                    .weight = weight};
            if (human.n > 0) observation.n = human.n;
            if (human.se >= 0 && kind != MeasureKind::ratio) observation.se = human.se;
            if (set.people.size() > 1) observation.people = set.people.size();
            if (!set.data->tallies)
                observation.cohort =
                    cohorts.try_emplace({set.data, human.measure}, cohorts.size()).first->second;
            observation.counted = is_counted && !is_pooled &&
                                  counted.emplace(normal_path(set.data->file), set.data->options, row).second;
            Figure figure{row};
            if (const std::string key = division_key(human, set.summary); !key.empty()) {
                auto& [last, taken] = divisions[key];
                const double left = 1 - std::exchange(taken, taken + human.value);
                if (!is_likelihood || !observation.n) {
                    observation.counted =
                        observation.counted && taken < 1 - rounding; // the last follows from the others
                } else if (left * human.n < 0.5) {
                    continue;
                } else if (figure.after = std::exchange(last, set.figures.size()); figure.after) {
                    observation.value = std::min(human.value / left, 1.0);
                    observation.n = left * human.n;
                    observation.se.reset();
                }
            }
            set.figures.push_back(figure);
            observations.push_back(observation);
        }
    }
};

Targets::Targets(const Studies& studies, std::span<const Summary> pilots, const LossOptions& loss,
                 const Portion& portion, const Targets* whole)
    : criterion_(loss.criterion) {
    Builder builder{Selection(loss), loss.criterion == Criterion::likelihood};
    for (std::size_t study = 0; study < studies.size(); ++study) {
        if (!portion) require_matching_levels(pilots[study], studies[study]->human);
        for (const HumanData& data : studies[study]->human) {
            std::optional<Seen> seen = portion ? portion(study, data) : all_of(data);
            if (!seen) continue;
            DataSet set{study, &data, std::move(seen->summary), std::move(seen->people),
                        builder.observations.size()};
            const std::set<std::string> overlapping =
                builder.add(set, studies[study]->name, compare(pilots[study], set.summary, data.name));
            if (!overlapping.empty())
                notes_.push_back({Severity::note,
                                  fmt::format("the likelihood counts each response and each time once, so it "
                                              "leaves out {}; --measure chooses other measures",
                                              fmt::join(overlapping, ", ")),
                                  data.file});
            if (whole != nullptr)
                whole->lend_variances(set, std::span(builder.observations).subspan(set.first));
            if (!set.figures.empty()) data_sets_.push_back(std::move(set));
        }
    }
    if (!portion) builder.selection.require_all_used();
    objective_.emplace(loss.criterion, std::move(builder.observations));
}

std::string Targets::fingerprint() const {
    std::multiset<std::string> figures;
    for (std::size_t i = 0; i < objective().size(); ++i) {
        const Observation& own = objective().observation(i);
        figures.insert(fmt::format("{:.9g} {:.9g} {:.9g} {} {}", own.value, own.n.value_or(0),
                                   objective().variance(i), own.weight, own.counted));
    }
    return content_hash(fmt::format("{} {}", static_cast<int>(criterion_), fmt::join(figures, ",")));
}

std::string Targets::layout() const {
    std::string places = fingerprint();
    for (const DataSet& set : data_sets_) {
        places += fmt::format("\n{} {}", set.study, set.data->name);
        for (std::size_t i = 0; i < set.figures.size(); ++i) {
            const Observation& own = objective().observation(set.first + i);
            places += fmt::format(" {}:{}:{}", set.figures[i].row, own.value, own.weight);
        }
    }
    return content_hash(places);
}

const HumanData* Targets::overlap(const Targets& other) const {
    for (const DataSet& set : data_sets_)
        for (const DataSet& theirs : other.data_sets_)
            if (normal_path(set.data->file) == normal_path(theirs.data->file) &&
                set.data->options == theirs.data->options && set.people == theirs.people &&
                std::ranges::find_first_of(set.figures, theirs.figures, {}, &Figure::row, &Figure::row) !=
                    set.figures.end())
                return set.data;
    return nullptr;
}

void Targets::lend_variances(const DataSet& part, std::span<Observation> figures) const {
    const auto set = std::ranges::find(data_sets_, part.data, &DataSet::data);
    for (std::size_t i = 0; i < figures.size() && set != data_sets_.end(); ++i) {
        const std::size_t place = index_of(set->figures, part.figures[i].row, &Figure::row);
        if (place == set->figures.size()) continue;
        const std::optional<double> all = objective().observation(set->first + place).n, own = figures[i].n;
        figures[i].variance = objective().variance(set->first + place) * (all && own ? *all / *own : 1);
    }
}

Predictions Targets::DataSet::fitted(const Predictions& by_row) const {
    Predictions all;
    std::vector<double> left; // the share of the cases that each figure, and those before it, leave
    for (const auto& [row, after] : figures) {
        const double share = after ? left[*after] : 1, value = by_row.values[row];
        left.push_back(share - value);
        // With no case left, nothing is known of how they would divide.
        all.values.push_back(!after ? value : share < 1e-9 ? 0.5 : std::min(value / share, 1.0));
        all.cases.push_back(share > 0 ? share * by_row.cases[row] : 0);
    }
    return all;
}

std::size_t Targets::size(std::size_t study) const {
    std::size_t total = 0;
    for (const DataSet& set : data_sets_) total += set.study == study ? set.figures.size() : 0;
    return total;
}

void Targets::predict(std::size_t study, const Summary& model, Predictions& predictions) const {
    for (const DataSet& set : data_sets_) {
        if (set.study != study) continue;
        Predictions rows;
        rows.values.assign(set.summary.rows.size(), no_value);
        rows.cases.resize(set.summary.rows.size());
        for (const Comparison& comparison : compare(model, set.summary, set.data->name))
            for (const Comparison::Point& point : comparison.points) {
                rows.values[point.row] = fitted_value(point.model);
                rows.cases[point.row] = point.model.n > 0 ? point.model.n : 0;
            }
        const Predictions own = set.fitted(rows);
        append(predictions.values, own.values);
        append(predictions.cases, own.cases);
    }
}

std::vector<Comparison> Targets::comparisons(std::size_t study, const Summary& model) const {
    std::vector<Comparison> all;
    for (const DataSet& set : data_sets_)
        if (set.study == study) append(all, compare(model, set.summary, set.data->name));
    return all;
}

std::vector<PeopleSample> Targets::people(std::size_t most_groups) const {
    // Data sets that share a person are of one sample, in which that person is left out of all at once.
    using Identity = std::pair<std::string, std::string>;
    struct Company {
        std::map<Identity, std::size_t> numbers;
        std::vector<const DataSet*> sets;
    };
    const auto identity = [](const DataSet& set, std::size_t person) {
        const TalliesByPerson::Person& own = set.data->tallies.value().people[person];
        return Identity(own.name, normal_path(own.file));
    };
    std::vector<Company> companies;
    for (const DataSet& set : data_sets_) {
        if (set.people.size() < 2) continue;
        const auto is_apart = [&](const Company& known) {
            return std::ranges::none_of(
                set.people, [&](std::size_t i) { return known.numbers.contains(identity(set, i)); });
        };
        const auto joined = std::stable_partition(companies.begin(), companies.end(), is_apart);
        Company company;
        for (auto known = joined; known != companies.end(); ++known) append(company.sets, known->sets);
        company.sets.push_back(&set);
        for (const DataSet* member : company.sets)
            for (const std::size_t person : member->people)
                company.numbers.try_emplace(identity(*member, person), company.numbers.size());
        companies.erase(joined, companies.end());
        companies.push_back(std::move(company));
    }

    return collect(companies, [&](const Company& company) {
        const std::size_t count = std::min(company.numbers.size(), most_groups);
        PeopleSample sample;
        sample.changes.resize(count);
        sample.shares.resize(count);
        for (const DataSet* set : company.sets) {
            std::vector<std::vector<std::size_t>> groups(count);
            for (const std::size_t person : set->people)
                groups[company.numbers.at(identity(*set, person)) % count].push_back(person);
            add_to_sample(*set, groups, sample);
        }
        return sample;
    });
}

void Targets::add_to_sample(const DataSet& set, std::span<const std::vector<std::size_t>> groups,
                            PeopleSample& sample) const {
    const Predictions whole = set.fitted(by_row(set.summary));
    std::vector<Predictions> rests;
    set.data->tallies.value().leave_out_each(
        groups, [&](const Summary& rest) { rests.push_back(set.fitted(by_row(rest))); });
    for (std::size_t i = 0; i < set.figures.size(); ++i) {
        // A figure that is all from one group keeps its own standard error.
        if (std::ranges::any_of(rests, [&](const Predictions& rest) { return !(rest.cases[i] > 0.5); }))
            continue;
        sample.figures.push_back(set.first + i);
        for (std::size_t group = 0; group < groups.size(); ++group) {
            sample.changes[group].push_back(rests[group].values[i] - whole.values[i]);
            sample.shares[group].push_back(1 - rests[group].cases[i] / whole.cases[i]);
        }
    }
}

} // namespace cogspan
