#pragma once

#include "lab/learners/learner.hpp"

namespace cogspan {

/// A sweep or a fit takes the first, unless it is told of another.
const std::vector<LearnerDeclaration>& all_learners();
/// In any letter case. Throws InputError if there is none.
const LearnerDeclaration& learner_named(std::string_view name);

} // namespace cogspan
