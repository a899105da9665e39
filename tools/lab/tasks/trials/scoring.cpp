#include "lab/tasks/trials/scoring.hpp"

#include "lab/limits.hpp"
#include "support/diagnostics.hpp"
#include "support/interrupt.hpp"

#include <fmt/core.h>

namespace cogspan {

namespace {

constexpr Measure correct_latency_s{"correct_latency_s", MeasureKind::mean, "Latency when correct (s)",
                                    "Mean time of the right responses", "times"};
constexpr Measure response_rate{.name = "response_rate",
                                .kind = MeasureKind::proportion,
                                .label = "Responses (proportion)",
                                .meaning = "How often each response was made",
                                .rank = 1,
                                .divided_by = "response"};

} // namespace

std::vector<const Measure*> response_measures() {
    return {&measures::accuracy, &measures::latency_s, &correct_latency_s, &measures::omission_rate,
            &response_rate};
}

std::size_t ResponseScorer::add_person(std::string name) {
    people_.push_back({std::move(name)});
    return people_.size() - 1;
}

void ResponseScorer::add(std::size_t person, std::size_t group, const TrialOutcome& outcome) {
    Counts& counts = people_[person].groups[group];
    if (outcome.shows_omission) counts.omissions.add(outcome.responded ? 0 : 1);
    if (outcome.correct) counts.accuracy.add(*outcome.correct ? 1 : 0);
    if (!outcome.responded) return;
    if (by_response_) ++counts.responses[outcome.response];
    if (std::isnan(outcome.latency_s)) return;
    counts.latency.add(outcome.latency_s);
    if (outcome.correct.value_or(false)) counts.correct_latency.add(outcome.latency_s);
}

std::set<std::string> ResponseScorer::responses() const {
    std::set<std::string> all = expected_;
    for (const Person& person : people_)
        for (const auto& [group, counts] : person.groups)
            for (const auto& [response, count] : counts.responses) all.insert(response);
    if (all.size() > limits::responses)
        throw InputError(fmt::format("there are {} different responses, and the limit is {}", all.size(),
                                     limits::responses));
    return all;
}

TalliesByPerson ResponseScorer::tallies() const {
    const std::pair<const Measure*, Tally Counts::*> fixed[] = {
        {&measures::accuracy, &Counts::accuracy},
        {&measures::latency_s, &Counts::latency},
        {&correct_latency_s, &Counts::correct_latency},
        {&measures::omission_rate, &Counts::omissions}};
    const std::set<std::string> responses = this->responses();
    const auto groups = groups_.sorted();
    std::vector<std::size_t> ranks(groups.size());
    for (std::size_t rank = 0; rank < groups.size(); ++rank) ranks[groups[rank].second] = rank;

    // The keys run through the groups once for each measure, then once for each response.
    TalliesByPerson tallies{by_};
    if (by_response_) tallies.conditions.emplace_back("response");
    const auto add_keys = [&](const Measure* measure, const std::string& response) {
        for (const auto& group : groups) {
            tallies.keys.push_back({measure, group.first});
            if (by_response_) tallies.keys.back().levels.push_back(response);
        }
    };
    for (const auto& measure : fixed) add_keys(measure.first, "");
    for (const std::string& response : responses) add_keys(&response_rate, response);

    for (const Person& person : people_) {
        InterruptWatch::poll();
        std::vector<TalliesByPerson::Entry> entries;
        for (const auto& [group, counts] : person.groups) {
            std::size_t run = 0;
            for (const auto& measure : fixed)
                entries.push_back({run++ * groups.size() + ranks[group], counts.*measure.second});
            for (const std::string& response : responses) {
                const auto made = counts.responses.find(response);
                const double times = made != counts.responses.end() ? made->second : 0;
                entries.push_back(
                    {run++ * groups.size() + ranks[group], {times, counts.omissions.count, times}});
            }
        }
        tallies.people.push_back({person.name, std::move(entries)});
    }
    return tallies;
}

} // namespace cogspan
