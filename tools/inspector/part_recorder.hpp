#pragma once

#include "inspector/response_origins.hpp"
#include "lab/experiment/replay.hpp"

namespace cogspan {

/// Records the lists or trials of a Replay, with their responses.
class PartRecorder {
public:
    /// Throws InputError if the window does not suit the experiment.
    PartRecorder(Replay& replay, std::shared_ptr<Recording> recording, const RecorderOptions& options);

    /// For Replay::run().
    void begin(const Replay::Part& part);
    void end(const Replay::Part& part);
    /// Makes the recording whole, with its description.
    void flush();

private:
    Replay& replay_;
    std::shared_ptr<Recording> recording_;
    const RecorderOptions options_;
    Recording::Rows &parts_, &marks_;
    std::optional<Recorder> recorder_;
    std::string first_label_;
    Replay::Part last_;

    // Of the present part
    std::size_t first_step_ = 0;
    std::optional<ResponseOrigins> origins_;
};

/// " :ans is set to 0.3." and so on.
std::string describe_settings(std::span<const Setting> settings);

} // namespace cogspan
