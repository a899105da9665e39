#include "inspector/part_recorder.hpp"

#include "support/paths.hpp"
#include "support/ranges.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

bool overlap(const std::vector<std::string>& some, const std::vector<std::string>& others) {
    return std::ranges::find_first_of(some, others) != some.end();
}

} // namespace

PartRecorder::PartRecorder(Replay& replay, std::shared_ptr<Recording> recording,
                           const RecorderOptions& options)
    : replay_(replay), simulation_(replay.simulation()), recording_(std::move(recording)), options_(options),
      parts_(recording_->rows("parts", {integer_column("step"), integer_column("end"), text_column("kind"),
                                        integer_column("number"), text_column("given"),
                                        text_column("answered"), real_column("marks", 0)})),
      marks_(recording_->rows("marks",
                              {text_column("due"), text_column("given"), text_column("error"),
                               integer_column("step"), integer_column("cause"), text_column("basis")})) {
    options.check();
    if (options.from || options.to) replay.require_one_clock(options.from ? "--from" : "--to");
}

void PartRecorder::begin(const Replay::Part& part) {
    if (!first_) {
        first_ = part;
        recorder_.emplace(simulation_, recording_, options_);
        listen();
    }
    last_ = part;
    first_step_ = recording_->step_count();
    under_way_.reset();
    recollections_.clear();
    asked_.clear();
    responses_.clear();
    after_cue_ = after_response_ = after_origin_ = 0;
}

void PartRecorder::listen() {
    const auto while_recording = [this](auto& signal, auto listener) {
        listening_.emplace_back(signal.connect([this, listener](const auto& what) {
            if (recorder_ && recorder_->is_recording()) listener(what);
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

std::string PartRecorder::word(Value value) const { return lower_case(simulation_.names().print(value)); }

PartRecorder::Words PartRecorder::words_of(const Request& request) const {
    return collect(request.tests, [&](const SlotTest& test) {
        return test.relation == Relation::equal ? word(test.value) : "";
    });
}

void PartRecorder::note_retrieval(const RetrievalRecord& record) {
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
void PartRecorder::note_response(const Response& response) {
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
PartRecorder::Origin PartRecorder::trace_back(const std::string& item, std::size_t end) {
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

PartRecorder::Origin PartRecorder::last_failure(std::size_t first) const {
    for (std::size_t i = recollections_.size(); i-- > first;)
        if (recollections_[i].brought.empty()) return {"failed", recollections_[i].step};
    return {};
}

void PartRecorder::end(const Replay::Part& part) {
    last_ = part;
    if (recording_->step_count() == first_step_) return;
    const auto& marks = part.answered.marks;
    parts_.add({first_step_, step(), replay_.experiment().task->parts().name, part.number,
                printable(part.given), printable(part.answered.text), marks.size()});
    // What never came is put down to the last failure. A trial's last cue may be only its feedback.
    const Origin outside{"outside"};
    const Origin silence =
        recorder_ && recorder_->is_recording() ? last_failure(marks.size() == 1 ? 0 : after_cue_) : outside;
    for (const auto& [due, given, error, time] : marks) {
        const Origin& origin = !time ? silence : responses_.contains(*time) ? responses_[*time] : outside;
        marks_.add({due, given, error, origin.response, origin.retrieval, origin.basis});
    }
}

void PartRecorder::flush() {
    if (recorder_) recorder_->flush();
    const std::string shown = !first_ ? ""
                              : first_->label == last_.label
                                  ? fmt::format(" This is {}: {}.", last_.label, last_.given)
                                  : fmt::format(" This runs from {} to {}.", first_->label, last_.label);
    recording_->description =
        fmt::format("The experiment is {}, and the model is {}. The seed is {}.{}{}",
                    file_name(replay_.experiment().source.path), file_name(replay_.experiment().model.name),
                    replay_.setup().seed, describe_settings(replay_.setup().settings), shown);
}

std::string describe_settings(std::span<const Setting> settings) {
    std::string text;
    for (const Setting& setting : settings)
        text += fmt::format(" {} is set to {}.", setting.name, setting.value);
    return text;
}

} // namespace cogspan
