#pragma once

#include "declarative/spreading.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace cogspan {

class Simulation;

enum class LinkFormat { csv, dot, graphml };

/// By the file's extension. Throws InputError if it is none of the three.
LinkFormat link_format(std::string_view path);

/// Throws InputError unless `path` has one of those extensions, can be written, and holds nothing or links
/// that were exported before.
void require_place_for_links(const std::string& path);

/// The links of any rule, sorted by buffer, source and target. One that all buffers share has an empty
/// buffer.
std::string export_links(const Simulation& simulation, const std::vector<Spreading::Link>& links,
                         LinkFormat format);

} // namespace cogspan
