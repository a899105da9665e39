#include "lab/data/sequence.hpp"
#include "lab/limits.hpp"
#include "lab/tasks/serial_recall/list_set.hpp"
#include "support/interrupt.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace cogspan {
namespace {

constexpr std::string_view restart_advice =
    "if list numbers start again in each session or block, name that column with --column session=YOURS";

/// A row for each item studied or recalled, in any order.
class LongFormReader {
public:
    LongFormReader(TrialSet& set, const DataFile& file, ListSet& all)
        : file_(file), type_(file.require("trial_type")), position_(file.require("position")),
          item_(file.require("item")), list_(file.require("list")), length_(file.find("length")),
          direction_(all.direction_column(file)), common_(set, file, set.by), all_(all) {
        for (const char* name : {"session", "block"})
            if (const auto column = file.find(name)) sittings_.push_back(*column);
    }

    void read() {
        file_.each_row([this](const CsvFile::Row& row) { add(row); });
        common_.finish();
        if (first_key_ && !has_words_) throw InputError(*first_key_);
        for (List& list : lists_) score(list);
    }

private:
    struct Event {
        bool is_recall;
        bool marks_pass;
        std::uint16_t position;
        RecalledList::Item item;
        double latency_s;
        std::size_t offset;
    };
    struct List {
        std::size_t person = 0;
        Levels levels;
        std::optional<bool> backward;
        std::size_t stated_length = 0;
        std::vector<Event> events;
    };

    List& list_of(const CsvFile::Row& row) {
        const std::size_t person = common_.person(row, all_.scorer());
        if (row.text(list_).empty()) throw row.error(list_, "the list is missing; every row needs one");
        Levels levels = common_.levels(row);
        std::string key = std::to_string(person) + '\0' += row.text(list_);
        for (const std::string& level : levels) key += '\0' + level;
        for (const std::size_t column : sittings_) key += '\0' + row.level(column);
        const auto [entry, is_new] = numbers_.try_emplace(std::move(key), lists_.size());
        if (is_new) lists_.push_back({person, std::move(levels)});
        return lists_[entry->second];
    }

    void add(const CsvFile::Row& row) {
        List& list = list_of(row);
        if (direction_ && !row.text(*direction_).empty()) {
            const bool backward = read_backward(file_, row, *direction_);
            if (list.backward.value_or(backward) != backward)
                throw row.error(*direction_,
                                fmt::format("this list had the other direction earlier; {}", restart_advice));
            list.backward = backward;
        }
        if (length_ && !std::isnan(row.number(*length_))) {
            const std::size_t length = row.count(*length_, 1, limits::list_length);
            if (list.stated_length != 0 && list.stated_length != length)
                throw row.error(*length_,
                                fmt::format("this list had another length earlier; {}", restart_advice));
            list.stated_length = length;
        }
        const std::string type = lower_case(row.text(type_));
        const bool is_recall = type == "recall";
        if (!is_recall && type != "study")
            throw row.error(type_, fmt::format("the trial type must be study or recall, not '{:.60}'; "
                                               "--recode can make it one, and --where leaves other rows out",
                                               row.text(type_)));
        if (!is_recall && row.text(item_).empty()) throw row.error(item_, "a study row needs an item");
        if (!is_recall) has_words_ = has_words_ || character_count(row.text(item_)) > 2;
        if (is_recall && !first_key_ && key_role(row.text(item_)) != KeyRole::types)
            first_key_ = row.error(
                item_, fmt::format("this is a key, not an item. Leave out a key that ends recall with {}; a "
                                   "log with corrections must be in the wide form",
                                   option_text({file_.heading(item_), std::string(row.text(item_)), false})));
        const std::size_t position =
            row.count(position_, 1, is_recall ? limits::responses_per_list : limits::list_length);
        list.events.push_back({is_recall, is_pass_mark(row.text(item_)), static_cast<std::uint16_t>(position),
                               all_.item(typed_by(row.level(item_))),
                               is_recall ? common_.latency(row) : no_value, row.offset()});
    }

    InputError fault(const Event& event, std::string message) const {
        return InputError(locate(file_.csv().source(), event.offset, std::move(message)));
    }

    void score(List& list) {
        InterruptWatch::poll();
        const auto place = [](const Event& event) { return std::pair(event.is_recall, event.position); };
        if (!std::ranges::is_sorted(list.events, {}, place)) std::ranges::stable_sort(list.events, {}, place);
        if (const auto twin = std::ranges::adjacent_find(list.events, {}, place); twin != list.events.end())
            throw fault(twin[1],
                        fmt::format("line {} already gives this position of this list; {}",
                                    locate(file_.csv().source(), twin->offset, "").line, restart_advice));
        const Event& first = list.events.front();
        if (first.is_recall) throw fault(first, "this list has recall rows but no study rows");
        if (direction_ && !list.backward) throw fault(first, "no row of this list gives its direction");

        RecalledList recalled{list.backward.value_or(false)};
        for (const Event& event : list.events) {
            if (event.is_recall) {
                const bool passed = event.marks_pass && !contains(recalled.presented, event.item);
                recalled.answers.resize(event.position);
                recalled.answers.back() = {passed ? RecalledList::pass : event.item, event.latency_s};
                continue;
            }
            recalled.presented.push_back(event.item);
            if (event.position != recalled.presented.size())
                throw fault(event, fmt::format("this list has no study row for position {}",
                                               recalled.presented.size()));
        }
        const std::size_t length = recalled.presented.size();
        if (list.stated_length != 0 && list.stated_length != length)
            throw fault(first, fmt::format("this list's length is given as {}, but it has {} study rows",
                                           list.stated_length, length));
        all_.add(list.person, std::move(list.levels), recalled,
                 {&file_, first.offset, item_, direction_, file_.options().times == "from-cue"});
    }

    const DataFile& file_;
    std::size_t type_;
    std::size_t position_;
    std::size_t item_;
    std::size_t list_;
    std::optional<std::size_t> length_;
    std::optional<std::size_t> direction_;
    std::vector<std::size_t> sittings_; ///< columns within which the lists may be numbered
    TrialColumns common_;
    ListSet& all_;
    bool has_words_ = false; ///< among which "return" may be one
    std::optional<InputError> first_key_;
    std::unordered_map<std::string, std::size_t> numbers_;
    std::vector<List> lists_;
};

} // namespace

TalliesByPerson score_long_form(TrialSet& set) {
    ListSet all(set);
    for (const DataFile* file : set.files) LongFormReader(set, *file, all).read();
    return all.finish();
}

} // namespace cogspan
