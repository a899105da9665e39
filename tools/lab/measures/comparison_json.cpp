#include "lab/measures/comparison_json.hpp"

namespace cogspan {

JsonRecord comparisons_json(std::span<const Comparison> comparisons) {
    auto all = JsonRecord::array();
    for (const Comparison& comparison : comparisons) {
        all.push_back({{"data_set", comparison.data_set},
                       {"measure", comparison.measure->name},
                       {"direction", nullptr},
                       {"r_squared", comparison.r_squared()},
                       {"rmse", comparison.rmse()},
                       {"points", comparison.compared()},
                       {"points_missing", comparison.points.size() - comparison.compared()}});
        if (!comparison.direction.empty()) all.back()["direction"] = comparison.direction;
    }
    return all;
}

JsonRecord data_sets_json(std::span<const HumanData> human) {
    auto all = JsonRecord::object();
    for (const HumanData& data : human)
        all[data.name] = {{"source", data.source}, {"cautions", data.cautions}, {"options", data.options}};
    return all;
}

} // namespace cogspan
