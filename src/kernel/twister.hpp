#pragma once

#include <cstdint>
#include <optional>
#include <random>

namespace cogspan {

struct Model;

/// MT19937 (Matsumoto & Nishimura 1998), seeded as ACT-R seeds it.
class Twister {
public:
    explicit Twister(const Model& model);

    /// The number at `position` for that seed, which is quick if the last call was for the one before. The
    /// seed of the model's (sgp :seed (a b)) stands for a, with b numbers skipped.
    std::uint32_t at(std::uint64_t seed, std::uint64_t position);
    /// The same place as ACT-R's :seed gives it: a seed, and a count of draws.
    std::pair<std::uint64_t, std::uint64_t> place(std::uint64_t seed, std::uint64_t position) const;

private:
    void start(std::uint64_t seed);

    std::optional<std::uint64_t> model_seed_;
    std::uint64_t model_start_ = 0;
    std::uint64_t model_skipped_ = 0;

    std::mt19937 engine_;
    std::optional<std::uint64_t> seed_;
    std::uint64_t position_ = 0;
};

} // namespace cogspan
