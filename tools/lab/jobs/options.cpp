#include "lab/jobs/options.hpp"

#include "support/ranges.hpp"
#include "support/text.hpp"

#include <charconv>
#include <fmt/format.h>

namespace cogspan {

Option& Options::add(const std::string& name, std::string& value, const std::string& form,
                     const std::string& help) {
    return add({name, form, help, [&value](const std::string& text) { value = text; }});
}

Option& Options::add(const std::string& name, std::vector<std::string>& values, const std::string& form,
                     const std::string& help) {
    return add({name, form, help, [&values](const std::string& text) { values.push_back(text); }, true});
}

Option& Options::add_flag(const std::string& name, bool& flag, const std::string& help) {
    return add({name, "", help, [&flag](const std::string&) { flag = true; }});
}

Option& Options::add_choice(const std::string& name, std::string& value,
                            const std::vector<std::string>& choices, const std::string& help) {
    const auto take = [=, &value](const std::string& text) {
        if (!contains(choices, text))
            throw UsageError(fmt::format("{} must be {}, not '{}'", name, fmt::join(choices, " or "), text));
        value = text;
    };
    return add({name, fmt::to_string(fmt::join(choices, "|")),
                value.empty() ? help : fmt::format("{} (default: {})", help, value), take});
}

Option& Options::add_count(const std::string& name, std::optional<std::uint64_t>& value,
                           const std::string& help, std::uint64_t least) {
    const auto take = [=, &value](const std::string& text) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value.emplace());
        if (error != std::errc() || end != text.data() + text.size() || value < least)
            throw UsageError(
                fmt::format("{} must be a whole number of {} or more, not '{}'", name, least, text));
    };
    return add({name, "N", value ? fmt::format("{} (default: {})", help, *value) : help, take});
}

Option& Options::add_number(const std::string& name, std::optional<double>& value, const std::string& form,
                            Range range, const std::string& help) {
    const auto take = [=, &value](const std::string& text) {
        value = parse_number(text);
        if (!value || !range.contains(*value))
            throw UsageError(fmt::format("{} must be {}, not '{}'", name,
                                         ParameterDeclaration{.range = range}.expectation(), text));
    };
    return add({name, form, help, take});
}

void Options::add_settings(std::vector<Setting>& settings) {
    add({"--set", "NAME=VALUE", "Set a parameter, over what the files say",
         [&settings](const std::string& text) { settings.push_back(parse_setting(text)); }, true});
}

} // namespace cogspan
