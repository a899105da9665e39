#pragma once

#include "kernel/parameters.hpp"

#include <span>

namespace cogspan {

/// The cells of a sweep: every combination of the listed and stepped parameters, the last varying fastest,
/// and within each the Sobol samples of those that have only a range.
class Grid {
public:
    struct Dimension {
        enum class Kind { listed, stepped, sampled };

        std::string name;
        Kind kind = Kind::listed;
        std::vector<std::string> words; ///< if listed
        double low = 0;
        double high = 0;
        double step = 0;
        std::size_t levels = 1;
        bool numeric = true;

        std::string level(std::size_t index) const;
        std::string sample(double share) const;
    };

    static constexpr std::size_t most_cells = 10'000'000;
    static constexpr std::size_t most_dimensions = 40;

    /// Each of `vary` is NAME=A,B,C or NAME=LOW:HIGH:STEP, or NAME=LOW:HIGH if there are `samples`.
    /// Throws InputError.
    Grid(std::span<const std::string> vary, std::optional<std::size_t> samples);

    const std::vector<Dimension>& dimensions() const { return dimensions_; }
    std::size_t size() const { return size_; }
    std::size_t samples() const { return samples_; }
    std::vector<Setting> settings(std::size_t cell) const;
    /// Where the cell lies along each dimension, in (0, 1).
    std::vector<double> places(std::size_t cell) const;

private:
    std::vector<Dimension> dimensions_;
    std::size_t samples_;
    std::size_t size_ = 1;
    std::size_t sampled_ = 0; ///< dimensions
};

} // namespace cogspan
