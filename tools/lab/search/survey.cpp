#include "lab/search/survey.hpp"

#include "lab/search/sobol.hpp"
#include "support/ranges.hpp"

namespace cogspan {

std::vector<Sample> survey(Sampler& sampler, std::size_t count) {
    const UnitPoint& start = sampler.problem().start;
    std::vector<Sample> samples{{to_vector(start)}};
    for (std::size_t i = 0; i < count; ++i)
        if (const UnitPoint point = sobol_point(start.size(), i); point != start)
            samples.push_back({to_vector(point)});
    std::vector<Sampler::Order> orders;
    orders.reserve(samples.size());
    for (Sample& sample : samples) orders.push_back({&sample, 1});
    sampler.fill(orders);
    std::ranges::stable_sort(samples, {}, &Sample::loss);

    // About one on either side in each dimension. A point is a minimum if that many are nearer than any
    // better.
    const auto neighbours = static_cast<std::ptrdiff_t>(2 * sampler.problem().dimensions() + 1);
    std::vector<Sample> minima{samples.front()};
    for (auto here = samples.begin() + 1; here != samples.end() && minima.size() < most_starts; ++here) {
        const auto distance = [&](const Sample& other) { return (other.point - here->point).squaredNorm(); };
        const double to_better = distance(*std::ranges::min_element(samples.begin(), here, {}, distance));
        const auto is_nearer = [&](const Sample& other) { return distance(other) < to_better; };
        if (std::count_if(here + 1, samples.end(), is_nearer) >= neighbours) minima.push_back(*here);
    }
    // One descent may end in a hollow that the survey was too thin to show.
    if (minima.size() == 1 && samples.size() > 1 && start.size() > 1) minima.push_back(samples[1]);
    return minima;
}

} // namespace cogspan
