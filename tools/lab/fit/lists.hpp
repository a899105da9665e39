#pragma once

#include "support/text.hpp"

#include <algorithm>
#include <vector>

namespace cogspan {

/// The parts of `text` between separators, empty ones too.
inline std::vector<std::string> split_list(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
        end = std::min(text.find(separator, start), text.size());
        parts.emplace_back(text.substr(start, end - start));
    }
    return parts;
}

/// The numbers of LOW:HIGH or LOW:HIGH:STEP, or none if `text` is not numbers and colons.
inline std::vector<double> colon_numbers(std::string_view text) {
    std::vector<double> numbers;
    for (const std::string& part : split_list(text, ':')) {
        const auto number = parse_number(part);
        if (!number) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

} // namespace cogspan
