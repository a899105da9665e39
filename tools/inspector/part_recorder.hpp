#pragma once

#include "declarative/declarative.hpp"
#include "inspector/recorder.hpp"
#include "lab/experiment/replay.hpp"

namespace cogspan {

/// Records the lists or trials of a Replay, and traces each response back to a retrieval.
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
    using Words = std::vector<std::string>; ///< values as they are printed, in lower case

    struct Recollection {
        std::size_t step = 0;
        Words asked, brought; ///< a failure brings nothing
        Words offered;        ///< what it brought without being asked
        bool had_choice = false;
    };
    /// A request to the hands or the voice.
    struct Act {
        Words words;
        std::size_t recollections = 0; ///< how many had ended by then
    };
    /// The retrieval behind a response, and why it is that one. page/parts.js puts each basis into words.
    struct Origin {
        std::string_view basis = "none";
        Cell retrieval, response; ///< their steps
    };

    void listen();
    std::size_t step() const { return recording_->step_count() - 1; }
    std::string word(Value value) const;
    Words words_of(const Request& request) const;
    void note_retrieval(const RetrievalRecord& record);
    void note_response(const Response& response);
    Origin trace_back(const std::string& item, std::size_t end);
    Origin last_failure(std::size_t first) const;

    Replay& replay_;
    Simulation& simulation_;
    std::shared_ptr<Recording> recording_;
    const RecorderOptions options_;
    Recording::Rows &parts_, &marks_;
    std::optional<Recorder> recorder_;
    std::vector<Listening> listening_;
    std::optional<Replay::Part> first_;
    Replay::Part last_;

    // Within the present part
    std::size_t first_step_ = 0;
    std::optional<Recollection> under_way_;
    std::vector<Recollection> recollections_;
    // Places among those
    std::size_t after_cue_ = 0;
    std::size_t after_response_ = 0; ///< the first since the last response was asked for, or the cue came
    std::size_t after_origin_ = 0;   ///< the one after the last response's origin
    std::vector<Act> asked_;
    std::map<Time, Origin> responses_;
};

/// " :ans is set to 0.3." and so on.
std::string describe_settings(std::span<const Setting> settings);

} // namespace cogspan
