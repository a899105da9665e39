#include "language/compiler.hpp"

#include "language/patterns.hpp"
#include "support/text.hpp"

namespace cogspan {

Request Compiler::read_request(std::string_view buffer, Forms items) {
    const std::optional<BufferId> id = definitions().find_buffer(buffer);
    return outline_request(id.value_or(0), read_patterns(items, {SlotUse::requested, id}, nullptr, *this));
}

std::string Compiler::word(const Form& form) const {
    constexpr std::size_t longest = 200;
    std::string text = print_form(form, names_);
    if (text.size() > longest) text = text.substr(0, text.find_last_of(" (", longest) + 1) + "...";
    return form.atom.is_string() ? text : lower_case(text);
}

bool Compiler::starts_with(const Form& form, char mark) const {
    if (!form.is_name()) return false;
    const std::string_view text = names_.text(form.atom.symbol());
    return text.size() > 1 && text.front() == mark;
}

std::optional<double> Compiler::number(const Form& form, std::string_view role, Range range) {
    const double x = form.atom.is_number() ? form.atom.number() : NAN;
    if (range.contains(x)) return x;
    malformed(form, fmt::format("{} must be {}, not {}", role,
                                ParameterDeclaration{.range = range}.expectation(), word(form)));
    return {};
}

Value Compiler::slot_value(const Form& form, Mention mention) {
    if (form.head() == symbols::quote)
        error(form, "a slot's value is not evaluated, so write it without the quote");
    else if (std::ranges::any_of(form.items(), [&](const Form& item) { return is_variable(item); }))
        error(form, "a slot's value is not evaluated; compute it with !bind! and use the variable");
    const Value value = pack(form, names_);
    note_constant(value);
    if (!form.is_name()) return value;
    const std::string_view text = names_.text(value.symbol());
    const bool is_sign =
        !text.empty() && std::ispunct(static_cast<unsigned char>(text.front())) != 0 && !parse_number(text);
    note_value(form, is_keyword(form) ? Mention::word : mention, is_sign);
    return value;
}

} // namespace cogspan
