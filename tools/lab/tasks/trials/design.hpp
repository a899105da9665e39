#pragma once

#include "kernel/environment.hpp"
#include "lab/measures/levels.hpp"
#include "support/diagnostics.hpp"

#include <variant>

namespace cogspan {

class InputFiles;
class Json;

struct TrialStimulus {
    std::variant<ScreenItem, Sound> what;
    Time onset = 0;
    std::optional<Time> duration; ///< on the screen; by default until the trial's response period ends
};

/// A row of the table of trials.
struct Trial {
    /// What follows a right or a wrong response.
    struct Consequence {
        std::optional<ScreenItem> feedback;
        std::optional<double> reward;
    };

    std::size_t row = 0; ///< from 1, under the header
    Levels levels;
    std::vector<TrialStimulus> stimuli;
    std::string correct; ///< as a level_key(); empty where there is no right answer
    bool scored = true;
    Time response_from = 0;
    std::optional<Time> time_limit; ///< after response_from
    bool end_on_response = true;
    Consequence right;
    Consequence wrong;
    Time feedback = 1000;
    Time rest = 1000;
};

/// Trials that are shuffled together, and repeated in blocks.
struct TrialPhase {
    std::vector<Trial> trials;
    std::size_t blocks = 1;
    bool shuffled = true;
};

struct TrialsDesign {
    std::string file; ///< the table's name
    std::vector<std::string> conditions;
    std::vector<std::string> responses; ///< if any, the only ones that count
    std::vector<TrialPhase> phases;
    bool by_block = false;
    bool reset = false;

    /// For each person.
    std::size_t trial_count() const;
};

/// `path` is the experiment file's.
TrialsDesign read_trials_design(const Json& design, InputFiles& files, const std::string& path,
                                Diagnostics& notes);

} // namespace cogspan
