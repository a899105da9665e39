#include "support/version.hpp"

namespace cogspan {

std::string_view version() { return COGSPAN_VERSION; }

} // namespace cogspan
