#pragma once

#include "declarative/declarative.hpp"
#include "inspector/recorder.hpp"

namespace cogspan {

/// Traces each response of one list or trial back to a retrieval. It listens for as long as it lives.
class ResponseOrigins {
public:
    /// The retrieval behind a response, and why it is that one. page/parts.js puts each basis into words.
    struct Origin {
        std::string_view basis = "none";
        Cell retrieval, response; ///< their steps
    };

    ResponseOrigins(Simulation& simulation, const Recorder& recorder, const Recording& recording);
    ResponseOrigins(const ResponseOrigins&) = delete;
    ResponseOrigins& operator=(const ResponseOrigins&) = delete;

    /// Of the response at that time.
    Origin of(Time response) const;
    /// What never came is put down to the last failure, since the last cue or in the whole part.
    Origin of_silence(bool since_cue) const;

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

    std::size_t step() const { return recording_.step_count() - 1; }
    std::string word(Value value) const;
    Words words_of(const Request& request) const;
    void note_retrieval(const RetrievalRecord& record);
    void note_response(const Response& response);
    Origin trace_back(const std::string& item, std::size_t end);

    Simulation& simulation_;
    const Recorder& recorder_;
    const Recording& recording_;
    std::vector<Listening> listening_;

    std::optional<Recollection> under_way_;
    std::vector<Recollection> recollections_;
    // Places among those
    std::size_t after_cue_ = 0;
    std::size_t after_response_ = 0; ///< the first since the last response was asked for, or the cue came
    std::size_t after_origin_ = 0;   ///< the one after the last response's origin
    std::vector<Act> asked_;
    std::map<Time, Origin> responses_;
};

} // namespace cogspan
