#include "lab/tasks/trials/fields.hpp"

#include "lab/limits.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

bool refers_to_column(const Json& value) {
    return value.kind() == Json::Kind::text && value.text().starts_with('$') &&
           !value.text().starts_with("$$");
}

} // namespace

void collect_column_references(const Json& json, std::vector<std::string>& names) {
    if (refers_to_column(json)) names.push_back(json.text().substr(1));
    if (json.kind() == Json::Kind::array)
        for (const Json& element : json.elements()) collect_column_references(element, names);
    if (json.kind() == Json::Kind::object)
        for (const Json& member : json.members()) collect_column_references(member, names);
}

std::optional<std::size_t> TrialFields::column(std::string_view key) const {
    const Json* value = object_.find(key);
    if (value == nullptr || !refers_to_column(*value)) return {};
    const std::string name = value->text().substr(1);
    if (const auto found = table_.find_as_typed(name)) return found;
    throw value->error(
        fmt::format("{} has no column '{}'{}", table_.source().name, name, suggest(name, table_.header())));
}

InputError TrialFields::error(std::string_view key, std::string message) const {
    if (const auto cell = column(key)) return row_.error(*cell, std::move(message));
    const Json* value = object_.find(key);
    return (value != nullptr ? *value : object_).error(std::move(message));
}

std::string TrialFields::text(std::string_view key) const {
    if (const auto cell = column(key)) return row_.text(*cell) == "NA" ? "" : std::string(row_.text(*cell));
    const Json* value = object_.find(key);
    if (value == nullptr) return {};
    if (value->kind() == Json::Kind::number || value->kind() == Json::Kind::flag) return value->spelling();
    return value->text().substr(value->text().starts_with("$$") ? 1 : 0);
}

std::string TrialFields::stimulus(std::string_view key) const {
    if (const auto cell = column(key); cell && row_.text(*cell) == "NA")
        throw error(key, "NA may be a stimulus or R's mark for none; leave the cell empty, as "
                         "write.csv(na = \"\") does, or write the stimulus as na");
    return text(key);
}

std::optional<double> TrialFields::number(std::string_view key, double least, double most) const {
    const std::optional<std::size_t> cell = column(key);
    if (!cell)
        return object_.find(key) != nullptr ? std::optional(object_.at(key).number(least, most))
                                            : std::nullopt;
    const double value = row_.number(*cell);
    if (std::isnan(value)) return {};
    if (value < least || value > most)
        throw error(key, fmt::format("\"{}\" needs a number from {} to {}, not {}", key, least, most, value));
    return value;
}

std::optional<int> TrialFields::integer(std::string_view key, int least, int most) const {
    const std::optional<double> value = number(key, least, most);
    if (!value) return {};
    if (*value != std::trunc(*value))
        throw error(key, fmt::format("\"{}\" needs a whole number, not {}", key, *value));
    return static_cast<int>(*value);
}

std::optional<Time> TrialFields::duration(std::string_view key) const {
    const std::optional<double> seconds = number(key, 0, limits::interval_seconds);
    return seconds ? std::optional(clock_ms(*seconds)) : std::nullopt;
}

std::optional<bool> TrialFields::flag(std::string_view key) const {
    const std::string word = lower_case(text(key));
    if (word.empty()) return {};
    if (word == "true" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "no" || word == "0") return false;
    throw error(key, fmt::format("\"{}\" needs true or false, not '{:.60}'", key, text(key)));
}

} // namespace cogspan
