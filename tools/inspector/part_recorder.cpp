#include "inspector/part_recorder.hpp"

#include "support/paths.hpp"

#include <fmt/core.h>

namespace cogspan {

PartRecorder::PartRecorder(Replay& replay, std::shared_ptr<Recording> recording,
                           const RecorderOptions& options)
    : replay_(replay), recording_(std::move(recording)), options_(options),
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
    if (!recorder_) {
        first_label_ = part.label;
        recorder_.emplace(replay_.simulation(), recording_, options_);
    }
    last_ = part;
    first_step_ = recording_->step_count();
    origins_.emplace(replay_.simulation(), *recorder_, *recording_);
}

void PartRecorder::end(const Replay::Part& part) {
    if (!origins_ || recording_->step_count() == first_step_) return;
    const auto& marks = part.answered.marks;
    parts_.add({first_step_, recording_->step_count() - 1, replay_.experiment().task->parts().name,
                part.number, printable(part.given), printable(part.answered.text), marks.size()});
    // A trial's last cue may be only its feedback.
    const ResponseOrigins::Origin silence = origins_->of_silence(marks.size() != 1);
    for (const auto& [due, given, error, time] : marks) {
        const ResponseOrigins::Origin origin = time ? origins_->of(*time) : silence;
        marks_.add({due, given, error, origin.response, origin.retrieval, origin.basis});
    }
}

void PartRecorder::flush() {
    if (recorder_) recorder_->flush();
    const std::string shown = !recorder_ ? ""
                              : first_label_ == last_.label
                                  ? fmt::format(" This is {}: {}.", last_.label, last_.given)
                                  : fmt::format(" This runs from {} to {}.", first_label_, last_.label);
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
