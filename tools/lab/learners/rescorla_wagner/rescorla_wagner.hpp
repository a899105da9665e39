#pragma once

#include "lab/learners/learner.hpp"

namespace cogspan {

LearnerDeclaration rescorla_wagner_learner();

} // namespace cogspan
