#include "lab/tasks/serial_recall/list_set.hpp"

#include "lab/data/sequence.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace cogspan {
namespace {

InputError fault(const ListSet::Origin& origin, std::string message) {
    return InputError(locate(origin.file->csv().source(), origin.offset, std::move(message)));
}

bool may_be_pass(std::string_view item) {
    const std::string word = lower_case(item);
    return word == "pass" || word == "blank" || word == "skip" || says_no_response(item);
}

void turn_into_gaps(RecalledList& list, const ListSet::Origin& origin) {
    double previous = 0;
    for (RecalledList::Answer& answer : list.answers) {
        if (answer.latency_s < previous)
            throw fault(origin,
                        "the times of this list do not rise, so they cannot all run from the cue; if each "
                        "runs from the response before, give --times gaps");
        // A position that was skipped took no time, while an untimed item leaves the next gap unknown.
        if (std::isnan(answer.latency_s) && answer.item == RecalledList::pass) continue;
        previous = std::exchange(answer.latency_s, answer.latency_s - previous);
    }
}

} // namespace

bool times_rise(std::span<const double> times) {
    return times.size() > 1 && std::ranges::is_sorted(times) && times.front() < times.back();
}

RecalledList::Item ListSet::item(const std::string& text) {
    const auto [known, is_new] = by_spelling_.try_emplace(text);
    if (!is_new) return known->second;
    const auto [entry, is_new_item] = by_folded_.try_emplace(folded(text), spellings_.size());
    if (is_new_item) spellings_.push_back(text);
    return known->second = entry->second;
}

std::optional<std::size_t> ListSet::direction_column(const DataFile& file) {
    if (const auto column = file.find("direction")) return column;
    // Those whose every cell is a word for a direction, with whether any is backward. B alone may be an item.
    std::map<std::size_t, bool> rivals;
    for (std::size_t column = 0; column < file.csv().header().size(); ++column)
        if (file.is_spare(column) && column_key(file.heading(column)) != "direction") rivals[column];
    file.each_row([&](const CsvFile::Row& row) {
        for (auto rival = rivals.begin(); rival != rivals.end();) {
            const std::string_view cell = row.text_or_empty(rival->first);
            const std::optional<bool> backward = cell.size() > 1 ? parse_backward(cell) : std::nullopt;
            rival->second = rival->second || backward == true;
            rival = backward ? std::next(rival) : rivals.erase(rival);
        }
    });
    for (const auto& [column, has_backward] : rivals)
        if (has_backward)
            throw file.csv().error(fmt::format(
                "'{}' looks like the direction of recall; if it is, give {}, and if all "
                "recall is forward, --constant direction=forward",
                file.heading(column), option_text("--column", "direction=" + file.heading(column))));
    set_.note("there is no column 'direction', so all recall is scored as forward; --column direction=YOURS "
              "names one");
    return {};
}

void ListSet::add(std::size_t person, Levels levels, RecalledList& list, const Origin& origin) {
    if (std::exchange(file_, origin.file) != origin.file) signs_by_file_.emplace_back();
    if (!file_->is_ours()) {
        for (Signs* signs : {&all_signs_, &signs_by_file_.back()}) {
            weigh_direction(list, origin, *signs);
            count_intrusions(list, origin, signs->intrusions);
            if (!origin.times_from_cue && file_->options().times.empty())
                count_rises(list, origin, signs->rises);
        }
        if (origin.times_from_cue) turn_into_gaps(list, origin);
    }
    scorer_.add(person, scorer_.group(std::move(levels), list.backward, list.presented.size()), list);
}

void ListSet::weigh_direction(const RecalledList& list, const Origin& origin, Signs& signs) {
    const std::size_t length = list.presented.size();
    std::size_t alike = 0, opposite = 0;
    for (std::size_t at = 0; at < std::min(length, list.answers.size()); ++at) {
        alike += list.answers[at].item == list.presented[at] ? 1 : 0;
        opposite += list.answers[at].item == list.presented[length - 1 - at] ? 1 : 0;
    }
    if (list.backward) std::swap(alike, opposite);
    if (length < 3 || 3 * std::max(alike, opposite) < 2 * length) return;
    Agreement& agreement = signs.agreements[list.backward ? 1 : 0][origin.direction ? 1 : 0];
    agreement.alike += alike > opposite ? 1 : 0;
    if (opposite < alike + 2) return;
    if (agreement.opposite++ == 0) agreement.example = origin;
    agreement.weight += length - 2;
}

void ListSet::count_intrusions(const RecalledList& list, const Origin& origin, Intrusions& intrusions) const {
    for (const RecalledList::Answer& answer : list.answers) {
        if (answer.item == RecalledList::pass) continue;
        ++intrusions.given;
        if (contains(list.presented, answer.item)) continue;
        if (const std::string& text = spellings_[answer.item];
            may_be_pass(text) && !file_->is_vouched_for(origin.recalled, text))
            throw fault(origin, file_->doubt_response(origin.recalled, text, "_"));
        if (intrusions.count++ != 0) continue;
        intrusions.origin = origin;
        intrusions.item = answer.item;
    }
}

void ListSet::count_rises(const RecalledList& list, const Origin& origin, Rises& rises) {
    std::vector<double> times;
    for (const RecalledList::Answer& answer : list.answers)
        if (!std::isnan(answer.latency_s)) times.push_back(answer.latency_s);
    rises.timed_lists += times.size() > 1 ? 1 : 0;
    if (!times_rise(times)) return;
    if (rises.lists++ == 0) rises.origin = origin;
    rises.steps += times.size() - 1;
}

void ListSet::check_direction(const Signs& signs, bool backward, bool is_stated) {
    const auto& [alike, opposite, weight, example] = signs.agreements[backward ? 1 : 0][is_stated ? 1 : 0];
    // Where nothing gives the direction, even a part of the lists may be backward ones.
    if (weight < 2 || opposite * (is_stated ? 1 : 5) <= alike) return;
    if (!example.direction)
        throw fault(
            example,
            fmt::format(
                "{} lists, such as this one, were recalled in reverse; give the direction with --column "
                "direction=YOURS, or for all lists with --constant direction=backward or =forward",
                opposite));
    const char* name = direction_name(backward);
    if (example.file->is_vouched_for(*example.direction, name)) return;
    throw fault(example,
                fmt::format("of the {} lists, {} were recalled in the other order, such as this one, and {} "
                            "in that order. {}; if people really "
                            "recalled them so, give {}",
                            name, opposite, alike,
                            backward ? "If the file has the items in the order in which they should be "
                                       "recalled, name that column with --column expected=YOURS"
                                     : "If they are backward lists, say so with --recode or --constant",
                            example.file->vouching(*example.direction, name)));
}

/// Even someone who guesses gives some items of the list.
void ListSet::check_items(const Intrusions& intrusions) const {
    const auto& [given, count, origin, item] = intrusions;
    const std::string& text = spellings_[item];
    if (count < 2 || 10 * count < 9 * given || origin.file->is_vouched_for(origin.recalled, text)) return;
    throw fault(
        origin,
        fmt::format(
            "hardly any recalled item was in its list, as '{:.60}' here was not. Make studied and "
            "recalled items alike with --recode COLUMN:FROM=TO, or if they really are intrusions, give {}",
            text, origin.file->vouching(origin.recalled, text)));
}

void ListSet::check(const Signs& signs, std::size_t least_responses) const {
    for (const bool backward : {false, true})
        for (const bool is_stated : {false, true}) check_direction(signs, backward, is_stated);
    if (signs.intrusions.given >= least_responses) check_items(signs.intrusions);
    if (signs.rises.steps > 1 && 4 * signs.rises.lists >= 3 * signs.rises.timed_lists)
        throw fault(signs.rises.origin,
                    "the times rise through this list, and most others in its file. If each runs from the "
                    "cue to recall, give "
                    "--times from-cue; if each runs from the response before, give --times gaps");
}

TalliesByPerson ListSet::finish() {
    for (const Signs& signs : signs_by_file_) check(signs, 30);
    check(all_signs_, 0);
    if (2 * all_signs_.intrusions.count > all_signs_.intrusions.given)
        set_.note("most of the recalled items were not in their lists, and count as intrusions",
                  Severity::warning);
    return set_.with_files(scorer_.tallies());
}

} // namespace cogspan
