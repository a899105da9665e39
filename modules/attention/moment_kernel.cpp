#include "attention/moment.hpp"

#include <cmath>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "attention/moment_kernel.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cogspan::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR
constexpr std::size_t lanes = 1;
#elif HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
constexpr std::size_t lanes = 4;
#else
constexpr std::size_t lanes = 2;
#endif
using Tag = hn::FixedTag<double, lanes>;
using Vector = hn::Vec<Tag>;

HWY_INLINE Vector all(double value) { return hn::Set(Tag(), value); }
HWY_INLINE Vector load(const Pack& pack, std::size_t place) { return hn::Load(Tag(), &pack[place]); }
HWY_INLINE void store(Vector value, Pack& pack, std::size_t place) { hn::Store(value, Tag(), &pack[place]); }
HWY_INLINE double total(const Pack& pack) { return (pack[0] + pack[1]) + (pack[2] + pack[3]); }

HWY_INLINE Vector square(Vector x) { return x * x; }
HWY_INLINE Vector positive_part(Vector x) { return hn::Max(x, all(0)); }

/// Each lane is raised by itself, so every width gives the same bits.
HWY_NOINLINE Vector any_power(Vector x, double p) {
    alignas(32) Pack values{};
    store(x, values, 0);
    for (std::size_t lane = 0; lane < lanes; ++lane) values[lane] = std::pow(values[lane], p);
    return load(values, 0);
}

/// The paper's two powers are multiplied out.
HWY_INLINE Vector power(Vector x, double p) {
    if (p == 2) return square(x);
    if (p == 5) return square(square(x)) * x;
    return any_power(x, p);
}

/// Equation 1.
HWY_INLINE Vector potential(Vector input, Vector normaliser, double p, const NetworkRates& rates) {
    const Vector drive = power(input, p);
    return drive / (drive + power(normaliser, p) + all(rates.d));
}

HWY_INLINE Vector settled(Vector unit, const NetworkRates& rates) {
    return hn::IfThenZeroElse(unit < all(rates.tolerance), unit);
}

/// Equation 2.
HWY_INLINE Vector approach(Vector unit, Vector target, const NetworkRates& rates) {
    const Vector delta = hn::IfThenElse(target > unit, all(rates.rise), all(rates.fall));
    return settled(unit + delta * (target - unit), rates);
}

HWY_INLINE bool update_lanes(const NetworkRates& rates, double all_attention, Units& units, std::size_t place,
                             double* signals) {
    const Vector s = load(units.sensory, place);
    const Vector e = load(units.excitation, place);
    const Vector i = load(units.inhibition, place);
    const Vector a = load(units.attention, place);
    const Vector alpha = load(units.associability, place);

    // Equations 3, 4 and 5.
    const Vector input = positive_part(s + load(units.associative, place));
    const Vector similar = e + load(units.neighbours, place);
    const Vector rivals = all(rates.w) * (all(all_attention) - a);
    const Vector new_e = approach(e, potential(input, i, rates.p_e, rates), rates);
    const Vector new_i = approach(i, potential(similar, all(rates.k_a) * a, rates.p_i, rates), rates);
    const Vector new_a =
        rates.attention ? approach(a, potential(s, rivals, rates.p_a, rates), rates) : all(0);

    // Equations 7 and 6.
    const Vector new_alpha = settled(alpha + all(rates.k_alpha) * (new_e - alpha), rates);
    const Vector teaching =
        all(rates.beta_e) * positive_part(new_e - e) - all(rates.beta_i) * positive_part(new_i - i);

    store(new_e, units.excitation, place);
    store(new_i, units.inhibition, place);
    store(new_a, units.attention, place);
    store(new_alpha, units.associability, place);
    store(teaching, units.teaching, place);
    hn::StoreInterleaved2(new_alpha, new_e, Tag(), signals);

    const auto differs = [&](Vector activity, const Pack& note) {
        return hn::Xor(activity > all(0), load(note, place) > all(0));
    };
    const Vector sent = new_e + new_alpha;
    return !hn::AllFalse(
        Tag(), hn::Or(differs(sent, units.sending), differs(sent + s + new_i + new_a, units.awake)));
}

/// Loads a pair for each lane and transposes them, which is several times as fast as two gathers.
HWY_INLINE void read_sources(const double* signals, const std::uint32_t* taps, Vector& alpha, Vector& e) {
#if HWY_TARGET == HWY_SCALAR
    alpha = all(signals[taps[0]]);
    e = all(signals[taps[0] + 1]);
#else
    const hn::FixedTag<double, 2> pair;
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
    std::array<std::uint64_t, 2> two; // loads are what the kernel waits for
    std::memcpy(two.data(), taps, sizeof two);
    const auto at = [&](std::size_t half, int shift) HWY_ATTR {
        return hn::LoadU(pair, signals + static_cast<std::uint32_t>(two[half] >> shift));
    };
    const Vector even = hn::Combine(Tag(), at(1, 0), at(0, 0));
    const Vector odd = hn::Combine(Tag(), at(1, 32), at(0, 32));
#else
    const Vector even = hn::LoadU(pair, signals + taps[0]);
    const Vector odd = hn::LoadU(pair, signals + taps[1]);
#endif
    alpha = hn::InterleaveLower(Tag(), even, odd);
    e = hn::InterleaveUpper(Tag(), even, odd);
#endif
}

/// Returns the associative input that the updated links give.
template <bool decays, bool driven>
HWY_INLINE double update_inlet(Inlet& inlet, Vector drive, Vector damping, Vector retention,
                               const double* signals) {
    Inlet::Links* const links = inlet.links();
    const Inlet::Taps* const taps = inlet.taps();
    const std::size_t packs = inlet.packs();
    alignas(32) Pack sums;
    for (std::size_t place = 0; place < pack_size; place += lanes) {
        Vector sum = all(0);
#pragma GCC unroll 2
        for (std::size_t pack = 0; pack < packs; ++pack) {
            Vector alpha;
            Vector e;
            read_sources(signals, &taps[pack][place], alpha, e);
            const Vector coasting = damping * load(links[pack].velocity, place);
            const Vector u = driven ? coasting + alpha * drive : coasting;
            const Vector old_v = load(links[pack].strength, place);
            const Vector v = (decays ? retention * old_v : old_v) + u;
            store(u, links[pack].velocity, place);
            store(v, links[pack].strength, place);
            sum = sum + v * e;
        }
        store(sum, sums, place);
    }
    return total(sums);
}

} // namespace

bool units_kernel(const NetworkRates& rates, std::span<const std::uint32_t> packs, Units* units,
                  double* signals) {
    Pack sums{};
    for (const std::uint32_t pack : packs)
        for (std::size_t place = 0; place < pack_size; ++place) sums[place] += units[pack].attention[place];
    const double all_attention = total(sums);

    bool changed = false;
    for (const std::uint32_t pack : packs)
        for (std::size_t place = 0; place < pack_size; place += lanes)
            changed |= update_lanes(rates, all_attention, units[pack], place,
                                    signals + Inlet::tap(pack * pack_size + place));
    return changed;
}

void links_kernel(const NetworkRates& rates, std::span<const Element> targets, bool backwards, Inlet* inlets,
                  Units* units, const double* signals) {
    const double k_v = rates.k_v;
    const bool decays = rates.retention != 1;
    const Vector damping = all(1 - k_v);
    const Vector retention = all(rates.retention);
    for (std::size_t n = 0; n < targets.size(); ++n) {
        const Element target = targets[backwards ? targets.size() - 1 - n : n];
        Units& pack = units[target / pack_size];
        const double teaching = pack.teaching[target % pack_size];
        const Vector drive = all(k_v * teaching);
        Inlet& inlet = inlets[target];
        // A target that is not rising teaches nothing.
        pack.associative[target % pack_size] =
            decays          ? update_inlet<true, true>(inlet, drive, damping, retention, signals)
            : teaching != 0 ? update_inlet<false, true>(inlet, drive, damping, retention, signals)
                            : update_inlet<false, false>(inlet, drive, damping, retention, signals);
    }
}

} // namespace cogspan::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cogspan {

HWY_EXPORT(units_kernel);
HWY_EXPORT(links_kernel);

bool update_units(const NetworkRates& rates, std::span<const std::uint32_t> packs, Units* units,
                  double* signals) {
    return HWY_DYNAMIC_DISPATCH(units_kernel)(rates, packs, units, signals);
}

void update_links(const NetworkRates& rates, std::span<const Element> targets, bool backwards, Inlet* inlets,
                  Units* units, const double* signals) {
    HWY_DYNAMIC_DISPATCH(links_kernel)(rates, targets, backwards, inlets, units, signals);
}

} // namespace cogspan
#endif
