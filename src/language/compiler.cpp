#include "language/compiler.hpp"

#include "language/constants.hpp"
#include "language/patterns.hpp"
#include "language/unsupported.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

#include <fmt/core.h>
#include <stdexcept>

namespace cogspan {
namespace {

std::size_t occurrences(Symbol name, Forms forms) {
    std::size_t count = 0;
    for (const Form& form : forms) count += form.atom == name ? 1 : occurrences(name, form.items());
    return count;
}

} // namespace

void Compiler::report(Severity severity, const Form& where, std::string message) {
    if (in_prelude && severity == Severity::error)
        throw std::logic_error("in a module's prelude: " + message);
    if (in_setting && severity == Severity::error) throw InputError(std::move(message));
    if (!in_prelude && !in_setting)
        diagnostics_.add(severity, model.source, where.offset, std::move(message));
}

void Compiler::report(Severity severity, std::string subject, std::string message) {
    diagnostics_.add({.severity = severity,
                      .message = std::move(message),
                      .file = model.source.name,
                      .subject = std::move(subject)});
}

void Compiler::attempt(const Form& where, const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& fault) {
        error(where, fault.diagnostics().front().message);
    }
}

void Compiler::attempt(const Setting& setting, const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& fault) {
        report(Severity::error, lower_case(setting.name) + '=' + setting.value,
               fmt::format("in the setting {}={}: {}", setting.name, setting.value,
                           fault.diagnostics().front().message));
    }
}

std::optional<Form> Compiler::evaluate(const Form& argument) {
    try {
        return constant_value(argument, *this);
    } catch (const NotConstant& reason) {
        if (!reason.missing_global)
            error(reason.where, reason.message);
        else if (!contains(model.missing_globals, word(reason.where), &HostFunction::name))
            model.missing_globals.push_back({word(reason.where), reason.where.offset});
        return {};
    }
}

Request Compiler::read_request(std::string_view buffer, Forms items) {
    const BufferId id = model.find_buffer(buffer).value();
    return outline_request(id, read_patterns(items, {SlotUse::requested, id}, nullptr, *this));
}

bool Compiler::require_chunk(const Form& name) {
    if (model.names_chunk(name.atom) &&
        (model.find_chunk(name.atom.symbol()) != nullptr || was_created(name.atom.symbol())))
        return true;
    error(name, fmt::format("no chunk '{}' has been defined by this point{}", word(name),
                            name.is_name() ? suggest_chunk(name.atom.symbol()) : ""));
    return false;
}

std::optional<ChunkView> Compiler::defined_chunk(Value name) const {
    const ChunkDefinition* chunk = name.is_name() ? model.find_chunk(name.symbol()) : nullptr;
    return chunk != nullptr ? std::optional(model.slots_of(*chunk)) : std::nullopt;
}

std::string Compiler::word(const Form& form) const {
    constexpr std::size_t longest = 200;
    std::string text = print_form(form, model.names);
    if (text.size() > longest) text = text.substr(0, text.find_last_of(" (", longest) + 1) + "...";
    return form.atom.is_string() ? text : lower_case(text);
}

bool Compiler::starts_with(const Form& form, char mark) const {
    if (!form.is_name()) return false;
    const std::string_view text = model.names.text(form.atom.symbol());
    return text.size() > 1 && text.front() == mark;
}

std::optional<double> Compiler::number(const Form& form, std::string_view role, Range range) {
    const double x = form.atom.is_number() ? form.atom.number() : NAN;
    if (range.contains(x)) return x;
    error(form, fmt::format("{} must be {}, not {}", role, ParameterDeclaration{.range = range}.expectation(),
                            word(form)));
    return {};
}

Value Compiler::slot_value(const Form& form, Mention mention) {
    if (form.is_list()) return list_value(form, mention);
    if (!form.is_name()) return form.atom;
    const std::string_view text = model.names.text(form.atom.symbol());
    if (std::ispunct(static_cast<unsigned char>(text.front())) != 0 && !parse_number(text))
        signs_.insert(form.atom.symbol());
    if (mention == Mention::word || is_keyword(form)) return form.atom;
    if (form.atom.id() >= uses_.size()) uses_.resize(model.names.symbol_count());
    Use& use = uses_[form.atom.id()];
    if (use.offset == 0) use.offset = in_prelude ? from_prelude : form.offset + 1;
    if (use.creating_command == 0 && mention == Mention::creates) use.creating_command = command_;
    use.given |= mention == Mention::given;
    return form.atom;
}

Value Compiler::list_value(const Form& list, Mention mention) {
    const std::string text = print_form(list, model.names);
    if (list.head() == symbols::quote)
        error(list, "a slot's value is not evaluated, so write it without the quote");
    else if (text.find(" =") != std::string::npos || text.find("(=") != std::string::npos)
        error(list, "a slot's value is not evaluated; compute it with !bind! and use the variable");
    else if (mention != Mention::word && !first_list_)
        first_list_ = list;
    return model.names.string(text);
}

bool Compiler::was_created(Symbol name) const {
    const auto index = static_cast<std::size_t>(name);
    return index < uses_.size() && uses_[index].creating_command != 0 &&
           uses_[index].creating_command != command_;
}

bool Compiler::is_chunk_yet(Symbol name) const {
    return model.find_chunk(name) != nullptr || was_created(name) || is_given(name);
}

bool Compiler::is_given(Symbol name) const {
    const auto index = static_cast<std::size_t>(name);
    return index < uses_.size() && uses_[index].given;
}

bool Compiler::is_chunk(Symbol name) const {
    const auto index = static_cast<std::size_t>(name);
    return model.find_chunk(name) != nullptr || (index < uses_.size() && uses_[index].offset != 0);
}

std::string Compiler::suggest_chunk(Symbol name) const {
    constexpr std::size_t most_compared = 2000;
    if (errors() > limits::diagnostics) return {};
    std::vector<std::string> known;
    for (std::size_t i = 0; i < std::min(model.chunks.size(), most_compared); ++i)
        known.push_back(lower_case(model.names.text(model.chunks[i].name)));
    return suggest(model.names.text(name), known);
}

std::uint32_t Compiler::host_function(const std::string& name, std::optional<std::uint32_t> offset) {
    const auto [entry, added] = host_index_.try_emplace(name, model.host_functions.size());
    if (added) model.host_functions.push_back({name, offset});
    return entry->second;
}

void Compiler::note_tested(const Form& value) {
    if (value.is_name() && is_listed(word(value), " none null "))
        tested_nothings_[value.atom.symbol()].push_back(value);
}

void Compiler::report_mistaken_values(Forms file) {
    for (const auto& [name, tests] : tested_nothings_)
        if (!is_given(name) && occurrences(name, file) == tests.size())
            error(tests.front(),
                  fmt::format("nothing puts '{0}' in a slot, and it is only a name; write nil for an empty "
                              "slot, or add (define-chunks {0}) if the name is meant",
                              word(name)));
    if (!first_list_) return;
    for (const FunctionDeclaration* function : model.functions)
        if (is_listed(function->name, " length subseq search concatenate stringp "))
            return error(*first_list_,
                         fmt::format("a list in a slot is kept as its printed text, which the model's '{}' "
                                     "would take for a string; give each item a slot of its own",
                                     function->name));
    warning(
        *first_list_,
        "a list in a slot is kept as its printed text: it can be matched and copied, but not taken apart");
}

void Compiler::settle_undefined_names() {
    for (const Symbol name : signs_)
        if (!is_given(name) && model.find_chunk(name) == nullptr) model.signs.push_back(name);
    std::size_t count = 0;
    for (std::uint32_t index = 0; index < uses_.size(); ++index) {
        const Symbol name{index};
        if (uses_[index].offset == 0 || uses_[index].offset == from_prelude || is_given(name) ||
            model.find_chunk(name) != nullptr || !model.names_chunk(name))
            continue;
        const Form use{.atom = name, .offset = uses_[index].offset - 1};
        if (parse_number(model.names.text(name)))
            error(use, fmt::format("{} is too large: whole numbers reach {}, and others 3e38", word(use),
                                   Value::largest_integer));
        else
            warning(use, fmt::format("'{}' is not defined, so it becomes a chunk with no slots{}", word(use),
                                     ++count <= limits::diagnostics ? suggest_chunk(name) : ""));
    }
}

} // namespace cogspan
