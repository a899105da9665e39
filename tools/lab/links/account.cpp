#include "lab/links/account.hpp"

#include "kernel/simulation.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

constexpr std::size_t most_changes_shown = 30;

} // namespace

LearningAccount::LearningAccount(Simulation& simulation)
    : simulation_(simulation), rule_(simulation.find_module<LearningRule>()),
      latest_(simulation.buffers().size()) {
    if (rule_ == nullptr) return;
    rule_->keep_lessons();
    Signals& signals = simulation.signals();
    listening_.emplace_back(
        signals.request_started.connect([this](const Request& request) { start(request.buffer); }));
    listening_.emplace_back(signals.request_completed.connect([this](BufferId id) { end(id, true); }));
    listening_.emplace_back(signals.request_failed.connect([this](BufferId id) { end(id, false); }));
}

void LearningAccount::forget() {
    std::ranges::fill(latest_, Episode());
    ended_ = {};
}

void LearningAccount::start(BufferId buffer) {
    latest_[buffer] = {++requests_, buffer, simulation_.now(), describe_sources()};
}

void LearningAccount::end(BufferId buffer, bool completed) {
    Episode& episode = latest_[buffer];
    if (episode.number == 0 || episode.end) return;
    episode.end = simulation_.now();
    const Buffer& held = simulation_.buffer(buffer);
    if (completed)
        episode.result = simulation_.names().text(held.original != symbols::nil ? held.original : held.name);
    ended_ = episode;
}

std::string LearningAccount::describe_sources() const {
    const Names& names = simulation_.names();
    std::string text;
    for (BufferId id = 0; id < simulation_.buffers().size(); ++id) {
        const BufferInfo& info = simulation_.buffer_info(id);
        const bool full = simulation_.buffer(id).full();
        if (!full && info.activation == 0) continue;
        const std::string weight =
            fmt::format("{} is {}", info.declaration->activation_name(), info.activation);
        text += fmt::format("    {} ({}){}\n", info.name(), weight,
                            !full                  ? " was empty"
                            : info.activation == 0 ? " spreads nothing"
                                                   : "");
        std::map<Obstacle, std::vector<std::string>> alike;
        for (const Holding& holding : rule_->holdings(id))
            alike[holding.obstacle].push_back(
                fmt::format("{}{} {}", holding.lingers ? "lingering, " : "",
                            holding.slot == symbols::nil ? "the chunk" : lower_case(names.text(holding.slot)),
                            names.print(holding.value)));
        for (const auto& [obstacle, held] : alike)
            text += fmt::format("      {}: {}\n", fmt::join(held, ", "),
                                obstacle == Obstacle::none && info.activation == 0
                                    ? "would spread if the buffer had a source activation"
                                    : explanation(obstacle));
    }
    return text.empty() ? "    all the buffers were empty\n" : text;
}

std::string LearningAccount::describe_lesson(BufferId buffer) const {
    Lesson lesson = rule_->lesson(buffer);
    std::erase_if(lesson.changes, [](const Lesson::Change& change) { return !change.is_visible(); });
    std::ranges::stable_sort(lesson.changes, std::greater(), &Lesson::Change::size);
    const Names& names = simulation_.names();
    std::string text = lesson.changes.empty() ? "  It has changed no link.\n" : "  It taught:\n";
    for (const Lesson::Change& change :
         std::span(lesson.changes).first(std::min(most_changes_shown, lesson.changes.size()))) {
        const Spreading::Link& link = change.link;
        const bool shared = link.buffer == Spreading::Link::any_buffer;
        text += fmt::format("    {}{} to {}: from {:.3f} to {:.3f}\n", names.text(link.source),
                            shared ? "" : " in " + simulation_.buffer_info(link.buffer).name(),
                            names.text(link.target), change.before, link.strength);
    }
    if (lesson.changes.size() > most_changes_shown)
        text += fmt::format("    and {} smaller changes\n", lesson.changes.size() - most_changes_shown);
    if (lesson.waits) text += "  Its result is not in memory yet, so links to that are learned once it is.\n";
    return text;
}

std::string LearningAccount::describe(const Episode& episode) const {
    std::string text = fmt::format("\nLearning from the +{}> request at {:.3f} s\n",
                                   simulation_.buffer_info(episode.buffer).name(), to_seconds(episode.start));
    if (!episode.end)
        text += "  It is under way, and has taught nothing yet.\n";
    else if (!episode.result)
        text += fmt::format("  It failed at {:.3f} s, so it has no result to learn about.\n",
                            to_seconds(*episode.end));
    else
        text += fmt::format("  At {:.3f} s it gave {}.\n{}", to_seconds(*episode.end), *episode.result,
                            describe_lesson(episode.buffer));
    return text + "  When it was made:\n" + episode.sources;
}

std::string LearningAccount::text() const {
    if (rule_ == nullptr) return "";
    const Episode* episodes[] = {&ended_, &latest_[simulation_.buffer_id("retrieval")]};
    std::ranges::sort(episodes, {}, &Episode::number);
    std::string text;
    std::size_t shown = 0;
    for (const Episode* episode : episodes)
        if (std::exchange(shown, episode->number) != episode->number) text += describe(*episode);
    return text.empty() ? "\nNo request of this run has ended yet, so there is no lesson to show.\n" : text;
}

} // namespace cogspan
