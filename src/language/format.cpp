#include "language/format.hpp"

#include "support/diagnostics.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <fmt/core.h>

namespace cogspan {
namespace {

struct Directive {
    std::array<std::optional<std::size_t>, 4> numbers;
    char pad = ' ';
    bool at_sign = false;
    char letter = '\0';
};

/// Reads what follows a tilde, and moves `at` past it.
Directive read_directive(std::string_view control, std::size_t& at) {
    constexpr std::size_t widest = 1000;
    Directive directive;
    for (std::size_t place = 0; at < control.size() && place < directive.numbers.size();) {
        const char c = control[at++];
        if (c >= '0' && c <= '9')
            directive.numbers[place] =
                std::min(directive.numbers[place].value_or(0) * 10 + (c - '0'), widest);
        else if (c == ',')
            ++place;
        else if (c == '\'' && at < control.size())
            directive.pad = control[at++];
        else if (c == '@')
            directive.at_sign = true;
        else
            directive.letter = lower_case({&c, 1})[0];
        if (directive.letter != '\0') return directive;
    }
    throw InputError("a format directive is unfinished");
}

std::string padded(std::string text, std::optional<std::size_t> width, bool on_left, char pad) {
    if (width && text.size() < *width) text.insert(on_left ? 0 : text.size(), *width - text.size(), pad);
    return text;
}

/// With no `digits`, as many as tell the number apart and fit in `room`, but at least one if there is room.
std::string fixed_point(double number, std::optional<std::size_t> digits, std::optional<std::size_t> room) {
    const auto single = static_cast<float>(number);
    std::array<char, 64> buffer{};
    std::string text(buffer.data(),
                     std::to_chars(buffer.begin(), buffer.end(), single, std::chars_format::fixed).ptr);
    if (text.find('.') == std::string::npos) text += ".0";
    const std::size_t before = text.find('.') + 1;
    const std::size_t after = text.size() - before;
    const std::size_t needed = before - (text.starts_with("0.") ? 1 : 0);
    if (!digits) digits = room ? std::min(after, *room - std::min(*room, needed)) : after;
    if (*digits >= after) return text.append(*digits - after, '0');
    // Lisp rounds a half away from 0.
    return fmt::format("{:#.{}f}", std::nextafter(double{single}, single * 2.0), *digits);
}

std::string print_argument(const Directive& directive, Value value, const Names& names) {
    const auto& numbers = directive.numbers;
    const char letter = directive.letter;
    const bool lacking = letter == 'f'   ? numbers[2] || numbers[3]
                         : letter == '$' ? numbers[1].has_value()
                                         : numbers[1] || numbers[2];
    if (lacking)
        throw InputError(fmt::format("the format string gives ~{} a parameter that cogspan lacks", letter));
    if (letter == 'a' || letter == 's' || !value.is_number())
        return padded(letter == 's' ? names.print(value) : names.display(value), numbers[0],
                      directive.at_sign, directive.pad);
    const std::string sign = directive.at_sign && value.number() >= 0 ? "+" : "";
    if (letter == 'd') return padded(sign + names.display(value), numbers[0], true, directive.pad);
    const auto width = numbers[letter == 'f' ? 0 : 2];
    std::string text = sign + (letter == 'f' ? fixed_point(value.number(), numbers[1], width)
                                             : fixed_point(value.number(), numbers[0].value_or(2), {}));
    if (letter == 'f' && width && text.size() > *width && text.starts_with("0.")) text.erase(0, 1);
    return padded(text, width, true, directive.pad);
}

} // namespace

std::string lisp_format(std::string_view control, std::span<const Value> arguments, const Names& names) {
    std::string text;
    std::size_t used = 0;
    for (std::size_t at = 0; at < control.size();) {
        if (text.size() > limits::string_bytes)
            throw InputError(
                fmt::format("the result is over the limit of {} bytes in a string", limits::string_bytes));
        if (control[at++] != '~') {
            text += control[at - 1];
            continue;
        }
        const Directive directive = read_directive(control, at);
        const std::size_t count = directive.numbers[0].value_or(1);
        const std::size_t column = text.size() - (text.rfind('\n') + 1);
        switch (directive.letter) {
        case '%': text.append(count, '\n'); break;
        case '&': text.append(column == 0 ? 0 : 1, '\n'); break;
        case '~': text.append(count, '~'); break;
        case 't': text.append(column < count ? count - column : 1, ' '); break;
        case '\n': at = std::min(control.find_first_not_of(" \t", at), control.size()); break;
        case 'a':
        case 's':
        case 'd':
        case 'f':
        case '$':
            if (used == arguments.size())
                throw InputError("the format string wants more arguments than it is given");
            text += print_argument(directive, arguments[used++], names);
            break;
        default:
            throw InputError("the format string has a directive that cogspan lacks; it has ~a ~s ~d ~f ~$ ~% "
                             "~& ~t and ~~");
        }
    }
    return text;
}

} // namespace cogspan
