#include "script/retrieval_log.hpp"

#include "declarative/retrieval.hpp"
#include "support/ranges.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

std::string candidate_text(const Retrieval::Candidate& candidate, const Simulation& simulation,
                           std::size_t width) {
    const Activation& a = candidate.activation;
    const Names& names = simulation.names();
    std::string text =
        fmt::format("  {:<{}} {:10.3f} {:9.3f} {:9.3f} {:9.3f} {:9.3f}\n", names.text(candidate.name), width,
                    a.total(), a.base, a.spread, a.mismatch, a.noise);
    if (a.offset != 0) text += fmt::format("      and an offset, such as inhibition, of {:.3f}\n", a.offset);
    for (const SpreadShare& share : candidate.shares)
        text += fmt::format("      from {} in {}: weight {:.3f} x strength {:.3f} = {:.3f}\n",
                            names.text(share.source), simulation.buffer_info(share.buffer).name(),
                            share.weight, share.strength, share.weight * share.strength);
    return text;
}

} // namespace

std::string Retrieval::outcome(const Names& names) const {
    if (winner != symbols::nil) return std::string(names.text(winner));
    if (candidates.empty() && has_all) return "failure, since no chunk matches";
    const bool has_contender =
        !candidates.empty() && (!subsymbolic || candidates.front().activation.total() >= threshold);
    return has_contender ? "failure, as :retrieval-set-hook decided"
                         : "failure, since no chunk reaches the threshold";
}

std::string Retrieval::text(const Simulation& simulation, std::size_t most_shown) const {
    const Names& names = simulation.names();
    std::string text = fmt::format("  request:{}\n  result:   {}, at {:.3f} s\n", request, outcome(names),
                                   to_seconds(start + latency));
    text += subsymbolic ? fmt::format("  threshold: {:.3f}\n", threshold)
                        : "  :esc is nil, so activations play no part\n";
    if (candidates.empty()) return text;
    const auto shown = std::span(candidates).first(std::min(most_shown, candidates.size()));
    std::size_t width = std::string_view("candidate").size();
    for (const Candidate& candidate : shown) width = std::max(width, names.text(candidate.name).size());
    text +=
        fmt::format("\n  {:<{}} activation      base    spread  mismatch     noise\n", "candidate", width);
    for (const Candidate& candidate : shown) text += candidate_text(candidate, simulation, width);
    if (shown.size() < candidates.size())
        text += fmt::format("  and {} less active\n", candidates.size() - shown.size());
    return has_all ? text : text + "  and others that could not win; under :sact t they are all scored\n";
}

RetrievalLog::RetrievalLog(Simulation& simulation)
    : simulation_(simulation), declarative_(simulation.module<Declarative>()) {
    for (const char* word :
         {"whynot-dm", "whynot-dm-fct", ":last-retrieval-activation", ":last-retrieval-time", ":activation"})
        if (simulation.model().names.find(word)) watch({.all = true});
}

void RetrievalLog::watch(Depth depth) {
    const Depth before = depth_.value_or(Depth());
    if (!depth_)
        listening_ =
            declarative_.retrieval_started.connect([this](const RetrievalRecord& record) { note(record); });
    if (depth.all && !before.all) ++declarative_.wanting_all_candidates;
    depth_ = {depth.all || before.all, std::max(depth.shared, before.shared)};
}

void RetrievalLog::configure() {
    traces_ = simulation_.parameters().on(":act");
    saves_ = simulation_.parameters().on(":sact");
    subsymbolic_ = simulation_.parameters().on(":esc");
    random_ties_ = simulation_.parameters().on(":er");
    if (saves_ || traces_) watch({.all = saves_});
}

void RetrievalLog::reset() {
    if (!depth_ && chunks_.empty()) return;
    undescribed_.is_there = false;
    last_.reset();
    saved_.clear();
    chunks_ = chunks_at_start_;
    whole_ = true;
}

void RetrievalLog::list_values(std::vector<Value>& values) const {
    if (!undescribed_.is_there || undescribed_.record.request == nullptr) return;
    append(values, collect(undescribed_.request.tests, &SlotTest::value));
    append(values, collect(undescribed_.request.parameters, &SlotTest::value));
}

const std::optional<Retrieval>& RetrievalLog::last() {
    if (std::exchange(undescribed_.is_there, false))
        last_ = describe(undescribed_.record, undescribed_.circumstances);
    return last_;
}

Retrieval RetrievalLog::describe(const RetrievalRecord& record, Circumstances circumstances) const {
    Retrieval retrieval{circumstances.time,
                        record.latency,
                        record.request != nullptr ? request_text(*record.request, simulation_.names())
                                                  : "  none, since this is stuffing",
                        record.threshold,
                        circumstances.subsymbolic,
                        record.has_all,
                        record.winner};
    auto& candidates = retrieval.candidates;
    for (const Activation& each : record.candidates)
        candidates.push_back({declarative_.memory().name(each.chunk), candidates.size(), each});
    std::ranges::stable_sort(candidates, std::greater(), [&](const Retrieval::Candidate& each) {
        return std::pair(each.name == record.winner, each.activation.total());
    });
    // ACT-R lists those that tie for the lead as it would choose among them.
    const auto tied = std::ranges::find_if(candidates, [&](const Retrieval::Candidate& each) {
        return each.activation.total() != candidates.front().activation.total();
    });
    const auto others =
        candidates.begin() + (record.winner != symbols::nil && tied != candidates.begin() ? 1 : 0);
    if (tied - others > 1 && circumstances.random_ties)
        std::reverse(others, tied);
    else if (tied - others > 1)
        std::ranges::sort(others, tied, {}, [&](const Retrieval::Candidate& each) {
            return simulation_.names().text(each.name);
        });
    return retrieval;
}

Retrieval RetrievalLog::describe(const RetrievalRecord& record, std::size_t shared) const {
    Retrieval retrieval = describe(record, present());
    const Parameters& parameters = simulation_.parameters();
    auto& candidates = retrieval.candidates;
    // A hook would be asked a second time.
    if (shared == 0 || !retrieval.subsymbolic || declarative_.spreading() == nullptr ||
        parameters.on(":sji-hook") || parameters.on(":spreading-hook"))
        return retrieval;
    for (Retrieval::Candidate& each : std::span(candidates).first(std::min(shared, candidates.size())))
        each.shares = declarative_.spreading()->shares(each.activation.chunk);
    return retrieval;
}

RetrievalLog::OfChunk& RetrievalLog::of(ChunkId chunk) {
    if (chunk >= chunks_.size()) chunks_.resize(declarative_.memory().size());
    return chunks_[chunk];
}

void RetrievalLog::note_assessed(const Activation& activation) {
    OfChunk& last = of(activation.chunk);
    last.activation = activation.total();
    last.base_level = activation.base;
    last.spread = activation.spread;
}

void RetrievalLog::note(const RetrievalRecord& record) {
    const bool traced = traces_ && simulation_.tracing();
    undescribed_.is_there = false;
    if (!traced && !saves_ && !depth_->all && depth_->shared == 0) {
        whole_ = false;
        return last_.reset();
    }
    whole_ &= record.has_all;
    for (const Activation& each : subsymbolic_ ? record.candidates : std::span<const Activation>()) {
        of(each.chunk) = {each.total(), each.base, each.spread, simulation_.now(), each.total()};
    }
    if (!traced && !saves_ && depth_->shared == 0) {
        undescribed_.is_there = true;
        undescribed_.circumstances = present();
        undescribed_.candidates.assign(record.candidates.begin(), record.candidates.end());
        undescribed_.record = record;
        undescribed_.record.candidates = undescribed_.candidates;
        if (record.request != nullptr)
            undescribed_.record.request = &(undescribed_.request = *record.request);
        return;
    }
    last_ = describe(record, traced || saves_ ? record.candidates.size() : depth_->shared);
    if (saves_) saved_[simulation_.now()] = *last_;
    if (!traced) return;
    const std::string text = last_->text(simulation_);
    simulation_.explain(std::string_view(text).substr(0, text.size() - 1));
}

} // namespace cogspan
