#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace cogspan {

/// One of Sobol's points, which fill the unit cube evenly however many are taken. The first is its middle.
std::vector<double> sobol_point(std::size_t dimensions, std::uint64_t index);

} // namespace cogspan
