#include "lab/tasks/lists/procedure.hpp"

#include "audio/audio.hpp"
#include "kernel/simulation.hpp"
#include "lab/limits.hpp"
#include "lab/tasks/task.hpp"
#include "support/ranges.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

constexpr std::string_view pass_key = "space";
constexpr std::string_view finish_key = "return";
// No item has these keys, so a late judgement is never taken for recall.
constexpr std::string_view odd_or_above_key = ",";
constexpr std::string_view even_or_below_key = ".";
constexpr std::string_view choice_color = "magenta";

// In pixels. Each group's box has a row to itself.
constexpr int centre_x = 146;
constexpr int centre_y = 140;
constexpr int box_left = 20;
constexpr int box_top = 40;
constexpr int box_height = 24;
constexpr int row_pitch = 30;
constexpr int item_pitch = 20;
constexpr int choices_x = 250;
constexpr int choices_top = 10;
constexpr int off_centre = 40;

/// With its middle where that of one character at `x` would be, so that attention need not move.
ScreenItem centred_text(std::string text, int x, int y, std::string_view color) {
    const int overhang = 7 * (static_cast<int>(character_count(text)) - 1) / 2;
    return {.text = std::move(text), .x = x - overhang, .y = y, .color = std::string(color)};
}

ScreenItem cue_text(const ListKind& kind, std::string text) {
    return {.text = std::move(text), .x = kind.boxes ? box_left : centre_x, .y = kind.boxes ? 10 : centre_y};
}

ScreenItem group_box(int group, int size) {
    return {ScreenItem::Kind::button, "",        box_left, box_top + row_pitch * group,
            item_pitch * size,        box_height};
}

/// Words have a colour of their own, since a list may hold "forward" or "ready".
ScreenItem studied_text(const ListKind& kind, const ListItem& item, int group, int place) {
    return centred_text(item.text, kind.boxes ? box_left + 6 + item_pitch * place : centre_x,
                        kind.boxes ? box_top + 2 + row_pitch * group : centre_y,
                        item.is_keyed ? "black" : "blue");
}

} // namespace

RecallProcedure::RecallProcedure(Simulation& simulation, const Vocabulary& vocabulary)
    : simulation_(simulation), vocabulary_(vocabulary) {
    listening_ =
        simulation_.signals().responded.connect([this](const Response& response) { hear(response); });
}

const ListOutcome& RecallProcedure::give(const ListKind& kind, const ItemList& items, Random random) {
    kind_ = &kind;
    items_ = &items;
    random_ = random;
    outcome_.answers.clear();
    outcome_.judgements.clear();
    standing_.clear();
    if (kind.boxes)
        for (const std::size_t size : kind.layout.group_sizes)
            standing_.push_back(group_box(standing_.size(), size));
    const ScreenItem ready = cue_text(kind, "ready");
    display(&ready, kind.timing.ready);
    study();
    distract(kind.distraction.after_list);
    recall();
    return outcome_;
}

void RecallProcedure::rest(Time duration) {
    standing_.clear();
    display(nullptr, duration);
}

void RecallProcedure::study() {
    const RecallTiming& timing = kind_->timing;
    const std::vector<std::size_t>& groups = kind_->layout.group_sizes;
    for (std::size_t group = 0, at = 0; group < groups.size(); ++group) {
        for (std::size_t place = 0; place < groups[group]; ++place, ++at) {
            const ListItem& item = *(*items_)[at];
            if (kind_->is_heard) say(item.text, timing.item[at]);
            const ScreenItem text = studied_text(*kind_, item, group, place);
            display(kind_->is_heard ? nullptr : &text, timing.item[at]);
            const Time pause = at + 1 == items_->size()     ? timing.delay
                               : place + 1 == groups[group] ? timing.group_pause
                                                            : 0;
            display(nullptr, timing.gap[at] + pause);
            distract(kind_->distraction.after_item[at]);
        }
    }
}

/// A word is said faster if it would not fit, so that no two overlap.
void RecallProcedure::say(const std::string& word, Time within) {
    const Time usual = simulation_.module<Audio>().articulation_time(simulation_.names().string(word));
    simulation_.play({.kind = Sound::Kind::word, .word = word, .duration = std::min(usual, within)});
}

void RecallProcedure::distract(Time interval) {
    const Distraction& distraction = kind_->distraction;
    const Time start = simulation_.now();
    std::string digits = "12345678";
    bool is_above = false;
    for (std::size_t nth = 0; nth < distraction.count(interval); ++nth) {
        if (nth == 0 || !distraction.same) {
            // The last two digits stand at the front, and are not drawn.
            const std::size_t barred = std::min<std::size_t>(nth, 2);
            const auto drawn = digits.begin() + barred + random_.below(digits.size() - barred);
            std::rotate(digits.begin(), drawn, drawn + 1);
            is_above = random_.below(2) == 0;
        }
        const bool by_location = distraction.by_location;
        const int rise = !by_location ? 0 : is_above ? off_centre : -off_centre;
        const ScreenItem digit =
            centred_text({digits[0]}, centre_x, centre_y - rise, by_location ? "green" : "red");
        right_key_ = (by_location ? is_above : digits[0] % 2 == 1) ? odd_or_above_key : even_or_below_key;
        last_event_ = simulation_.now();
        outcome_.judgements.push_back({digits[0]});
        const Time end = std::min<Time>(interval, std::llround(distraction.pace_ms * (nth + 1)));
        display(&digit, start + end - simulation_.now());
    }
    right_key_ = {};
    display(nullptr, start + interval - simulation_.now());
}

void RecallProcedure::recall() {
    const ListKind& kind = *kind_;
    if (kind.reconstruction) {
        ItemList choices = *items_;
        random_.shuffle(std::span(choices));
        for (std::size_t row = 0; row < choices.size(); ++row)
            standing_
                .emplace_back(
                    centred_text(choices[row]->text, choices_x, choices_top + item_pitch * row, choice_color))
                .showing = ++showings_;
    }
    most_answers_ = kind.end_at_length || kind.reconstruction ? kind.length : limits::responses_per_list + 1;
    last_event_ = simulation_.now();
    has_spoken_ = false;
    recalling_ = true;
    const ScreenItem cue = cue_text(kind, direction_name(kind.direction));
    display(&cue, kind.timing.recall.value_or(usual_wait));
    if (!kind.timing.recall) let_finish(simulation_, last_event_, finished_, "recall_s");
    if (outcome_.answers.size() > limits::responses_per_list)
        throw InputError(
            simulation_.model().source.name,
            fmt::format(
                R"(the model passed the limit of {} responses to a list; make it finish, or give the design "recall_s" or "end_at_length")",
                limits::responses_per_list));
    if (has_spoken_ && outcome_.answers.empty())
        simulation_.warn("speech in recall was ignored, since letters and digits are keyed", {});
    recalling_ = false;
    finished_ = false;
}

void RecallProcedure::display(const ScreenItem* item, Time duration) {
    if (duration == 0) return;
    screen_ = standing_;
    if (item != nullptr) screen_.emplace_back(*item).showing = ++showings_;
    simulation_.show(screen_);
    let_run(simulation_, simulation_.now() + duration, finished_);
}

void RecallProcedure::hear(const Response& response) {
    const bool is_key = response.kind == Response::Kind::key;
    if (is_key && (response.text == odd_or_above_key || response.text == even_or_below_key) &&
        !outcome_.judgements.empty())
        return judge(response);
    const bool is_finish = is_key && response.text == finish_key;
    if (!recalling_) {
        // Finishing a list that has just ended by itself is no mistake, and nor is rehearsing aloud.
        if (is_key && !is_finish) simulation_.warn("a key was pressed outside recall, and ignored");
        return;
    }
    if (!is_finish && is_an_answer(response)) take_answer(response);
    if (is_finish || outcome_.answers.size() == most_answers_) {
        finished_ = true;
        simulation_.stop();
    }
}

/// Only the first key counts, and only while the distractor is there.
void RecallProcedure::judge(const Response& response) {
    if (right_key_.empty()) return;
    outcome_.judgements.back().is_right = response.text == std::exchange(right_key_, {});
    outcome_.judgements.back().latency = response.time - last_event_;
}

bool RecallProcedure::is_an_answer(const Response& response) {
    switch (response.kind) {
    case Response::Kind::click: return kind_->reconstruction;
    case Response::Kind::speech: has_spoken_ = !kind_->takes_speech; return kind_->takes_speech;
    case Response::Kind::key:
        // Free recall has no places to pass over.
        if (response.text == pass_key) return kind_->direction != RecallDirection::free;
        if (!kind_->takes_keys) simulation_.warn("a key in recall was ignored, since words are spoken");
        return kind_->takes_keys;
    }
    return false;
}

void RecallProcedure::take_answer(const Response& response) {
    ListOutcome::Answer answer{.latency = response.time - last_event_, .time = response.time};
    if (response.kind != Response::Kind::key || response.text != pass_key) {
        const ListItem* item = vocabulary_.find(response.text);
        answer.item = item != nullptr ? item->identity : RecalledList::stranger;
        if (kind_->reconstruction && !choose(answer.item))
            return simulation_.warn(
                "a response was ignored, since it was none of the items left to choose from");
        if (response.text.empty()) return;
        if (const std::size_t at = index_of(*items_, answer.item, &ListItem::identity); at < items_->size())
            item = (*items_)[at];
        answer.text = item != nullptr ? item->text : response.text;
    }
    outcome_.answers.push_back(std::move(answer));
    last_event_ = response.time;
}

bool RecallProcedure::choose(RecalledList::Item item) {
    const auto choice = std::ranges::find_if(screen_, [&](const ScreenItem& shown) {
        return shown.color == choice_color && vocabulary_.find(shown.text)->identity == item;
    });
    if (choice == screen_.end()) return false;
    screen_.erase(choice);
    simulation_.show(screen_);
    return true;
}

} // namespace cogspan
