#include "declarative/learning_rule.hpp"

#include "declarative/declarative.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

/// Enough to find the cause, and few enough that a run in which nothing spreads is no slower for it.
constexpr std::size_t most_noted_requests = 100;
constexpr std::size_t most_causes = 3;

} // namespace

LearningRule::LearningRule(Simulation& simulation)
    : Module(simulation), retrieval_(simulation.buffer_id("retrieval")),
      declarative_(simulation.module<Declarative>()), lessons_(simulation.buffers().size()) {
    declarative_.use(*this);
    listen(simulation.signals().request_started, [this](const Request& request) {
        if (!silence_.broken) note_request(request.buffer);
    });
    listen(simulation.signals().request_failed,
           [this](BufferId id) { silence_.had_failure |= id == retrieval_; });
    listen(simulation.signals().request_completed,
           [this](BufferId id) { silence_.had_result |= id == retrieval_; });
}

LearningRule::~LearningRule() { declarative_.drop(*this); }

void LearningRule::note_request(BufferId buffer) {
    if (buffer == retrieval_ && !silence_.retrieved) {
        for (auto& [id, was_full] : silence_.was_full) was_full = false;
        silence_ = {.retrieved = true, .was_full = std::move(silence_.was_full)};
    }
    silence_.was_full.try_emplace(buffer, false);
    if ((silence_.retrieved && buffer != retrieval_) || ++silence_.requests > most_noted_requests) return;

    for (BufferId id = 0; id < simulation.buffers().size(); ++id)
        for (const Holding& holding : holdings(id)) note_holding(holding);
}

void LearningRule::note_holding(const Holding& holding) {
    const Model& model = simulation.model();
    silence_.was_full[holding.buffer] = true;
    if (model.buffers[holding.buffer].activation == 0) {
        if (holding.obstacle <= Obstacle::unspread_chunk) silence_.weightless.insert(holding.buffer);
    } else if (holding.obstacle == Obstacle::none) {
        silence_.had_source = true;
    } else if (holding.obstacle != Obstacle::appearance) {
        const bool named = holding.slot != symbols::nil && holding.value.is_name() &&
                           model.find_chunk(holding.value.symbol()) != nullptr;
        const std::pair cause(holding.obstacle, named ? holding.value.symbol() : symbols::nil);
        const std::string slot =
            holding.slot == symbols::nil ? "" : lower_case(simulation.names().text(holding.slot));
        auto& known = silence_.passed_over.try_emplace({holding.buffer, slot}, cause).first->second;
        known = std::min(known, cause);
    }
}

/// The likeliest slips first.
std::vector<std::string> LearningRule::missed_sources() const {
    const std::vector<BufferInfo>& buffers = simulation.definitions().buffers;
    const Names& names = simulation.names();
    std::vector<std::string> causes;
    std::vector<std::string> weights;
    for (const auto& [id, was_full] : silence_.was_full) {
        // A buffer with no source in it is worth naming only if there is nothing better.
        const bool is_suspect = silence_.weightless.empty()
                                    ? was_full && silence_.passed_over.empty() && !silence_.had_source
                                    : silence_.weightless.contains(id);
        if (buffers[id].activation == 0 && is_suspect)
            weights.push_back(buffers[id].declaration->activation_name());
        if (buffers[id].activation != 0 && !was_full)
            causes.push_back(fmt::format(
                "The {0} buffer was empty at each request: make the request in the production that tests "
                "={0}>, or keep its chunk by putting ={0}> among that production's actions.",
                buffers[id].name()));
    }
    if (!weights.empty())
        causes.push_back(
            fmt::format("A cue spreads only if its buffer has a source activation, and these are 0: {}.",
                        fmt::join(weights, ", ")));

    std::vector passed_over =
        collect(silence_.passed_over, [](const auto& entry) { return std::pair(entry.second, entry.first); });
    std::ranges::sort(passed_over);
    for (std::size_t i = 0; i < std::min(passed_over.size(), most_causes); ++i) {
        const auto [obstacle, value] = passed_over[i].first;
        const auto& [id, slot] = passed_over[i].second;
        // Most chunks hold a count or the like, which nobody meant as a cue.
        if (obstacle == Obstacle::no_chunk && (i != 0 || silence_.had_source)) break;
        std::string what = slot.empty() ? "the chunk itself" : "the value of slot " + slot;
        if (value != symbols::nil) what += fmt::format(", {},", names.text(value));
        causes.push_back(
            fmt::format("In the {} buffer, {} is {}.", buffers[id].name(), what, explanation(obstacle)));
    }
    return causes;
}

bool LearningRule::silence_has_lasted() const {
    constexpr std::size_t a_few = 5;
    return !silence_.broken && silence_.retrieved &&
           silence_.requests >= (silence_.had_source ? most_noted_requests : a_few);
}

std::optional<Diagnostic> LearningRule::why_nothing_spread() const {
    // The compiler has said that the rule needs :esc.
    if (silence_.broken || !simulation.parameters().on(":esc")) return {};
    std::vector<std::string> sentences = {fmt::format("no activation spread under :association {}.",
                                                      simulation.parameters().text(":association"))};
    if (!silence_.retrieved)
        sentences.emplace_back("It spreads only to a retrieval, and this run made no +retrieval> request.");
    else if (silence_.had_failure && !silence_.had_result)
        sentences.emplace_back(
            "Every retrieval failed, so there was nothing to link to; check the request, or lower :rt.");
    else if (silence_.had_source)
        sentences.push_back("Retrievals had sources, but none had a link to a candidate yet. " +
                            how_links_form());
    append(sentences, missed_sources());
    return Diagnostic{.severity = Severity::warning,
                      .message = fmt::to_string(fmt::join(sentences, " ")),
                      .file = simulation.model().source.name,
                      .subject = "no activation spread"};
}

std::optional<Diagnostic> why_nothing_spread(const Simulation& simulation) {
    const auto* rule = simulation.find_module<LearningRule>();
    return rule != nullptr ? rule->why_nothing_spread() : std::nullopt;
}

} // namespace cogspan
