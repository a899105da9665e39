#pragma once

#include "lab/measures/levels.hpp"
#include "lab/measures/summary.hpp"

#include <cstdint>

namespace cogspan {

/// A list as one person, real or simulated, studied and recalled it.
struct RecalledList {
    using Item = std::uint32_t;
    static constexpr Item pass = 0;

    struct Answer {
        Item item = pass;
        double latency_s = no_value;
    };

    bool backward = false;
    std::vector<Item> presented;
    std::vector<Answer> answers; ///< in the order given
};

std::vector<const Measure*> recall_measures();

/// Computes every measure of serial recall. docs/look-up/scoring.md defines them.
class RecallScorer {
public:
    /// `by` names the conditions that lists have besides their direction and length.
    explicit RecallScorer(std::vector<std::string> by) : by_(std::move(by)) {}

    /// These two return the numbers that add() takes.
    std::size_t add_person(std::string name);
    std::size_t group(Levels levels, bool backward, std::size_t length);

    /// Calls for different people may run at the same time.
    void add(std::size_t person, std::size_t group, const RecalledList& list);

    TalliesByPerson tallies() const;

    struct PositionCounts {
        std::uint32_t correct = 0;
        std::uint32_t omissions = 0;
        std::uint32_t intrusions = 0;
        std::uint32_t repetitions = 0;
        std::uint32_t transpositions = 0;
        Tally latency;
    };
    /// Of one person's lists of one group.
    struct Counts {
        std::uint32_t lists = 0;
        std::uint32_t whole = 0;
        std::uint32_t fill_ins = 0;
        std::uint32_t infills = 0;
        std::vector<PositionCounts> positions;
        std::vector<std::uint32_t> distances; ///< transpositions of 1 place, 2 places and so on
    };

private:
    struct Person {
        std::string name;
        std::map<std::size_t, Counts> groups;
    };

    std::vector<std::string> by_;
    Groups groups_;
    std::vector<Person> people_;
};

} // namespace cogspan
