#pragma once

#include "lab/fit/study.hpp"

namespace cogspan {

/// The study at `source.path`: an experiment if that ends in .json, and otherwise a conditioning design, for
/// which `learner` may be given. Fills in `source.files`. Throws InputError.
std::shared_ptr<const Study> open_study(ExperimentSource& source, const std::string& learner,
                                        std::function<void(Simulation&)> prepare = {});

} // namespace cogspan
