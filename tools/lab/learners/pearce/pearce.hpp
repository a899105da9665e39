#pragma once

#include "lab/learners/learner.hpp"

namespace cogspan {

LearnerDeclaration pearce_learner();

} // namespace cogspan
