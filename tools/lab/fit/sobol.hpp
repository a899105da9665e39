#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace cogspan {

/// Sobol's points, which fill the unit cube evenly however many are taken. The first is its middle.
class Sobol {
public:
    explicit Sobol(std::size_t dimensions);

    std::vector<double> point(std::uint64_t index) const;

private:
    struct Engine;
    std::shared_ptr<const Engine> engine_;
};

} // namespace cogspan
