#include "inspector/response_origins.hpp"

#include "support/ranges.hpp"

namespace cogspan {
namespace {

bool overlap(const std::vector<std::string>& some, const std::vector<std::string>& others) {
    return std::ranges::find_first_of(some, others) != some.end();
}

constexpr std::string_view outside_window = "outside";

} // namespace

ResponseOrigins::ResponseOrigins(Simulation& simulation, const Recorder& recorder, const Recording& recording)
    : simulation_(simulation), recorder_(recorder), recording_(recording) {
    const auto while_recording = [this](auto& signal, auto listener) {
        listening_.emplace_back(signal.connect([this, listener](const auto& what) {
            if (recorder_.is_recording()) listener(what);
        }));
    };
    const auto end_retrieval = [this, retrieval = simulation_.buffer_id("retrieval")](BufferId id) {
        if (id == retrieval && under_way_) recollections_.push_back(*under_way_);
        if (id == retrieval) under_way_.reset();
    };
    Signals& signals = simulation_.signals();
    while_recording(simulation_.module<Declarative>().retrieval_started,
                    [this](const RetrievalRecord& record) { note_retrieval(record); });
    while_recording(signals.request_completed, end_retrieval);
    while_recording(signals.request_failed, end_retrieval);
    while_recording(signals.request_started, [this](const Request& request) {
        if (const std::string& buffer = simulation_.buffer_info(request.buffer).name();
            buffer == "manual" || buffer == "vocal")
            asked_.push_back({words_of(request), recollections_.size()});
    });
    // What the task shows between runs is a new cue.
    listening_.emplace_back(signals.screen_shown.connect([this] {
        if (!simulation_.is_running() && !simulation_.screen().empty())
            after_cue_ = after_response_ = recollections_.size();
    }));
    while_recording(signals.responded, [this](const Response& response) { note_response(response); });
}

std::string ResponseOrigins::word(Value value) const { return lower_case(simulation_.names().print(value)); }

ResponseOrigins::Words ResponseOrigins::words_of(const Request& request) const {
    return collect(request.tests, [&](const SlotTest& test) {
        return test.relation == Relation::equal ? word(test.value) : "";
    });
}

void ResponseOrigins::note_retrieval(const RetrievalRecord& record) {
    if (record.request == nullptr) return;
    Recollection& recollection = under_way_.emplace(Recollection{
        .step = step(), .asked = words_of(*record.request), .had_choice = record.candidates.size() > 1});
    const std::optional<ChunkView> chunk = simulation_.find_chunk(record.winner);
    if (!chunk) return;
    recollection.brought = recollection.offered = {word(record.winner)};
    for (const auto& [slot, value] : *chunk) {
        recollection.brought.push_back(word(value));
        if ((*record.request)[slot] != value) recollection.offered.push_back(word(value));
    }
}

/// The hands may be asked for the next key before the last is down. Their request also tells whether the
/// model has the item as a string, or as a name or a number.
void ResponseOrigins::note_response(const Response& response) {
    const std::string bare = lower_case(response.text), quoted = '"' + bare + '"';
    const auto with = [&](const std::string& item) {
        return std::ranges::find_if(asked_, [&](const Act& act) { return contains(act.words, item); });
    };
    const std::string& item = with(quoted) == asked_.end() && with(bare) != asked_.end() ? bare : quoted;
    auto asked = with(item);
    if (asked == asked_.end() && !asked_.empty()) --asked;
    const std::size_t end = asked != asked_.end() ? asked->recollections : recollections_.size();
    if (asked != asked_.end()) asked_.erase(asked_.begin(), asked + 1);
    (responses_[response.time] = trace_back(item, end)).response = step();
    after_response_ = std::max(after_response_, end);
}

/// The last retrieval that brought the item without being asked for it; or the one before, if this only
/// confirmed or looked up what that had brought. Otherwise the last since the previous response.
ResponseOrigins::Origin ResponseOrigins::trace_back(const std::string& item, std::size_t end) {
    const auto offers = [&](const Recollection& each) { return contains(each.offered, item); };
    std::optional<std::size_t> last;
    for (std::size_t i = after_response_; i < end; ++i)
        if (!contains(recollections_[i].asked, item)) last = i;
    // A model may retrieve several items first, and then give them in another order.
    for (std::size_t i = end; i-- > std::max(after_cue_, last ? after_origin_ : 0);) {
        if (!offers(recollections_[i])) continue;
        after_origin_ = i + 1;
        for (; i > after_response_; --i) {
            const Recollection &before = recollections_[i - 1], &each = recollections_[i];
            if (!overlap(before.brought, each.asked) || (each.had_choice && !offers(before))) break;
        }
        return {offers(recollections_[i]) ? "brought" : "led", recollections_[i].step};
    }
    if (!last) return {};
    after_origin_ = *last + 1;
    return {"preceded", recollections_[*last].step};
}

ResponseOrigins::Origin ResponseOrigins::of(Time response) const {
    const auto found = responses_.find(response);
    return found != responses_.end() ? found->second : Origin{outside_window};
}

ResponseOrigins::Origin ResponseOrigins::of_silence(bool since_cue) const {
    if (!recorder_.is_recording()) return {outside_window};
    for (std::size_t i = recollections_.size(); i-- > (since_cue ? after_cue_ : 0);)
        if (recollections_[i].brought.empty()) return {"failed", recollections_[i].step};
    return {};
}

} // namespace cogspan
