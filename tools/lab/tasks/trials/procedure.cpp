#include "lab/tasks/trials/procedure.hpp"

#include "kernel/simulation.hpp"
#include "lab/tasks/task.hpp"
#include "procedural/procedural.hpp"
#include "support/ranges.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

bool can_speak(const Model& model) {
    const auto speaks = [&](const Clause& action) {
        return action.kind == Clause::Kind::request && model.buffers[action.buffer].name() == "vocal";
    };
    return std::ranges::any_of(model.productions, [&](const Production& production) {
        return std::ranges::any_of(production.actions, speaks);
    });
}

} // namespace

TrialProcedure::TrialProcedure(const TrialsDesign& design, Simulation& simulation)
    : design_(design), simulation_(simulation), can_speak_(can_speak(simulation.model())) {
    listening_ =
        simulation_.signals().responded.connect([this](const Response& response) { hear(response); });
}

TrialOutcome TrialProcedure::give(const Trial& trial) {
    const Time start = simulation_.now();
    const Time length = trial.response_from + trial.time_limit.value_or(usual_wait);
    trial_ = &trial;
    opening_ = start + trial.response_from;
    outcome_ = {};
    for (Time elapsed = 0; elapsed < length && !finished_;) {
        elapsed = std::min(present(trial, elapsed), length);
        let_run(simulation_, start + elapsed, finished_);
    }
    is_late_ = true;
    if (!trial.time_limit && !outcome_.responded)
        let_finish(simulation_, opening_, finished_, "time_limit_s");
    is_late_ = false;
    showings_ += trial.stimuli.size();
    trial_ = nullptr;
    finished_ = false;
    if (!trial.correct.empty()) outcome_.correct = outcome_.response == trial.correct;
    return outcome_;
}

Time TrialProcedure::present(const Trial& trial, Time elapsed) {
    constexpr Time never = std::numeric_limits<Time>::max();
    Screen screen;
    bool changed = elapsed == 0;
    Time next = never;
    for (const TrialStimulus& stimulus : trial.stimuli) {
        const Time offset = stimulus.duration ? stimulus.onset + *stimulus.duration : never;
        for (const Time time : {stimulus.onset, offset})
            if (time > elapsed) next = std::min(next, time);
        if (const auto* item = std::get_if<ScreenItem>(&stimulus.what)) {
            if (stimulus.onset <= elapsed && elapsed < offset)
                screen.emplace_back(*item).showing = showings_ + 1 + (&stimulus - trial.stimuli.data());
            changed = changed || stimulus.onset == elapsed || offset == elapsed;
        } else if (stimulus.onset == elapsed) {
            simulation_.play(std::get<Sound>(stimulus.what));
        }
    }
    if (changed) simulation_.show(screen);
    return next;
}

void TrialProcedure::follow_up(const Trial& trial, const TrialOutcome& outcome) {
    const Trial::Consequence& consequence = outcome.correct.value_or(true) ? trial.right : trial.wrong;
    if (consequence.reward && !simulation_.parameters().on(":ul"))
        simulation_.warn(R"("reward" changes no utility, since :ul is nil)");
    if (consequence.reward) simulation_.module<Procedural>().reward(consequence.reward);
    if (consequence.feedback) {
        Screen screen{*consequence.feedback};
        screen[0].showing = ++showings_;
        display(screen, trial.feedback);
    }
    display({}, trial.rest);
}

void TrialProcedure::display(const Screen& screen, Time duration) {
    if (duration == 0) return;
    simulation_.show(screen);
    let_run(simulation_, simulation_.now() + duration, finished_);
}

/// A model that answers by keys would be wrong on every such trial.
void TrialProcedure::check_answerable(const Trial& trial) const {
    const auto is_label = [&](const TrialStimulus& stimulus) {
        const auto* item = std::get_if<ScreenItem>(&stimulus.what);
        return item != nullptr && item->kind == ScreenItem::Kind::button &&
               level_key(item->text) == trial.correct;
    };
    if (trial.correct.empty() || can_speak_ || simulation_.has_key(trial.correct) ||
        std::ranges::any_of(trial.stimuli, is_label))
        return;
    throw InputError(design_.file,
                     fmt::format("the right answer of trial row {}, '{}', is no key's name, and the "
                                 "model does not speak; the keys are "
                                 "single characters and names such as space, return and left-arrow",
                                 trial.row, trial.correct));
}

void TrialProcedure::hear(const Response& response) {
    std::string text = level_key(response.text);
    if (text.empty() || (!design_.responses.empty() && !contains(design_.responses, text))) {
        simulation_.warn("a click on nothing, or a response that is not among \"responses\", was ignored");
    } else if (trial_ == nullptr || response.time < opening_) {
        simulation_.warn("a response came outside a trial's response period, and was ignored");
    } else if (!outcome_.responded) {
        if (response.kind == Response::Kind::key) check_answerable(*trial_);
        outcome_ = {.responded = true,
                    .response = std::move(text),
                    .latency_s = to_seconds(response.time - opening_)};
        finished_ = trial_->end_on_response || is_late_;
        if (finished_) simulation_.stop();
    }
}

} // namespace cogspan
