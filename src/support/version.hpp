#pragma once

#include <string_view>

namespace cogspan {

std::string_view version();

} // namespace cogspan
