#include "lab/search/conclusion.hpp"

namespace cogspan {
namespace {

/// An interval that covers this much of a parameter's range says nothing of it.
constexpr double uninformative_width = 0.9;
/// Of two such parameters whose estimates are this correlated, one makes up for the other.
constexpr double partner_correlation = 0.7;
/// An optimum is outside an interval if it is this many of its Monte Carlo errors beyond it.
constexpr double clearly_outside = 2;

/// In thresholds. Higher up its sides, the other optimum may give the lower loss.
constexpr double hollow_depth = 4;

std::vector<UnitEstimate> own_estimates(const Traced& traced) {
    const Optimum& optimum = *traced.optimum;
    std::vector<UnitEstimate> all;
    for (Index i = 0; i < optimum.estimate.size(); ++i) {
        UnitEstimate& own = all.emplace_back(UnitEstimate{.value = optimum.estimate[i]});
        own.monte_carlo_error = std::min(optimum.monte_carlo_error[i], 0.5);
        own.is_noisy = optimum.monte_carlo_share[i] > noisy_share;
        if (traced.profiles.empty()) continue;
        const Profile& profile = traced.profiles[i];
        own.identified = profile.near.high - profile.near.low < uninformative_width;
        own.low = own.identified ? profile.all.low : 0;
        own.high = own.identified ? profile.all.high : 1;
        own.threshold = profile.threshold;
        for (const auto& [place, rise] : profile.points) own.profile.emplace_back(place, rise);
    }
    return all;
}

/// Shows a hollow in a profile, in place of the stops that missed it.
void add_hollow(UnitEstimate& estimate, const UnitEstimate& hollow, double rise) {
    std::erase_if(estimate.profile, [&](const auto& point) {
        return hollow.low <= point.first && point.first <= hollow.high && point.second > estimate.threshold;
    });
    for (const auto& [place, own_rise] : hollow.profile)
        if (own_rise < hollow_depth * hollow.threshold)
            estimate.profile.emplace_back(place, rise + own_rise * estimate.threshold / hollow.threshold);
    std::ranges::sort(estimate.profile);
    const auto same_place = [](const auto& a, const auto& b) { return a.first == b.first; };
    estimate.profile.erase(std::unique(estimate.profile.begin(), estimate.profile.end(), same_place),
                           estimate.profile.end());
}

/// Widens the intervals to hold another optimum. It is a rival in those parameters in which its interval is
/// apart, or in which each of the two lies outside what the other's slopes allow.
UnitRival take_in(SearchResult& result, const Traced& best, const Traced& other) {
    const Optimum &first = *best.optimum, &second = *other.optimum;
    UnitRival rival{second.least_loss() - first.least_loss(), own_estimates(other)};
    bool is_outside = false;
    for (std::size_t i = 0; i < best.profiles.size(); ++i) {
        const UnitEstimate& own = rival.parameters[i];
        const Profile::Span& near = best.profiles[i].near;
        const bool is_apart = result.parameters[i].identified &&
                              std::abs(own.value - first.estimate[i]) >
                                  std::max({first.half_width[i], second.half_width[i], least_distance});
        if (is_apart || own.high < near.low || own.low > near.high) rival.distant.push_back(i);
        if (std::max(near.low - own.value, own.value - near.high) > clearly_outside * own.monte_carlo_error) {
            is_outside = true;
            add_hollow(result.parameters[i], own, rival.rise);
        }
    }
    for (std::size_t i = 0; i < best.profiles.size() && (is_outside || !rival.distant.empty()); ++i) {
        result.parameters[i].low = std::min(result.parameters[i].low, rival.parameters[i].low);
        result.parameters[i].high = std::max(result.parameters[i].high, rival.parameters[i].high);
    }
    return rival;
}

bool is_finished(const Traced& traced) {
    return traced.optimum->is_finished && std::ranges::all_of(traced.profiles, &Profile::is_traced);
}

void name_partners(std::vector<UnitEstimate>& estimates, const Matrix& covariance) {
    for (Index i = 0; i < covariance.rows(); ++i) {
        double strongest = partner_correlation;
        for (Index j = 0; j < covariance.rows() && !estimates[i].identified; ++j) {
            const double correlation =
                std::abs(covariance(i, j)) / std::sqrt(covariance(i, i) * covariance(j, j));
            if (j == i || estimates[j].identified || correlation <= strongest) continue;
            strongest = correlation;
            estimates[i].partner = j;
        }
    }
}

} // namespace

SearchResult conclude(const Traced& best, std::span<const Traced> others) {
    SearchResult result{.parameters = own_estimates(best),
                        .is_noisy = best.optimum->centre.is_noisy(),
                        .is_finished = is_finished(best)};
    name_partners(result.parameters, best.optimum->flexibility);
    for (const Traced& other : others)
        if (UnitRival rival = take_in(result, best, other); !rival.distant.empty()) {
            result.rivals.push_back(std::move(rival));
            result.is_finished = result.is_finished && is_finished(other);
        }
    return result;
}

} // namespace cogspan
