// print-visicon's table.
#include "support/ranges.hpp"
#include "support/text.hpp"
#include "vision/visicon.hpp"

#include <fmt/format.h>

namespace cogspan {

std::string Visicon::text(Time now) const {
    std::vector listed = collect(features_, [](const Feature& feature) { return &feature; });
    std::ranges::stable_sort(listed, {}, [](const Feature* each) {
        return std::tuple(each->place.x, each->place.y, each->place.z);
    });
    std::vector<Symbol> slots;
    for (const Feature* feature : listed)
        for (const Property& property : feature->properties)
            if (property.value() && !contains(slots, property.slot)) slots.push_back(property.slot);
    for (const Symbol of_place : {terms_.screen_x, terms_.screen_y, terms_.distance})
        std::erase(slots, of_place);

    std::vector<std::vector<std::string>> rows = {{"Name", "Att", "Loc"}, {}};
    for (const Symbol slot : slots) rows[0].emplace_back(names_.text(slot));
    for (const Feature* feature : listed) {
        const auto value = [&](Symbol slot) {
            return (*feature)[slot] ? names_.print((*feature)[slot]) : "";
        };
        rows.push_back({std::string(names_.text(feature->name)),
                        is_attended(*feature, now) ? "T"
                        : is_new(*feature, now)    ? "NEW"
                                                   : "NIL",
                        fmt::format("({} {} {})", value(terms_.screen_x), value(terms_.screen_y),
                                    value(terms_.distance))});
        append(rows.back(), collect(slots, value));
    }
    for (std::size_t column = 0; column < rows[0].size(); ++column) {
        std::size_t width = 0;
        for (const auto& row : rows)
            width = std::max(width, column < row.size() ? character_count(row[column]) : 0);
        rows[1].emplace_back(width, '-');
    }
    std::string table;
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            table += fmt::format("{:<{}}  ", row[column], rows[1][column].size());
        table += '\n';
    }
    return table;
}

} // namespace cogspan
