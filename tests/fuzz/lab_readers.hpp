#pragma once

#include <string>

/// The readers of the laboratory's files, each through to the results. A form feed parts an input's files.
namespace cogspan::fuzz {

/// Lines of options, then files of trials.
void score_trials(const std::string& text);
/// Lines of options, a summary, and its .about.json.
void compare_with_summary(const std::string& text);
/// An experiment, its table of trials, and its human data.
void simulate_experiment(const std::string& text);
void use_estimates(const std::string& text);
void run_design(const std::string& text);

} // namespace cogspan::fuzz
