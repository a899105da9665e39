#include "language/file_compiler.hpp"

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

void FileCompiler::report(Severity severity, const Form& where, std::string message) {
    if (in_prelude && severity == Severity::error)
        throw std::logic_error("in a module's prelude: " + message);
    if (in_setting && severity == Severity::error) throw InputError(std::move(message));
    if (!in_prelude && !in_setting)
        diagnostics_.add(severity, model.source, where.offset, std::move(message));
}

void FileCompiler::report(Severity severity, std::string subject, std::string message) {
    diagnostics_.add({.severity = severity,
                      .message = std::move(message),
                      .file = model.source.name,
                      .subject = std::move(subject)});
}

void FileCompiler::attempt(const Form& where, const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& fault) {
        error(where, fault.diagnostics().front().message);
    }
}

void FileCompiler::attempt(const Setting& setting, const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& fault) {
        report(Severity::error, lower_case(setting.name) + '=' + setting.value,
               fmt::format("in the setting {}={}: {}", setting.name, setting.value,
                           fault.diagnostics().front().message));
    }
}

std::optional<Form> FileCompiler::evaluate(const Form& argument) {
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

bool FileCompiler::require_chunk(const Form& name) {
    if (model.names_chunk(name.atom) &&
        (model.find_chunk(name.atom.symbol()) != nullptr || was_created(name.atom.symbol())))
        return true;
    error(name, fmt::format("no chunk '{}' has been defined by this point{}", word(name),
                            name.is_name() ? suggest_chunk(name.atom.symbol()) : ""));
    return false;
}

std::optional<ChunkView> FileCompiler::defined_chunk(Value name) const {
    const ChunkDefinition* chunk = name.is_name() ? model.find_chunk(name.symbol()) : nullptr;
    return chunk != nullptr ? std::optional(model.slots_of(*chunk)) : std::nullopt;
}

void FileCompiler::note_value(const Form& name, Mention mention, bool is_sign) {
    if (is_sign) signs_.insert(name.atom.symbol());
    if (mention == Mention::word) return;
    if (name.atom.id() >= uses_.size()) uses_.resize(model.names.symbol_count());
    Use& use = uses_[name.atom.id()];
    if (use.offset == 0) use.offset = in_prelude ? from_prelude : name.offset + 1;
    if (use.creating_command == 0 && mention == Mention::creates) use.creating_command = command_;
    use.given |= mention == Mention::given;
}

bool FileCompiler::was_created(Symbol name) const {
    const auto index = static_cast<std::size_t>(name);
    return index < uses_.size() && uses_[index].creating_command != 0 &&
           uses_[index].creating_command != command_;
}

bool FileCompiler::is_chunk_yet(Symbol name) const {
    return model.find_chunk(name) != nullptr || was_created(name) || is_given(name);
}

bool FileCompiler::is_given(Symbol name) const {
    const auto index = static_cast<std::size_t>(name);
    return index < uses_.size() && uses_[index].given;
}

bool FileCompiler::is_chunk(Symbol name) const {
    const auto index = static_cast<std::size_t>(name);
    return model.find_chunk(name) != nullptr || (index < uses_.size() && uses_[index].offset != 0);
}

std::string FileCompiler::suggest_chunk(Symbol name) const {
    constexpr std::size_t most_compared = 2000;
    if (errors() > limits::diagnostics) return {};
    std::vector<std::string> known;
    for (std::size_t i = 0; i < std::min(model.chunks.size(), most_compared); ++i)
        known.push_back(lower_case(model.names.text(model.chunks[i].name)));
    return suggest(model.names.text(name), known);
}

void FileCompiler::require_host_function(const Form& where, const std::string& name) {
    if (find_command(name, catalogue) || !host_functions_.insert(name).second) return;
    model.host_functions.push_back(
        {name, in_setting || where.offset == nowhere ? std::nullopt : std::optional(where.offset)});
}

std::optional<std::uint32_t> FileCompiler::find_global(Symbol name) {
    const std::size_t index = index_of(model.globals, name, &Global::name);
    if (index == model.globals.size()) return {};
    used_globals.insert(name);
    return index;
}

std::optional<Form> FileCompiler::list_in(const Form& global) {
    const auto known = constants.find(global.is_name() ? global.atom.symbol() : symbols::nil);
    if (known == constants.end() || !known->second.is_list()) return {};
    // A production sees the value that the whole file leaves.
    return evaluate({.atom = global.atom, .offset = static_cast<std::uint32_t>(source.text.size())});
}

void FileCompiler::note_undeclared(const Form& slot, SlotUse use) {
    Undeclared& undeclared = undeclared_.try_emplace(slot.atom.symbol(), Undeclared{slot}).first->second;
    ++undeclared.uses;
    undeclared.filled |= use == SlotUse::set;
}

void FileCompiler::settle_undeclared_slots() {
    if (undeclared_.empty()) return;
    std::vector<std::string> own;
    for (const Symbol slot : types.own_slots()) own.push_back(word(slot));
    std::vector<std::string> known = own;
    for (const auto& [slot, place] : model.slot_order) known.push_back(word(slot));
    std::size_t count = 0;
    for (const auto& [name, slot] : undeclared_) {
        if (types.is_declared(name)) continue;
        types.declare_slot(name);
        const std::string hint = ++count <= limits::diagnostics ? suggest(word(name), known) : "";
        // ACT-R adds such a slot. That cannot be what was meant if nothing fills it, or if it is a lone near
        // miss.
        const bool broken =
            (!slot.filled && !sets_variable_slots_) ||
            (slot.uses == 1 && count <= limits::diagnostics && !suggest(word(name), own).empty());
        report(broken ? Severity::error : Severity::warning, slot.first,
               fmt::format("no chunk type has the slot '{}'{}", word(name),
                           !hint.empty() ? hint
                           : broken      ? ", and nothing fills it; add it to a chunk-type"
                                         : "; it is added, as in ACT-R"));
    }
}

void FileCompiler::note_tested(const Form& value) {
    if (value.is_name() && is_listed(word(value), " none null "))
        tested_nothings_[value.atom.symbol()].push_back(value);
}

void FileCompiler::report_mistaken_values(Forms file) {
    for (const auto& [name, tests] : tested_nothings_)
        if (!is_given(name) && occurrences(name, file) == tests.size())
            error(tests.front(),
                  fmt::format("nothing puts '{0}' in a slot, and it is only a name; write nil for an empty "
                              "slot, or add (define-chunks {0}) if the name is meant",
                              word(name)));
}

void FileCompiler::settle_undefined_names() {
    for (const Symbol name : signs_)
        if (!is_given(name) && model.find_chunk(name) == nullptr) model.signs.push_back(name);
    std::size_t count = 0;
    for (std::uint32_t index = 0; index < uses_.size(); ++index) {
        const Symbol name{index};
        if ((uses_[index].creating_command != 0 || is_given(name)) && model.names_chunk(name))
            model.implied_chunks.push_back(name);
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
