// Atoms and lists, to and from their printed text.
#include "kernel/form.hpp"
#include "kernel/names.hpp"
#include "support/diagnostics.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <array>
#include <boost/container/small_vector.hpp>
#include <charconv>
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

bool may_be_number(std::string_view token) {
    return !token.empty() && (is_digit(token[0]) || token[0] == '.' || token[0] == '-' || token[0] == '+');
}

/// Nil if it is none.
Value read_number(std::string_view token) {
    const char* const end = token.data() + token.size();
    if (std::int32_t small = 0; std::from_chars(token.data(), end, small) == std::from_chars_result{end, {}})
        return Value::integer(small);
    std::optional<double> x;
    bool whole = is_whole(token.ends_with('.') ? token.substr(0, token.size() - 1) : token);
    if (const std::size_t slash = token.find('/'); slash != std::string_view::npos) {
        const std::string_view above = token.substr(0, slash);
        const std::string_view below = token.substr(slash + 1);
        if (!is_whole(above) || !is_whole(below) || !is_digit(below[0])) return {};
        x = parse_number(above).value_or(NAN) / parse_number(below).value_or(NAN);
        whole = *x == std::trunc(*x);
    } else if (x = parse_number(token); !x) {
        std::string text = lower_case(token);
        std::ranges::replace_if(
            text, [](char c) { return c == 'd' || c == 'f' || c == 's' || c == 'l'; }, 'e');
        x = parse_number(text);
    }
    if (!x || !(std::abs(*x) <= (whole ? Value::largest_integer : std::numeric_limits<float>::max())))
        return {};
    return whole ? Value::integer(static_cast<std::int64_t>(*x)) : Value::real(static_cast<float>(*x));
}

std::string_view inside(std::string_view text) {
    return text.size() < 2 ? "" : text.substr(1, text.size() - 2);
}

/// `copy` is used only if there is a backslash.
std::string_view unescaped(std::string_view text, std::string&& copy = {}) {
    if (text.find('\\') == std::string_view::npos) return text;
    for (std::size_t i = 0; i < text.size(); ++i)
        copy += text[text[i] == '\\' && i + 1 < text.size() ? ++i : i];
    return copy;
}

bool needs_bars(std::string_view name) {
    const auto is_special = [](char c) {
        return c == ' ' || c == '(' || c == ')' || c == '"' || c == '|' || c == '\\';
    };
    return name.empty() || std::ranges::any_of(name, is_special) ||
           (may_be_number(name) && read_number(name));
}

} // namespace

std::string_view take_item(std::string_view& text) {
    // Only these can matter.
    static constexpr auto marks = [] {
        std::array<bool, 256> all{};
        for (const unsigned char c : std::string_view("\\\"|() ")) all[c] = true;
        return all;
    }();
    std::size_t end = 0, depth = 0;
    for (char delimiter = '\0'; end < text.size(); ++end) {
        const char c = text[end];
        if (!marks[static_cast<unsigned char>(c)]) continue;
        if (c == ' ' && delimiter == '\0' && depth == 0) break;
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

Value read_atom(std::string_view token, Names& names) {
    if (const Value number = may_be_number(token) ? read_number(token) : Value()) return number;
    return names.symbol(token);
}

Value Names::list(std::span<const Value> items) {
    if (items.empty()) return {};
    std::string text;
    text.reserve(64);
    for (const Value item : items) preserve(item, text += text.empty() ? '(' : ' ');
    return restore(text += ')');
}

std::vector<Value> Names::items(Value list) {
    std::vector<Value> found;
    if (list.is_list()) found.reserve(4);
    for (std::string_view rest = list.is_list() ? inside(string_text(list)) : ""; !rest.empty();)
        found.push_back(restore(take_item(rest)));
    return found;
}

std::string Names::preserve(Value value) const {
    std::string text;
    preserve(value, text);
    return text;
}

void Names::preserve(Value value, std::string& text) const {
    if (!value.is_symbol()) return print(value, text);
    const std::string_view name = this->text(value.symbol());
    if (!needs_bars(name)) return void(text += name);
    text += '|';
    for (const char c : name) text += c == '|' || c == '\\' ? std::string{'\\', c} : std::string{c};
    text += '|';
}

Form FormArena::restore(std::string_view preserved, std::uint32_t offset, Names& names) {
    if (!preserved.starts_with('(')) return {.atom = names.restore(preserved), .offset = offset};
    boost::container::small_vector<Form, 16> items;
    for (std::string_view rest = inside(preserved); !rest.empty();)
        items.push_back(restore(take_item(rest), offset, names));
    return list({items.data(), items.size()}, offset);
}

Value Names::restore(std::string_view preserved) {
    if (preserved.starts_with('"')) return string(unescaped(inside(preserved)));
    if (preserved.starts_with('|')) return symbol(unescaped(inside(preserved)));
    if (!preserved.starts_with('(')) return read_atom(preserved, *this);
    const Value printed = string(preserved);
    return Value::string(printed.id(), printed.spelling() | Value::list_mark);
}

Value Names::decode(Value value) {
    if (!value.is_string() || value.is_list()) return value;
    constexpr std::size_t remembered = 64;
    decoded_.resize(remembered);
    auto& [known, meaning] = decoded_[value.id() % remembered];
    if (known.identical(value)) return meaning;
    const std::string_view text = string_text(value);
    const bool quoted = text.size() > 1 && text.front() == '\'' && text.back() == '\'';
    meaning = text.empty() ? value : quoted ? string(inside(text)) : read_atom(text, *this);
    known = value;
    return meaning;
}

} // namespace cogspan
