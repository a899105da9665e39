#pragma once

#include "lab/measures/levels.hpp"
#include "lab/measures/summary.hpp"

#include <optional>
#include <set>

namespace cogspan {

/// One trial of one person, real or simulated.
struct TrialOutcome {
    bool responded = false;
    std::string response;        ///< as a level_key()
    std::optional<bool> correct; ///< empty where there is no right answer
    double latency_s = no_value;
    bool shows_omission = true; ///< false in data that do not say whether there was a response
};

std::vector<const Measure*> response_measures();

/// Computes the measures of trials that have one response each. docs/look-up/scoring.md defines them.
class ResponseScorer {
public:
    /// With `by_response` there is one more condition, "response", and each response gets its response_rate.
    ResponseScorer(std::vector<std::string> by, bool by_response)
        : by_(std::move(by)), by_response_(by_response) {}

    /// Gives it a rate even if nobody makes it.
    void expect(std::string response) { expected_.insert(std::move(response)); }
    /// These two return the numbers that add() takes.
    std::size_t add_person(std::string name);
    std::size_t group(const Levels& levels) { return groups_.add(levels); }

    /// Calls for different people may run at the same time.
    void add(std::size_t person, std::size_t group, const TrialOutcome& outcome);

    TalliesByPerson tallies() const;

private:
    struct Counts {
        Tally accuracy;
        Tally latency;
        Tally correct_latency;
        Tally omissions;
        std::map<std::string, double> responses;
    };
    struct Person {
        std::string name;
        std::map<std::size_t, Counts> groups;
    };

    std::set<std::string> responses() const;

    std::vector<std::string> by_;
    bool by_response_;
    std::set<std::string> expected_;
    Groups groups_;
    std::vector<Person> people_;
};

class TrialSet;
/// Scores people's files that have a row for each trial.
TalliesByPerson score_responses(TrialSet& set);

} // namespace cogspan
