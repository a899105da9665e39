#include "lab/tasks/serial_recall/procedure.hpp"

#include "kernel/simulation.hpp"
#include "lab/limits.hpp"
#include "lab/tasks/task.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

constexpr std::string_view pass_key = "space";
constexpr std::string_view finish_key = "return";

// In pixels. Each group's box has a row to itself.
constexpr int box_left = 20;
constexpr int box_top = 40;
constexpr int box_height = 24;
constexpr int row_pitch = 30;
constexpr int item_pitch = 20;

ScreenItem centred_text(std::string text) { return {.text = std::move(text), .x = 146, .y = 140}; }

ScreenItem cue_text(const ListKind& kind, std::string text) {
    return kind.boxes ? ScreenItem{.text = std::move(text), .x = box_left, .y = 10}
                      : centred_text(std::move(text));
}

ScreenItem group_box(int group, int size) {
    return {ScreenItem::Kind::button, "",        box_left, box_top + row_pitch * group,
            item_pitch * size,        box_height};
}

ScreenItem boxed_text(std::string text, int group, int place) {
    return {.text = std::move(text),
            .x = box_left + 6 + item_pitch * place,
            .y = box_top + 2 + row_pitch * group};
}

} // namespace

RecallProcedure::RecallProcedure(Simulation& simulation) : simulation_(simulation) {
    listening_ =
        simulation_.signals().responded.connect([this](const Response& response) { hear(response); });
}

const std::vector<KeyedAnswer>& RecallProcedure::give(const ListKind& kind, const std::string& items) {
    boxes_.clear();
    if (kind.boxes)
        for (const std::size_t size : kind.grouping) boxes_.push_back(group_box(boxes_.size(), size));
    const ScreenItem ready = cue_text(kind, "ready");
    display(&ready, kind.timing.ready);
    study(kind, items);
    recall(kind);
    return answers_;
}

void RecallProcedure::rest(Time duration) {
    boxes_.clear();
    display(nullptr, duration);
}

void RecallProcedure::study(const ListKind& kind, const std::string& items) {
    std::size_t shown = 0;
    for (std::size_t group = 0; group < kind.grouping.size(); ++group) {
        for (std::size_t place = 0; place < kind.grouping[group]; ++place) {
            std::string text(1, items[shown++]);
            const ScreenItem item =
                kind.boxes ? boxed_text(std::move(text), group, place) : centred_text(std::move(text));
            display(&item, kind.timing.item);
            const Time pause = shown == items.size()               ? kind.timing.delay
                               : place + 1 == kind.grouping[group] ? kind.timing.group_pause
                                                                   : 0;
            display(nullptr, kind.timing.gap + pause);
        }
    }
}

void RecallProcedure::recall(const ListKind& kind) {
    answers_.clear();
    most_answers_ = kind.end_at_length ? kind.length() : limits::responses_per_list + 1;
    last_event_ = simulation_.now();
    recalling_ = true;
    const ScreenItem cue = cue_text(kind, kind.backward ? "backward" : "forward");
    display(&cue, kind.timing.recall.value_or(usual_wait));
    if (!kind.timing.recall) let_finish(simulation_, last_event_, finished_, "recall_s");
    if (answers_.size() > limits::responses_per_list)
        throw InputError(
            simulation_.model().source.name,
            fmt::format(
                R"(the model passed the limit of {} responses to a list; make it finish, or give the design "recall_s" or "end_at_length")",
                limits::responses_per_list));
    recalling_ = false;
    finished_ = false;
}

void RecallProcedure::display(const ScreenItem* item, Time duration) {
    if (duration == 0) return;
    screen_ = boxes_;
    if (item != nullptr) screen_.emplace_back(*item).showing = ++showings_;
    simulation_.show(screen_);
    let_run(simulation_, simulation_.now() + duration, finished_);
}

void RecallProcedure::hear(const Response& response) {
    if (response.kind != Response::Kind::key) return;
    if (!recalling_) {
        // Finishing a list that has just ended by itself is no mistake.
        if (response.text != finish_key) simulation_.warn("a key was pressed outside recall, and ignored");
        return;
    }
    if (response.text != finish_key) {
        answers_.push_back({response.text == pass_key ? "" : response.text, response.time - last_event_});
        last_event_ = response.time;
    }
    if (response.text == finish_key || answers_.size() == most_answers_) {
        finished_ = true;
        simulation_.stop();
    }
}

} // namespace cogspan
