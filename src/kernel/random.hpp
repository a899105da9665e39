#pragma once

#include "support/limits.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace cogspan {

class Twister;

/// A counter-based random stream: draw n is a function of the key and n alone, so results do not depend
/// on threads, workers or the standard library. Under :rng mt19937, a Simulation's own stream gives ACT-R's
/// numbers for the stream's seed().
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : key_(mix(seed + golden)) {}

    /// An independent stream, such as one participant's or one list's. This stream does not advance.
    Random branch(std::uint64_t label) const { return Random(key_ ^ mix(label + 2 * golden)); }

    /// The seed whose branch 0 is this seed's branch `label`, so that one number names any run.
    static constexpr std::uint64_t seed_of_branch(std::uint64_t seed, std::uint64_t label) {
        return unmix(mix(seed + golden) ^ mix(label + 2 * golden) ^ mix(2 * golden)) - golden;
    }

    /// The seed whose branch 0 this is.
    std::uint64_t seed() const { return unmix((unmix(key_) - golden) ^ mix(2 * golden)) - golden; }

    /// Whether these are ACT-R's numbers, which must then be drawn when and as often as ACT-R draws them.
    bool follows_act_r() const { return twister_ != nullptr; }

    /// How many of ACT-R's numbers have been drawn.
    std::uint64_t twists() const { return twists_; }
    void skip_twists(std::uint64_t count) { twists_ += count; }

    /// These two never touch ACT-R's generator. The fraction is in (0, 1).
    std::uint64_t next() { return mix(key_ ^ mix(++draws_ * golden)); }
    double fraction() { return (static_cast<double>(next() >> 12) + 0.5) * 0x1p-52; }

    /// In [0, 1).
    double uniform() { return follows_act_r() ? twist() * 0x1p-32 : fraction(); }
    /// In [0, count).
    std::size_t below(std::size_t count) { return static_cast<std::size_t>(uniform() * count); }
    /// ACT-R's noise, with scale s.
    float logistic(float s) {
        return follows_act_r() ? twisted_logistic(s) : logistic(s, static_cast<float>(fraction()));
    }

    template <class T>
    void shuffle(std::span<T> items) {
        for (std::size_t n = items.size(); n > 1; --n) std::swap(items[n - 1], items[below(n)]);
    }

    /// The noise that the uniform draw p stands for: s ln((1 - p) / p), with p clamped as in ACT-R.
    static float logistic(float s, float p) {
        p = std::clamp(p, least_p, 1 - least_p);
        return s * std::log((1 - p) / p);
    }
    static constexpr float least_p = 0.0001F;

    /// SplitMix64's finaliser (Steele, Lea & Flood 2014).
    static constexpr std::uint64_t mix(std::uint64_t x) {
        x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
        x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
        return x ^ (x >> 31);
    }

    /// Whether the two will give the same numbers.
    bool operator==(const Random& other) const {
        return key_ == other.key_ && draws_ == other.draws_ && twists_ == other.twists_;
    }

    template <class Archive>
    void serialize(Archive& archive) {
        archive("key", key_);
        archive("draws", draws_);
        archive("twists", twists_);
        archive.require(twists_ <= limits::skipped_draws, "more numbers were drawn than can be drawn again");
    }

private:
    friend class Simulation;

    std::uint32_t twist();
    float twisted_logistic(float s);

    static constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;

    /// The inverse of mix().
    static constexpr std::uint64_t unmix(std::uint64_t x) {
        x = (x ^ (x >> 31) ^ (x >> 62)) * 0x319642B2D24D8EC3;
        x = (x ^ (x >> 27) ^ (x >> 54)) * 0x96DE1B173F119089;
        return x ^ (x >> 30) ^ (x >> 60);
    }

    std::uint64_t key_;
    std::uint64_t draws_ = 0;
    std::uint64_t twists_ = 0;
    Twister* twister_ = nullptr; ///< its Simulation's
};

} // namespace cogspan
