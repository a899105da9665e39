#pragma once

#include "lab/data/trial_set.hpp"
#include "lab/tasks/serial_recall/scoring.hpp"

namespace cogspan {

/// Scores the lists of a data set, and refuses it if they show that it was read wrongly: in the wrong
/// direction, with items that are written in two ways, or with times from the cue taken for gaps.
class ListSet {
public:
    /// Where a list comes from.
    struct Origin {
        const DataFile* file = nullptr;
        std::size_t offset = 0;
        std::size_t recalled = 0; ///< the column
        std::optional<std::size_t> direction;
        bool times_from_cue = false;
    };

    explicit ListSet(TrialSet& set) : set_(set), scorer_(set.by) { set.files[0]->use("--times"); }

    RecallScorer& scorer() { return scorer_; }
    /// Letter case does not count, and no text is a pass.
    RecalledList::Item item(const std::string& text);
    /// The file's column of directions. Without one recall is forward, unless some other column says
    /// otherwise.
    std::optional<std::size_t> direction_column(const DataFile& file);

    /// Its times are as the file has them.
    void add(std::size_t person, Levels levels, RecalledList& list, const Origin& origin);
    TalliesByPerson finish();

private:
    /// Of the lists that are said to have one direction.
    struct Agreement {
        std::size_t alike = 0;    ///< those that were recalled mostly in that order
        std::size_t opposite = 0; ///< and mostly in the other
        std::size_t weight = 0;   ///< of the second kind: a list of three may be turned round by chance
        Origin example;
    };

    struct Intrusions {
        std::size_t given = 0;
        std::size_t count = 0;
        Origin origin; ///< of the first
        RecalledList::Item item = RecalledList::pass;
    };

    struct Rises {
        std::size_t timed_lists = 0;
        std::size_t lists = 0; ///< whose times rise
        std::size_t steps = 0; ///< within those
        Origin origin;         ///< of the first
    };
    /// The signs of a misreading. One file may show them among sound ones, and many small files only
    /// together.
    struct Signs {
        Agreement agreements[2][2]; ///< by whether it is backward, then whether the file says so
        Intrusions intrusions;
        Rises rises;
    };

    static void weigh_direction(const RecalledList& list, const Origin& origin, Signs& signs);
    void count_intrusions(const RecalledList& list, const Origin& origin, Intrusions& intrusions) const;
    static void count_rises(const RecalledList& list, const Origin& origin, Rises& rises);
    static void check_direction(const Signs& signs, bool backward, bool is_stated);
    void check_items(const Intrusions& intrusions) const;
    /// Guessing may look like a misreading in a few responses, so those count only if they are all there is.
    void check(const Signs& signs, std::size_t least_responses) const;

    TrialSet& set_;
    RecallScorer scorer_;
    std::unordered_map<std::string, RecalledList::Item> by_spelling_{{"", RecalledList::pass}};
    std::unordered_map<std::string, RecalledList::Item> by_folded_;
    std::vector<std::string> spellings_{""}; ///< by item
    Signs all_signs_;
    std::vector<Signs> signs_by_file_;
    const DataFile* file_ = nullptr; ///< of the last list
};

/// With a row for each item, and with a row for each list.
TalliesByPerson score_long_form(TrialSet& set);
TalliesByPerson score_wide_form(TrialSet& set);

/// Whether there are two or more, and each is at least the one before.
bool times_rise(std::span<const double> times);

} // namespace cogspan
