#include "declarative/activation_kernel.hpp"

#include <array>
#include <limits>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "declarative/activation_kernel.cpp"
#include <hwy/foreach_target.h> // before highway.h

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cogspan::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// A positive float's bits, read as an integer, are 2^23 (log2 x + 127 - e), where 0 <= e < 0.0861.
constexpr float nats_per_bit_step = std::numbers::ln2_v<float> * 0x1p-23F;
constexpr float greatest_log_error = std::numbers::ln2_v<float> * 0.0861F;

/// ln(a / b), to within greatest_log_error either way; never too high if b is 1.
template <class D, class V>
HWY_INLINE V rough_log_ratio(D d, V a, V b) {
    const hn::RebindToSigned<D> bits;
    return hn::Mul(hn::ConvertTo(d, hn::Sub(hn::BitCast(bits, a), hn::BitCast(bits, b))),
                   hn::Set(d, nats_per_bit_step));
}

// Highway's own Log and Exp fuse their multiplications where they can, so their results depend on the width.

/// For x = m 2^e, ln x = e ln 2 + 2 artanh((m - 1) / (m + 1)).
template <class D, class V>
HWY_INLINE V log_of(D d, V x) {
    const hn::RebindToSigned<D> bits;
    const auto root_half = hn::BitCast(bits, hn::Set(d, std::numbers::sqrt2_v<float> / 2));
    const auto e = hn::ShiftRight<23>(hn::Sub(hn::BitCast(bits, x), root_half));
    const V m = hn::BitCast(d, hn::Sub(hn::BitCast(bits, x), hn::ShiftLeft<23>(e)));
    const V s = hn::Div(hn::Sub(m, hn::Set(d, 1)), hn::Add(m, hn::Set(d, 1))), square = hn::Mul(s, s);
    V series = hn::Set(d, 2.0F / 7);
    for (const float term : {2.0F / 5, 2.0F / 3, 2.0F})
        series = hn::Add(hn::Mul(series, square), hn::Set(d, term));
    return hn::Add(hn::Mul(hn::ConvertTo(d, e), hn::Set(d, std::numbers::ln2_v<float>)), hn::Mul(series, s));
}

/// For x <= 0, as 2^n e^r with a small r. Under e^-80 it is 0, so that no sum meets a subnormal.
template <class D, class V>
HWY_INLINE V exp_of(D d, V x) {
    const hn::RebindToSigned<D> bits;
    const V least = hn::Set(d, -80), rounder = hn::Set(d, 0x1.8p23F), kept = hn::Max(x, least);
    const V shifted = hn::Add(hn::Mul(kept, hn::Set(d, std::numbers::log2e_v<float>)), rounder);
    const V r = hn::Sub(kept, hn::Mul(hn::Sub(shifted, rounder), hn::Set(d, std::numbers::ln2_v<float>)));
    V series = hn::Set(d, 1.0F / 720);
#pragma GCC unroll 6
    for (const float term : {1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F})
        series = hn::Add(hn::Mul(series, r), hn::Set(d, term));
    const auto scaled = hn::Add(hn::BitCast(bits, series), hn::ShiftLeft<23>(hn::BitCast(bits, shifted)));
    return hn::IfThenElseZero(hn::Gt(x, least), hn::BitCast(d, scaled));
}

/// ChunkNoise::uniform() for the chunks from `first` on, clamped as Random::logistic() does it.
template <class D>
HWY_INLINE auto uniforms(D d, const ChunkNoise& noise, std::size_t first) {
    const hn::RebindToUnsigned<D> u;
    const auto offset = static_cast<std::uint32_t>(noise.key + first);
    auto x = hn::Mul(hn::Add(hn::Iota(u, 0), hn::Set(u, offset)), hn::Set(u, ChunkNoise::multipliers[0]));
    x = hn::Add(hn::Xor(x, hn::ShiftRight<16>(x)), hn::Set(u, static_cast<std::uint32_t>(noise.key >> 32)));
    x = hn::Mul(x, hn::Set(u, ChunkNoise::multipliers[1]));
    x = hn::Mul(hn::Xor(x, hn::ShiftRight<15>(x)), hn::Set(u, ChunkNoise::multipliers[2]));
    const auto p = hn::Mul(hn::ConvertTo(d, hn::BitCast(hn::RebindToSigned<D>(), hn::ShiftRight<8>(x))),
                           hn::Set(d, 0x1p-24F));
    return hn::Min(hn::Max(p, hn::Set(d, Random::least_p)), hn::Set(d, 1 - Random::least_p));
}

/// Calls visit(tag, index) over `size` elements: by whole vectors, and then one by one.
template <class Visit>
HWY_INLINE void for_each_vector(std::size_t size, Visit visit) {
    const hn::ScalableTag<float> wide;
    std::size_t i = 0;
    for (; i + hn::Lanes(wide) <= size; i += hn::Lanes(wide)) visit(wide, i);
    for (; i < size; ++i) visit(hn::CappedTag<float, 1>(), i);
}

template <class D>
HWY_INLINE float add_bounds_over(D d, std::size_t first, std::size_t last, float* HWY_RESTRICT sums,
                                 const BaseLevels::Bounds base, float now,
                                 std::span<const ChunkNoise> noises) {
    auto greatest = hn::Set(d, -std::numeric_limits<float>::infinity());
    for (std::size_t i = first; i < last; i += hn::Lanes(d), sums += hn::Lanes(d)) {
        const auto age =
            hn::Max(hn::Sub(hn::Set(d, now), hn::LoadU(d, base.anchors.data() + i)), hn::Set(d, 50));
        auto sum = hn::Add(hn::LoadU(d, sums), hn::LoadU(d, base.levels.data() + i));
        sum = hn::Sub(sum, hn::Mul(hn::Set(d, base.decay), rough_log_ratio(d, age, hn::Set(d, 1))));
        for (const ChunkNoise& noise : noises) {
            const auto p = uniforms(d, noise, i);
            const auto logit =
                hn::Add(rough_log_ratio(d, hn::Sub(hn::Set(d, 1), p), p), hn::Set(d, greatest_log_error));
            sum = hn::Add(sum, hn::Mul(logit, hn::Set(d, noise.scale)));
        }
        hn::StoreU(sum, d, sums);
        greatest = hn::Max(greatest, sum);
    }
    return hn::GetLane(hn::MaxOfLanes(d, greatest));
}

float add_bounds(std::span<float> sums, std::size_t first, const BaseLevels::Bounds& base, float now,
                 std::span<const ChunkNoise> noises) {
    const hn::ScalableTag<float> wide;
    const std::size_t split = sums.size() - sums.size() % hn::Lanes(wide);
    return std::max(add_bounds_over(wide, first, first + split, sums.data(), base, now, noises),
                    add_bounds_over(hn::CappedTag<float, 1>(), first + split, first + sums.size(),
                                    sums.data() + split, base, now, noises));
}

void add_exactly(std::span<float> sums, std::size_t first, const BaseLevels::Bounds& base, double now,
                 std::span<const ChunkNoise> noises) {
    std::array<float, 256> ages;
    for (std::size_t start = 0; start < sums.size() && !base.exact_anchors.empty(); start += ages.size()) {
        const std::size_t count = std::min(ages.size(), sums.size() - start);
        for (std::size_t i = 0; i < count; ++i)
            ages[i] = static_cast<float>(now - base.exact_anchors[first + start + i]);
        for_each_vector(count, [&, decay = base.decay, levels = &base.levels[first + start],
                                sums = &sums[start]](auto d, std::size_t i) HWY_ATTR {
            const auto decayed =
                hn::Mul(hn::Set(d, decay), log_of(d, hn::Max(hn::LoadU(d, &ages[i]), hn::Set(d, 50))));
            hn::StoreU(hn::Add(hn::LoadU(d, sums + i), hn::Sub(hn::LoadU(d, levels + i), decayed)), d,
                       sums + i);
        });
    }
    for (const ChunkNoise noise : noises)
        for_each_vector(sums.size(), [=](auto d, std::size_t i) HWY_ATTR {
            const auto p = uniforms(d, noise, first + i);
            const auto logit = log_of(d, hn::Div(hn::Sub(hn::Set(d, 1), p), p));
            hn::StoreU(hn::Add(hn::LoadU(d, &sums[i]), hn::Mul(logit, hn::Set(d, noise.scale))), d, &sums[i]);
        });
}

/// Combines every sixteenth element first, whatever the width, so that the order is always the same.
template <class Combine>
HWY_INLINE float fold(std::span<const float> all, float start, Combine combine) {
    const hn::CappedTag<float, 16> d;
    std::array<float, 16> parts;
    const std::size_t split = all.size() - all.size() % parts.size();
    for (std::size_t lane = 0; lane < parts.size(); lane += hn::Lanes(d)) {
        auto part = hn::Set(d, start);
        for (std::size_t i = lane; i < split; i += parts.size()) part = combine(part, hn::LoadU(d, &all[i]));
        hn::StoreU(part, d, &parts[lane]);
    }
    const hn::CappedTag<float, 1> one;
    auto whole = hn::Set(one, start);
    for (const std::span<const float> rest : {std::span<const float>(parts), all.subspan(split)})
        for (const float each : rest) whole = combine(whole, hn::Set(one, each));
    return hn::GetLane(whole);
}

float softmax(std::span<const float> activations, float temperature, std::span<float> shares) {
    const float greatest = fold(activations, -std::numeric_limits<float>::infinity(),
                                [](auto a, auto b) HWY_ATTR { return hn::Max(a, b); });
    for_each_vector(shares.size(), [=, coldness = 1 / temperature](auto d, std::size_t i) HWY_ATTR {
        const auto gap = hn::Sub(hn::LoadU(d, &activations[i]), hn::Set(d, greatest));
        hn::StoreU(exp_of(d, hn::Mul(gap, hn::Set(d, std::min(coldness, 1e30F)))), d, &shares[i]);
    });
    const float sum = fold(shares, 0, [](auto a, auto b) HWY_ATTR { return hn::Add(a, b); });
    for_each_vector(shares.size(), [=](auto d, std::size_t i) HWY_ATTR {
        hn::StoreU(hn::Mul(hn::LoadU(d, &shares[i]), hn::Set(d, 1 / sum)), d, &shares[i]);
    });
    return greatest / temperature + single::log(sum);
}

std::size_t find_first(std::span<const float> sums, std::size_t at, float threshold) {
    const hn::ScalableTag<float> d;
    while (at + hn::Lanes(d) <= sums.size() &&
           hn::AllFalse(d, hn::Ge(hn::LoadU(d, sums.data() + at), hn::Set(d, threshold))))
        at += hn::Lanes(d);
    while (at < sums.size() && !(sums[at] >= threshold)) ++at;
    return at;
}

} // namespace cogspan::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cogspan {

HWY_EXPORT(add_bounds);
HWY_EXPORT(add_exactly);
HWY_EXPORT(softmax);
HWY_EXPORT(find_first);

float add_activation_bounds(std::span<float> sums, ChunkId first, const BaseLevels::Bounds& base, Time now,
                            std::span<const ChunkNoise> noises) {
    // Early enough that rounding a long run's times to floats cannot make a chunk seem older than it is.
    const float early_now = static_cast<float>(now) * (1 - 0x1p-22F);
    return HWY_DYNAMIC_DISPATCH(add_bounds)(sums, first, base, early_now, noises);
}

void add_activations(std::span<float> sums, ChunkId first, const BaseLevels::Bounds& base, Time now,
                     std::span<const ChunkNoise> noises) {
    HWY_DYNAMIC_DISPATCH(add_exactly)(sums, first, base, static_cast<double>(now), noises);
}

float share_out(std::span<const float> activations, float temperature, std::span<float> shares) {
    return HWY_DYNAMIC_DISPATCH(softmax)(activations, temperature, shares);
}

std::size_t find_at_least(std::span<const float> sums, std::size_t start, float threshold) {
    return HWY_DYNAMIC_DISPATCH(find_first)(sums, start, threshold);
}

} // namespace cogspan
#endif
