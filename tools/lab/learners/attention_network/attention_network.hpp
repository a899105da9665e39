#pragma once

#include "lab/learners/learner.hpp"

namespace cogspan {

LearnerDeclaration attention_network_learner();

} // namespace cogspan
