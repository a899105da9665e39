#pragma once

#include "harness/measures.hpp"
#include "kernel/random.hpp"
#include "lab/fit/study.hpp"
#include "support/text.hpp"

#include <atomic>

namespace cogspan {

/// Span in closed form, so that thousands of runs cost nothing. An item is lost with a chance that rises
/// with the list's length, and so are all after it: the measures of one length are strongly correlated.
class ToyStudy : public Study {
public:
    static constexpr int shortest = 3, longest = 8, lists = 10;

    explicit ToyStudy(std::string own_name = "toy") {
        name = std::move(own_name);
        subjects = 200;
    }

    /// `span` and `bonus` count only by their sum, and `idle` not at all.
    static std::map<std::string, double> values(std::span<const Setting> settings) {
        std::map<std::string, double> values{
            {"span", 8}, {"bonus", 0}, {"noise", 1}, {"pace", 0.5}, {"idle", 0}};
        for (const Setting& setting : settings) {
            if (!values.contains(setting.name)) throw InputError("no parameter is called " + setting.name);
            values[setting.name] = parse_number(setting.value).value();
        }
        return values;
    }

    static TalliesByPerson people(const Run& run) {
        auto set = values(run.settings);
        TalliesByPerson tallies{.conditions = {"length", "position"}};
        for (int length = shortest; length <= longest; ++length) {
            tallies.keys.push_back({recall_measure("latency_s"), {std::to_string(length), "1"}});
            for (int position = 1; position <= length; ++position)
                tallies.keys.push_back({recall_measure("position_accuracy"),
                                        {std::to_string(length), std::to_string(position)}});
        }
        for (std::size_t person = 0; person < run.subjects; ++person) {
            Random random = Random(run.seed).branch(person);
            auto& entries =
                tallies.people.emplace_back(TalliesByPerson::Person{"p" + std::to_string(person)}).entries;
            for (std::size_t key = 0; key < tallies.keys.size(); ++key) entries.push_back({key});
            for (int length = shortest, first = 0; length <= longest; first += 1 + length++) {
                const double kept = 1 / (1 + std::exp((length - set["span"] - set["bonus"]) / set["noise"]));
                for (int list = 0; list < lists; ++list) {
                    entries[first].tally.add(set["pace"] * (1 + length / set["span"]) *
                                             (0.5 + random.uniform()));
                    bool right = true;
                    for (int position = 1; position <= length; ++position) {
                        right = random.uniform() < kept && right;
                        entries[first + position].tally.add(right ? 1 : 0);
                    }
                }
            }
        }
        return tallies;
    }

    /// Gives the study the data of people who truly have these settings.
    void observe(const Run& truth, bool as_trials = true) {
        const TalliesByPerson tallies = people(truth);
        human = {{.name = "people", .file = name, .summary = tallies.summary()}};
        if (as_trials) human.front().tallies = tallies;
    }

    Outcome run(const Run& run) const override {
        ++runs;
        TalliesByPerson tallies = people(run);
        return {tallies.summary(), {}, std::move(tallies)};
    }

    Quantity inspect(std::span<const Setting> settings, const std::string& parameter) const override {
        return {values(settings).at(parameter)};
    }

    mutable std::atomic<std::size_t> runs = 0;
};

} // namespace cogspan
