#pragma once

#include "inspector/recording.hpp"

namespace cogspan {

/// One HTML file that needs no other. Throws InputError if nothing was recorded.
std::string inspector_page(const Recording& recording);

/// Throws InputError unless `path` can be written, and holds nothing or a page of a run.
void require_place_for_page(const std::string& path);
/// Does that, and writes the page.
void write_page(const Recording& recording, const std::string& path);

} // namespace cogspan
