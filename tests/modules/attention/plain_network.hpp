#pragma once

#include "attention/rates.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

namespace cogspan {

/// The network's equations as plain loops over full matrices: what the tests compare Network with, and the
/// benchmarks time it against. It has no branch per link and no call to pow, and pools inhibition by
/// population, so that it is not slow for want of care.
struct PlainNetwork {
    /// `modalities` has an entry for each population of `m` elements; a negative one is shared with none.
    PlainNetwork(const NetworkRates& rates, std::size_t m, const std::vector<int>& modalities)
        : rates(rates), m(m), n(m * modalities.size()), modalities(modalities), s(n), e(n), i(n), a(n),
          alpha(n), g(n), input(n), pooled(modalities.size()), linked(n * n), v(n * n), u(n * n) {}

    void link(std::size_t source, std::size_t target) { linked[source * n + target] = 1; }
    double strength(std::size_t source, std::size_t target) const { return v[source * n + target]; }

    void sum_inputs() {
        std::ranges::fill(input, 0);
        for (std::size_t x = 0; x < n; ++x) {
            const double source = e[x];
            for (std::size_t y = 0; y < n; ++y) input[y] += v[x * n + y] * source;
        }
    }

    void step() {
        sum_inputs();
        update_units();
        const double k_v = rates.k_v;
        const double retention = rates.retention;
        for (std::size_t x = 0; x < n; ++x) {
            const double source = alpha[x];
            for (std::size_t y = 0, link = x * n; y < n; ++y, ++link) {
                u[link] += k_v * (linked[link] * source * g[y] - u[link]);
                v[link] = retention * v[link] + u[link];
            }
        }
    }

    NetworkRates rates;
    std::size_t m;
    std::size_t n;
    std::vector<int> modalities;
    std::vector<double> s, e, i, a, alpha, g, input, pooled, linked, v, u;

private:
    static double p2(double x) { return x * x; }
    static double p5(double x) { return x * x * x * x * x; }

    double change(double unit, double drive, double normaliser) const {
        const double target = drive / (drive + normaliser + rates.d);
        return (target > unit ? rates.rise : rates.fall) * (target - unit);
    }

    void update_units() {
        double all_attention = 0;
        std::ranges::fill(pooled, 0);
        for (std::size_t p = 0; p < pooled.size(); ++p) {
            for (std::size_t x = p * m; x < (p + 1) * m; ++x) {
                all_attention += a[x];
                pooled[p] += e[x];
            }
        }
        for (std::size_t p = 0; p < pooled.size(); ++p) {
            double alike = 0;
            for (std::size_t q = 0; q < pooled.size(); ++q)
                if (q != p && modalities[p] >= 0 && modalities[q] == modalities[p]) alike += pooled[q];
            for (std::size_t y = p * m; y < (p + 1) * m; ++y) {
                const double similar = e[y] + (pooled[p] - e[y] + alike / 2) / static_cast<double>(m);
                const double de = change(e[y], p2(std::max(0.0, s[y] + input[y])), p2(i[y]));
                const double di = change(i[y], p2(similar), p2(rates.k_a * a[y]));
                if (rates.attention) a[y] += change(a[y], p5(s[y]), p5(rates.w * (all_attention - a[y])));
                e[y] += de;
                i[y] += di;
                alpha[y] += rates.k_alpha * (e[y] - alpha[y]);
                g[y] = rates.beta_e * std::max(de, 0.0) - rates.beta_i * std::max(di, 0.0);
            }
        }
    }
};

} // namespace cogspan
