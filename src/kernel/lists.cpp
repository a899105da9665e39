// Atoms and lists, to and from their printed text.
#include "kernel/names.hpp"
#include "support/diagnostics.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <limits>

namespace cogspan {

namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_whole(std::string_view text) {
    if (text.starts_with('+') || text.starts_with('-')) text.remove_prefix(1);
    return !text.empty() && std::ranges::all_of(text, is_digit);
}

std::optional<Value> read_number(std::string_view token) {
    if (token.empty() || !(is_digit(token[0]) || token[0] == '.' || token[0] == '-' || token[0] == '+'))
        return {};
    std::optional<double> x;
    bool whole = is_whole(token.ends_with('.') ? token.substr(0, token.size() - 1) : token);
    if (const std::size_t slash = token.find('/'); slash != std::string_view::npos) {
        const std::string_view above = token.substr(0, slash);
        const std::string_view below = token.substr(slash + 1);
        if (!is_whole(above) || !is_whole(below) || !is_digit(below[0])) return {};
        x = parse_number(above).value_or(NAN) / parse_number(below).value_or(NAN);
        whole = *x == std::trunc(*x);
    } else {
        std::string text = lower_case(token);
        std::ranges::replace_if(
            text, [](char c) { return c == 'd' || c == 'f' || c == 's' || c == 'l'; }, 'e');
        x = parse_number(text);
    }
    if (!x || !(std::abs(*x) <= (whole ? Value::largest_integer : std::numeric_limits<float>::max())))
        return {};
    return whole ? Value::integer(static_cast<std::int64_t>(*x)) : Value::real(static_cast<float>(*x));
}

/// Takes the first item of a list's text off it.
std::string_view take_item(std::string_view& text) {
    std::size_t end = 0, depth = 0;
    for (char delimiter = '\0'; end < text.size() && (delimiter != '\0' || depth != 0 || text[end] != ' ');
         ++end) {
        const char c = text[end];
        if (c == '\\')
            ++end;
        else if (delimiter != '\0')
            delimiter = c == delimiter ? '\0' : delimiter;
        else if (c == '"' || c == '|')
            delimiter = c;
        else if (c == '(')
            ++depth;
        else if (c == ')')
            --depth;
        if (depth > limits::nesting)
            throw InputError(fmt::format("over the nesting limit of {} lists", limits::nesting));
    }
    const std::string_view item = text.substr(0, end);
    text.remove_prefix(std::min(end + 1, text.size()));
    return item;
}

std::string_view inside(std::string_view text) {
    return text.size() < 2 ? "" : text.substr(1, text.size() - 2);
}

std::string unescaped(std::string_view text) {
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i)
        plain += text[text[i] == '\\' && i + 1 < text.size() ? ++i : i];
    return plain;
}

} // namespace

Value read_atom(std::string_view token, Names& names) {
    if (const auto number = read_number(token)) return *number;
    return names.symbol(token);
}

Value Names::list(std::span<const Value> items) {
    if (items.empty()) return {};
    std::string text;
    for (const Value item : items) (text += text.empty() ? '(' : ' ') += preserve(item);
    return restore(text += ')');
}

std::vector<Value> Names::items(Value list) {
    std::vector<Value> found;
    for (std::string_view rest = list.is_list() ? inside(string_text(list)) : ""; !rest.empty();)
        found.push_back(restore(take_item(rest)));
    return found;
}

std::string Names::preserve(Value value) const {
    if (!value.is_symbol()) return print(value);
    const std::string_view name = text(value.symbol());
    if (!name.empty() && name.find_first_of(" ()\"|\\") == std::string_view::npos && !read_number(name))
        return std::string(name);
    std::string barred = "|";
    for (const char c : name) barred += c == '|' || c == '\\' ? std::string{'\\', c} : std::string{c};
    return barred + '|';
}

Value Names::restore(std::string_view preserved) {
    if (preserved.starts_with('"')) return string(unescaped(inside(preserved)));
    if (preserved.starts_with('|')) return symbol(unescaped(inside(preserved)));
    if (!preserved.starts_with('(')) return read_atom(preserved, *this);
    const Value printed = string(preserved);
    return Value::string(printed.id(), printed.spelling() | Value::list_mark);
}

Value Names::decode(Value value) {
    const std::string_view text = value.is_string() && !value.is_list() ? string_text(value) : "";
    if (text.empty()) return value;
    const bool quoted = text.size() > 1 && text.front() == '\'' && text.back() == '\'';
    return quoted ? string(inside(text)) : read_atom(text, *this);
}

} // namespace cogspan
