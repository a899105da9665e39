// Lisp's functions on strings and symbols, and its tests of equality.
#include "language/builtins.hpp"
#include "language/format.hpp"
#include "language/reader.hpp"
#include "support/diagnostics.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

/// As in Lisp, a symbol stands for its name.
std::string_view text_of(Value value, const Names& names) {
    if (value.is_number() || value.is_list())
        throw InputError(fmt::format("{} is not a string", names.print(value)));
    return value.is_string() ? names.string_text(value) : names.text(value.symbol());
}

Value characters_in(std::string_view text) {
    return Value::integer(static_cast<std::int64_t>(character_count(text)));
}

std::string_view sequence_of(Value value, const Names& names) {
    if (!value) return {};
    if (!value.is_string() || value.is_list())
        throw InputError(fmt::format("{} is not a string", names.print(value)));
    return names.string_text(value);
}

Value substring(Names& names, Value string, std::int64_t first, std::optional<std::int64_t> end) {
    const std::string_view text = sequence_of(string, names);
    const std::vector<std::string_view> all = characters(text);
    const std::int64_t last = end.value_or(std::ssize(all));
    if (first < 0 || first > last || last > std::ssize(all))
        throw InputError(fmt::format("{} has no characters from {} to {}", names.print(string), first, last));
    return names.string(first == last ? std::string_view()
                                      : std::string_view(all[first].begin(), all[last - 1].end()));
}

Value subsequence(Names& names, Arguments a) {
    const bool to_end = a.size() < 3 || !a[2];
    return substring(names, a[0], integer_of(a[1], names),
                     to_end ? std::nullopt : std::optional(integer_of(a[2], names)));
}

Value concatenate(Names& names, Arguments arguments) {
    if (names.print(arguments[0]) != "STRING")
        throw InputError("only strings can be made; write (concatenate 'string ...)");
    std::string text;
    for (const Value part : arguments.subspan(1)) {
        text += sequence_of(part, names);
        if (text.size() > limits::string_bytes)
            throw InputError(
                fmt::format("the result is over the limit of {} bytes in a string", limits::string_bytes));
    }
    return names.string(text);
}

/// By whole characters, since two of them may share a byte.
std::string_view trimmed(std::string_view text, std::string_view unwanted = " \t\r\n") {
    const std::vector<std::string_view> all = characters(text);
    const auto stays = [&](std::string_view character) {
        return unwanted.find(character) == std::string_view::npos;
    };
    const auto first = std::ranges::find_if(all, stays);
    if (first == all.end()) return {};
    return {first->begin(), std::find_if(all.rbegin(), all.rend(), stays)->end()};
}

Value parse_integer(Names& names, Arguments arguments) {
    const std::string_view text = trimmed(sequence_of(arguments[0], names));
    const Value number =
        text.find_first_of("./") == std::string_view::npos ? read_atom(text, names) : Value();
    if (!number.is_integer()) throw InputError(fmt::format("\"{}\" does not spell a whole number", text));
    return number;
}

Value read_from_string(Names& names, Arguments arguments) {
    const std::string_view text = trimmed(sequence_of(arguments[0], names));
    const std::string_view token = text.substr(0, text.find_first_of(" \t\r\n"));
    if (token.empty() || token.find_first_of("()\"';#|") != std::string_view::npos)
        throw InputError(fmt::format("\"{}\" does not start with a number or a name", text));
    return read_atom(token, names);
}

Value search_text(Names& names, Arguments arguments) {
    const std::string_view text = sequence_of(arguments[1], names);
    const std::size_t at = text.find(sequence_of(arguments[0], names));
    return at == std::string_view::npos ? Value() : characters_in(text.substr(0, at));
}

/// True is the index of the first difference.
template <class Comparison>
Value compare_text(Names& names, Arguments arguments) {
    const std::string_view a = text_of(arguments[0], names);
    const std::string_view b = text_of(arguments[1], names);
    if (!Comparison()(a, b)) return {};
    return characters_in(a.substr(0, std::ranges::mismatch(a, b).in1 - a.begin()));
}

Value identical(Names& /*names*/, Arguments a) { return Value::boolean(a[0].identical(a[1])); }
Value first_of(Value list, Names& names) {
    if (list && !list.is_list()) throw InputError(fmt::format("{} is not a list", names.print(list)));
    const std::vector<Value> items = names.items(list);
    return items.empty() ? Value() : items.front();
}

Value is_nil(Names& /*names*/, Arguments a) { return Value::boolean(!a[0]); }
Value printed(Names& names, Arguments a) { return names.string(names.print(a[0])); }
Value as_string(Names& names, Arguments a) { return names.string(text_of(a[0], names)); }

} // namespace

std::span<const PureFunction> text_functions() {
    static constexpr PureFunction functions[] = {
        {"not", 1, 1, is_nil},
        {"null", 1, 1, is_nil},
        {"eq", 2, 2, identical},
        {"eql", 2, 2, identical},
        {"equal", 2, 2, identical},
        {"equalp", 2, 2, [](Names&, Arguments a) { return Value::boolean(a[0] == a[1]); }},
        {"identity", 1, 1, [](Names&, Arguments a) { return a[0]; }},
        {"stringp", 1, 1,
         [](Names&, Arguments a) { return Value::boolean(a[0].is_string() && !a[0].is_list()); }},
        {"symbolp", 1, 1, [](Names&, Arguments a) { return Value::boolean(a[0].is_symbol()); }},
        {"string=", 2, 2,
         [](Names& n, Arguments a) { return Value::boolean(text_of(a[0], n) == text_of(a[1], n)); }},
        {"string-equal", 2, 2,
         [](Names& n, Arguments a) {
             return Value::boolean(upper_case(text_of(a[0], n)) == upper_case(text_of(a[1], n)));
         }},
        {"string/=", 2, 2, compare_text<std::not_equal_to<>>},
        {"string<", 2, 2, compare_text<std::less<>>},
        {"string>", 2, 2, compare_text<std::greater<>>},
        {"string<=", 2, 2, compare_text<std::less_equal<>>},
        {"string>=", 2, 2, compare_text<std::greater_equal<>>},
        {"string", 1, 1, as_string},
        {"symbol-name", 1, 1, as_string},
        {"intern", 1, 1, [](Names& n, Arguments a) { return Value(n.symbol(sequence_of(a[0], n))); }},
        {"string-upcase", 1, 1, [](Names& n, Arguments a) { return n.string(upper_case(text_of(a[0], n))); }},
        {"string-downcase", 1, 1,
         [](Names& n, Arguments a) { return n.string(lower_case(text_of(a[0], n))); }},
        {"string-trim", 2, 2,
         [](Names& n, Arguments a) { return n.string(trimmed(text_of(a[1], n), sequence_of(a[0], n))); }},
        {"length", 1, 1,
         [](Names& n, Arguments a) {
             return a[0].is_list() ? Value::integer(std::ssize(n.items(a[0])))
                                   : characters_in(sequence_of(a[0], n));
         }},
        // Enough to read what a command gives.
        {"car", 1, 1, [](Names& n, Arguments a) { return first_of(a[0], n); }},
        {"first", 1, 1, [](Names& n, Arguments a) { return first_of(a[0], n); }},
        {"caar", 1, 1, [](Names& n, Arguments a) { return first_of(first_of(a[0], n), n); }},
        {"char", 2, 2,
         [](Names& n, Arguments a) {
             return substring(n, a[0], integer_of(a[1], n), integer_of(a[1], n) + 1);
         }},
        {"subseq", 2, 3, subsequence},
        {"search", 2, 2, search_text},
        {"concatenate", 1, any_number, concatenate},
        {"parse-integer", 1, 1, parse_integer},
        {"read-from-string", 1, 1, read_from_string},
        {"princ-to-string", 1, 1, [](Names& n, Arguments a) { return n.string(n.display(a[0])); }},
        {"prin1-to-string", 1, 1, printed},
        {"write-to-string", 1, 1, printed},
        // The compiler has dealt with format's destination.
        {"format", 1, any_number,
         [](Names& n, Arguments a) { return n.string(lisp_format(sequence_of(a[0], n), a.subspan(1), n)); }},
    };
    return functions;
}

} // namespace cogspan
