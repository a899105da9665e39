#include "module_kit/arguments.hpp"

#include "kernel/names.hpp"
#include "support/diagnostics.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {

Arguments::Arguments(const Form& command, CompileContext& context, Mode mode)
    : command_(command), context_(context), mode_(mode),
      name_(lower_case(context.names().text(command.head()))), rest_(command.arguments()) {}

std::optional<Form> Arguments::take() {
    const Form& form = rest_.front();
    rest_ = rest_.subspan(1);
    if (mode_ == Mode::literal) return form;
    std::optional<Form> value = context_.evaluate(form);
    if (value && !value->is_list()) value->offset = form.offset;
    return value;
}

std::optional<Form> Arguments::next(std::string_view what) {
    if (!empty()) return take();
    context_.error(command_, fmt::format("{} needs {}", name_, what));
    return {};
}

std::optional<Form> Arguments::optional() {
    const std::optional<Form> form = empty() ? std::nullopt : take();
    return form && !form->is_nil() ? form : std::nullopt;
}

void Arguments::skip_window() {
    if (empty()) return;
    // A call, such as (open-exp-window ...), would have had effects of its own.
    if (rest_.front().is_list() && rest_.front().head() != symbols::quote)
        context_.error(rest_.front(),
                       "there is one window, so write nil here; open it with install-device beforehand");
    rest_ = rest_.subspan(1);
}

void Arguments::read_keywords(std::initializer_list<std::string> allowed) {
    while (!empty()) {
        const std::optional<Form> key = take();
        if (!key) return;
        const std::string keyword = key->is_list() ? "(...)" : lower_case(context_.names().print(key->atom));
        if (!contains(allowed, keyword))
            context_.error(*key, fmt::format("{} has no option '{}'{}", name_, keyword,
                                             suggest(keyword, {allowed.begin(), allowed.size()})));
        else if (empty())
            context_.error(*key, keyword + " needs a value");
        if (const std::optional<Form> value = optional()) keywords_.emplace_back(keyword, *value);
    }
}

void Arguments::finish() {
    if (!empty()) context_.error(rest_.front(), name_ + " takes no more arguments");
}

std::optional<Form> Arguments::operator[](std::string_view keyword) const {
    for (const auto& [key, value] : keywords_)
        if (key == keyword) return value;
    return {};
}

void Arguments::expect(const Form& form, std::string_view what) {
    context_.error(form, fmt::format("{} needs {} here", name_, what));
}

double Arguments::number(const std::optional<Form>& form, Range range, double otherwise) {
    if (!form) return otherwise;
    const Value value = form->atom;
    if (value.is_number() && value.number() >= range.low && value.number() <= range.high)
        return value.number();
    expect(*form, ParameterDeclaration{.range = range}.expectation());
    return otherwise;
}

int Arguments::pixels(const std::optional<Form>& form, int otherwise, Range range) {
    const double value = number(form, range, otherwise);
    if (form && value != std::trunc(value)) expect(*form, "a whole number");
    return static_cast<int>(value);
}

Time Arguments::duration(const std::optional<Form>& form) {
    return duration_ms(static_cast<float>(number(form, non_negative)));
}

std::string Arguments::string(const std::optional<Form>& form, std::string otherwise) {
    if (form && form->atom.is_string()) return std::string(context_.names().string_text(form->atom));
    if (form) expect(*form, "a string in double quotes");
    return otherwise;
}

std::string Arguments::word(const std::optional<Form>& form, std::string otherwise) {
    if (form && (form->is_name() || form->atom.is_string()))
        return lower_case(context_.names().display(form->atom));
    if (form) expect(*form, "a name");
    return otherwise;
}

} // namespace cogspan
