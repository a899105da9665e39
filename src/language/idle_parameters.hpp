#pragma once

#include "kernel/model.hpp"

namespace cogspan {

/// If a parameter has been moved from its default to no purpose, the words that follow "has no effect".
std::optional<std::string> why_idle(const std::string& parameter, const Model& model);

} // namespace cogspan
