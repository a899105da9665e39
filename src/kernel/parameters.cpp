#include "kernel/parameters.hpp"

#include "support/diagnostics.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <stdexcept>

namespace cogspan {
namespace {

constexpr double largest_whole = 2e9;

std::vector<std::string> split_words(std::string_view text) {
    constexpr std::string_view separators = " \t\r\n(),'\"";
    std::vector<std::string> words;
    for (std::size_t start = 0;
         (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
        words.emplace_back(text.substr(start, text.find_first_of(separators, start) - start));
        start += words.back().size();
    }
    return words;
}

bool is_choice(const ParameterDeclaration& declaration, const std::string& word) {
    return declaration.choices.empty() || contains(declaration.choices, word);
}

bool allows_number(const ParameterDeclaration& declaration, double x) {
    const Range& range = declaration.range;
    const bool kind =
        (declaration.accepts & accepts::number) != 0 ||
        ((declaration.accepts & accepts::integer) != 0 && x == std::trunc(x) && std::abs(x) <= largest_whole);
    // The engine works in single precision, where a tiny number is 0.
    return kind && x <= range.high &&
           (range.low_excluded ? static_cast<float>(x) > range.low : x >= range.low);
}

bool allows(const ParameterDeclaration& declaration, const std::vector<std::string>& words) {
    const auto has = [&](unsigned kind) { return (declaration.accepts & kind) != 0; };
    if (words.size() == 1) {
        if (words[0] == "nil") return has(accepts::nil | accepts::words | accepts::hook);
        if (words[0] == "t" && has(accepts::t)) return true;
        if (const auto x = parse_number(words[0]); x && has(accepts::number | accepts::integer))
            return allows_number(declaration, *x);
        if (has(accepts::hook) && (words[0] == "t" || parse_number(words[0]))) return false;
    }
    if (has(accepts::hook)) return !words.empty();
    return (has(accepts::words) || (has(accepts::word) && words.size() == 1)) &&
           std::ranges::all_of(words, [&](const std::string& word) { return is_choice(declaration, word); });
}

std::string describe_range(const Range& range) {
    const bool low = range.low > Range().low;
    const bool high = range.high < Range().high;
    if (low && high)
        return range.low_excluded ? fmt::format(" above {} and up to {}", range.low, range.high)
                                  : fmt::format(" from {} to {}", range.low, range.high);
    if (low)
        return range.low_excluded ? fmt::format(" above {}", range.low)
                                  : fmt::format(" of {} or more", range.low);
    return high ? fmt::format(" up to {}", range.high) : "";
}

std::string_view entry_name(const Parameters::Entry& entry) { return entry.declaration.name; }

} // namespace

std::string ParameterDeclaration::expectation() const {
    std::vector<std::string> kinds;
    if ((accepts & accepts::number) != 0) kinds.push_back("a number" + describe_range(range));
    if ((accepts & accepts::integer) != 0) kinds.push_back("a whole number" + describe_range(range));
    if ((accepts & accepts::word) != 0 && choices.empty()) kinds.emplace_back("a word");
    if ((accepts & accepts::word) != 0) append(kinds, choices);
    if ((accepts & accepts::words) != 0)
        kinds.push_back(choices.empty() ? "a list" : fmt::format("any of ({})", fmt::join(choices, " ")));
    if ((accepts & accepts::hook) != 0)
        kinds.emplace_back((accepts & accepts::additions) != 0 ? "host functions' names"
                                                               : "a host function's name");
    if (!variables.empty()) kinds.push_back(fmt::format("a formula in ({})", fmt::join(variables, " ")));
    if ((accepts & accepts::t) != 0) kinds.emplace_back("t");
    if ((accepts & (accepts::nil | accepts::hook)) != 0) kinds.emplace_back("nil");
    if (kinds.size() < 2) return kinds.at(0);
    return fmt::format("{} or {}", fmt::join(kinds.begin(), kinds.end() - 1, ", "), kinds.back());
}

ParameterDeclaration number_parameter(std::string name, std::string initial, Range range, std::string help) {
    const unsigned kinds = accepts::number | (initial == "nil" ? accepts::nil : 0);
    return {std::move(name), kinds, std::move(initial), range, {}, "", std::move(help)};
}

ParameterDeclaration whole_parameter(std::string name, std::string initial, Range range, std::string help) {
    return {std::move(name), accepts::integer, std::move(initial), range, {}, "", std::move(help)};
}

ParameterDeclaration duration_parameter(std::string name, std::string initial, std::string help,
                                        Range range) {
    ParameterDeclaration parameter =
        number_parameter(std::move(name), std::move(initial), range, std::move(help));
    parameter.unit = "s";
    return parameter;
}

ParameterDeclaration flag_parameter(std::string name, std::string initial, std::string help) {
    return {std::move(name), accepts::flag, std::move(initial), {}, {}, "", std::move(help)};
}

ParameterDeclaration word_parameter(std::string name, std::string initial, std::vector<std::string> choices,
                                    std::string help) {
    return {std::move(name), accepts::word, std::move(initial), {}, std::move(choices), "", std::move(help)};
}

ParameterDeclaration hook_parameter(std::string name, std::string help, unsigned kinds) {
    return {.name = std::move(name), .accepts = accepts::hook | kinds, .help = std::move(help)};
}

ParameterDeclaration needs(std::string need, ParameterDeclaration parameter) {
    parameter.needs.push_back(std::move(need));
    return parameter;
}

ParameterDeclaration used_by(std::vector<std::string> words, ParameterDeclaration parameter) {
    parameter.used_by = std::move(words);
    return parameter;
}

Setting parse_setting(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string_view::npos || equals + 1 == text.size())
        throw InputError(fmt::format("'{}' is not a setting; write NAME=VALUE, such as :ans=0.3", text));
    return {std::string(text.substr(0, equals)), std::string(text.substr(equals + 1))};
}

void Parameters::declare(const ParameterDeclaration& declaration, const std::string& module) {
    const auto at = std::ranges::lower_bound(entries_, declaration.name, {}, entry_name);
    if (at != entries_.end() && at->declaration.name == declaration.name)
        throw std::logic_error("the parameter " + declaration.name + " is declared twice");
    const std::string initial = fmt::to_string(fmt::join(split_words(lower_case(declaration.initial)), " "));
    entries_.insert(at, {declaration, module, initial.empty() ? "nil" : initial});
}

void Parameters::add_choice(std::string_view name, const std::string& word) {
    entries_[&entry(name) - entries_.data()].declaration.choices.push_back(word);
}

void Parameters::set(std::string_view name, std::string_view value) {
    const Entry* found = find(lower_case(name));
    if (found == nullptr) {
        std::vector<std::string> known =
            collect(entries_, [](const Entry& other) { return other.declaration.name; });
        throw InputError(fmt::format("there is no parameter {}{}", name, suggest(name, known)));
    }
    const ParameterDeclaration& declaration = found->declaration;
    if (!declaration.variables.empty() && !parse_number(value)) {
        entries_[found - entries_.data()].value = lower_case(value); // the compiler checks it
        return;
    }
    const std::vector<std::string> words = split_words(lower_case(value));
    if (!allows(declaration, words)) {
        std::string hint = words.size() == 1 ? suggest(words[0], declaration.choices) : "";
        if (std::abs(parse_number(value).value_or(0)) > largest_whole) hint = ", which is too large";
        throw InputError(
            fmt::format("{} must be {}, not {}{}", declaration.name, declaration.expectation(), value, hint));
    }
    std::string& kept = entries_[found - entries_.data()].value;
    kept = words.empty() ? "nil" : fmt::to_string(fmt::join(words, " "));
    if ((declaration.accepts & accepts::hook) != 0 && kept != "nil") kept = lower_case(value);
}

const Parameters::Entry* Parameters::find(std::string_view name) const {
    const auto at = std::ranges::lower_bound(entries_, name, {}, entry_name);
    return at != entries_.end() && at->declaration.name == name ? &*at : nullptr;
}

const Parameters::Entry& Parameters::entry(std::string_view name) const {
    if (const Entry* found = find(name)) return *found;
    throw std::logic_error(fmt::format("the parameter {} is not declared", name));
}

const std::string& Parameters::text(std::string_view name) const { return entry(name).value; }

std::optional<double> Parameters::optional_number(std::string_view name) const {
    return parse_number(text(name));
}

std::vector<std::string> Parameters::words(std::string_view name) const {
    return on(name) ? split_words(text(name)) : std::vector<std::string>();
}

std::optional<std::string> Parameters::unmet_need(std::string_view name) const {
    std::vector<std::string> lacking;
    for (const std::string& need : entry(name).declaration.needs) {
        const std::size_t equals = need.find('=');
        const std::string other = need.substr(0, equals);
        if (find(other) == nullptr) continue;
        const bool any = equals == std::string::npos;
        if (any ? !on(other) : text(other) != need.substr(equals + 1))
            lacking.push_back(any ? other + " is on" : other + " is " + need.substr(equals + 1));
        else if (const auto deeper = unmet_need(other))
            lacking.push_back(*deeper);
        else
            return {};
    }
    lacking.erase(std::unique(lacking.begin(), lacking.end()), lacking.end());
    if (lacking.empty()) return {};
    return fmt::to_string(fmt::join(lacking, " or "));
}

} // namespace cogspan
