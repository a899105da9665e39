#include "language/parameter_commands.hpp"

#include "language/constants.hpp"
#include "language/expressions.hpp"
#include "language/idle_parameters.hpp"
#include "language/unsupported.hpp"
#include "support/temporarily.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <utility>

namespace cogspan {

namespace {

Form unquoted(const Form& form) {
    return form.head() == symbols::quote && form.size == 2 ? form.items()[1] : form;
}

/// A value as a model would write it, with or without a quote.
Form read_setting(const std::string& text, Compiler& compiler) {
    if (text.find_first_of("\"'(") != 0) return {.atom = read_atom(text, compiler.names())};
    Diagnostics faults;
    const std::vector<Form> forms = read_forms({"", text}, compiler.names(), compiler.arena, faults);
    if (faults.errors() != 0 || forms.size() != 1)
        throw InputError("this is not one value, as a model would write it");
    return unquoted(forms[0]);
}

/// cogspan holds a parameter for the whole model, and ACT-R only from where it stands. These are the cases in
/// which that differs, or which ACT-R calls unsupported.
struct Reading {
    std::string_view parameters;
    std::string_view commands;
    bool only_switch = false; ///< only turning it on or off matters, and not a change of its number
};
constexpr Reading readings[] = {
    {" :dat :iu :do-not-harvest :do-not-query ", " p p* define-p "},
    {" :ul ", " :reward :fixed-utility "},
    {" :mas ", " add-dm add-dm-from ", true},
    {" :bll :eblse ", " set-base-levels set-all-base-levels sdp ", true},
    {" :ol ", " set-base-levels set-all-base-levels sdp "},
    {" :tone-detect-delay :tone-recode-delay ", " new-tone-sound "},
    {" :digit-detect-delay :digit-recode-delay ", " new-digit-sound "},
    {" :digit-detect-delay :syllable-rate :char-per-syllable ", " new-word-sound "},
    {" :viewing-distance :pixels-per-inch ",
     " add-text-to-exp-window add-button-to-exp-window add-line-to-exp-window add-visicon-features "},
};

} // namespace

bool sets_production(const Setting& setting) {
    return !setting.name.starts_with(':') && setting.name.find(':') != std::string::npos;
}

ParameterCommands::ParameterCommands(Compiler& compiler, std::span<const Setting> settings)
    : compiler_(compiler), parameters_(compiler.model.parameters), settings_(settings) {
    for (const Setting& setting : settings) {
        if (setting.name.find(':') != std::string::npos) continue;
        const Symbol name = compiler.names().symbol(setting.name);
        compiler.attempt(setting, [&] { compiler.constants[name] = read_setting(setting.value, compiler); });
        overridden_.insert(name);
    }
}

bool ParameterCommands::define_global(const Form& form, bool after_model) {
    const std::string command = compiler_.word(form.head());
    const bool assigns = command == "setf" || command == "setq";
    bool understood = true;
    for (Forms rest = form.arguments(); !rest.empty();
         rest = assigns && rest.size() > 2 ? rest.subspan(2) : Forms()) {
        if (!rest[0].is_name()) return false;
        const Symbol name = rest[0].atom.symbol();
        if (!declared_.insert(name).second && command == "defvar") continue;
        std::optional<Form> value;
        // What it is computed from is used by the model only if it is itself.
        std::swap(compiler_.used_globals, sources_[name]);
        try {
            value = rest.size() > 1 ? constant_value(rest[1], compiler_) : Form{.offset = form.offset};
        } catch (const NotConstant&) {
            understood = false;
        }
        std::swap(compiler_.used_globals, sources_[name]);
        if (overridden_.contains(name)) {
            if (value) check_override(rest[0], *value);
            continue;
        }
        if (after_model) late_globals_.push_back(rest[0]);
        compiler_.assignments[name].push_back({rest[0].offset, value});
        if (value)
            compiler_.constants[name] = *value;
        else
            compiler_.constants.erase(name);
    }
    return understood;
}

/// A setting of another kind than the file's value is a slip, which would otherwise just fail to match.
void ParameterCommands::check_override(const Form& name, const Form& in_file) {
    Form& set = compiler_.constants[name.atom.symbol()];
    if (in_file.atom.is_string() && !set.atom.is_string() && !set.is_nil()) {
        // A shell strips the quotes.
        for (const Setting& setting : settings_)
            if (lower_case(setting.name) == compiler_.word(name))
                set = {.atom = compiler_.names().string(setting.value)};
    } else if ((in_file.atom.is_number() && !set.atom.is_number()) || (in_file.is_list() && set.atom)) {
        compiler_.error(name, fmt::format("{} is a {}, so it cannot be set to {}", compiler_.word(name),
                                          in_file.is_list() ? "list" : "number", compiler_.word(set)));
    }
}

std::string ParameterCommands::value_text(const Form& value) const {
    if (value.size == 2 && (value.head() == symbols::quote || value.head() == symbols::function))
        return value_text(value.items()[1]);
    return value.is_list() ? lower_case(print_form(value, compiler_.model.names))
                           : lower_case(compiler_.model.names.display(value.atom));
}

void ParameterCommands::set_parameters(const Form& form, Forms arguments) {
    if (std::ranges::all_of(arguments, [&](const Form& item) { return compiler_.is_keyword(item); }))
        return compiler_.warning(form, "with no values, sgp only prints in ACT-R, and is ignored");
    std::vector<std::string> ignored;
    const Form* first_ignored = nullptr;
    for (std::size_t i = 0; i < arguments.size(); i += 2) {
        const std::string name = compiler_.word(arguments[i]);
        if (!compiler_.is_keyword(arguments[i]) || i + 1 == arguments.size()) {
            compiler_.error(arguments[i],
                            fmt::format("expected a parameter and its value, such as :esc t, but found {}{}",
                                        name, i + 1 == arguments.size() ? " alone" : ""));
            break;
        }
        if (parameters_.find(name) != nullptr || !is_display_only(name)) {
            set_parameter(arguments[i], arguments[i + 1]);
            continue;
        }
        if (ignored.empty()) first_ignored = &arguments[i];
        ignored.push_back(name);
    }
    if (first_ignored != nullptr)
        compiler_.warning(*first_ignored,
                          fmt::format("ignored, with no effect on results: {}", fmt::join(ignored, " ")));
}

void ParameterCommands::set_parameter(const Form& name_form, const Form& value) {
    const std::string name = compiler_.word(name_form);
    const Parameters::Entry* entry = parameters_.find(name);
    if (entry == nullptr) {
        if (const auto feature = lacking_feature(name)) {
            if (!value.is_nil())
                compiler_.error(
                    name_form,
                    fmt::format("{} needs {}, which cogspan lacks; remove it if the model can do without",
                                name, *feature));
            return;
        }
        std::vector<std::string> known;
        for (const Parameters::Entry& other : parameters_.entries()) known.push_back(other.declaration.name);
        const std::string hint = suggest(name, known);
        return compiler_.error(
            name_form,
            fmt::format("there is no parameter {}{}", name,
                        hint.empty()
                            ? "; `cogspan params` lists them. Remove it if the model can do without it"
                            : hint));
    }

    std::string text =
        name.starts_with(":do-not-") ? listed_buffers(name, unquoted(value)) : value_text(value);
    if ((entry->declaration.accepts & accepts::hook) != 0 && text == "identity") text = "nil";
    const std::string before = entry->value;
    if ((entry->declaration.accepts & accepts::hook) != 0 && before != "nil" && text != "nil" &&
        text != before)
        compiler_.error(name_form,
                        fmt::format("{} takes one function here, and already has '{}'; call both from one",
                                    name, before));
    compiler_.attempt(value, [&] { parameters_.set(name, text); });
    given_[name] = name_form;
    values_[name] = unquoted(value);
    check_order(name_form, before);
}

/// As in ACT-R, a buffer is added to the list, (:remove buffer) takes it off, and nil takes all off.
std::string ParameterCommands::listed_buffers(const std::string& name, const Form& value) {
    std::vector<std::string> listed = parameters_.words(name);
    std::set<std::string>& unlisted = unlisted_[name];
    if (value.is_nil()) {
        listed.clear();
        for (const BufferInfo& buffer : compiler_.model.buffers) unlisted.insert(buffer.name());
    } else if (value.size == 2 && compiler_.word(value.head()) == ":remove") {
        std::string buffer = value_text(value.items()[1]);
        if (!compiler_.model.find_buffer(buffer)) return buffer; // which is then refused
        std::erase(listed, buffer);
        unlisted.insert(buffer);
    } else {
        listed.insert(listed.begin(), value_text(value));
    }
    return listed.empty() ? "nil" : fmt::to_string(fmt::join(listed, " "));
}

void ParameterCommands::exempt_buffers() {
    const auto applies = [&](const std::string& name, const std::string& buffer, bool usually) {
        return !contains(parameters_.words(name), buffer) && (usually || unlisted_[name].contains(buffer));
    };
    for (BufferInfo& buffer : compiler_.model.buffers) {
        buffer.harvested = applies(":do-not-harvest", buffer.name(), buffer.declaration->harvested);
        buffer.implicitly_queried =
            parameters_.number(":act-r-version") != 6 &&
            applies(":do-not-query", buffer.name(), buffer.declaration->implicitly_queried);
    }
}

void ParameterCommands::require_extra(const Form& form) {
    const std::string name = form.size == 2 ? value_text(form.items()[1]) : "";
    std::vector<std::string> known;
    for (const ModuleDeclaration* module : compiler_.model.catalogue) {
        if (!module->when_required) continue;
        known.push_back(module->name);
        if (module->name != name) continue;
        for (const Setting& setting : *module->when_required)
            if (!given_.contains(setting.name)) parameters_.set(setting.name, setting.value);
        return;
    }
    compiler_.error(
        form, fmt::format("cogspan lacks the extra \"{}\"; it has {}. Put #-cogspan before this form if "
                          "the model can do without it",
                          name, fmt::join(known, ", ")));
}

void ParameterCommands::apply_implications() {
    for (const Parameters::Entry& entry : parameters_.entries()) {
        const ParameterDeclaration& declaration = entry.declaration;
        if (declaration.implies.empty() || entry.value == "nil" || parameters_.unmet_need(declaration.name))
            continue;
        for (const auto& [name, value] : declaration.implies) {
            if (given_.contains(name) && parameters_.text(name) != value)
                report(Severity::warning, name,
                       fmt::format("{} has no effect while {} is on", name, declaration.name));
            given_.erase(name);
            parameters_.set(name, value);
        }
    }
}

void ParameterCommands::note_command(const Command& command) {
    const std::string name =
        command.name.ends_with("-fct") ? command.name.substr(0, command.name.size() - 4) : command.name;
    if (std::ranges::any_of(readings,
                            [&](const Reading& reading) { return is_listed(name, reading.commands); }))
        precedents_.insert(name);
    if (name != "spp") return;
    const std::string text = lower_case(print_form(command.form, compiler_.model.names));
    for (const char* parameter : {":reward", ":fixed-utility"})
        if (text.find(parameter) != std::string::npos) precedents_.insert(parameter);
}

void ParameterCommands::check_order(const Form& name_form, const std::string& before) {
    const std::string name = compiler_.word(name_form);
    const std::string& now = parameters_.text(name);
    if (now == before || (parse_number(now) && parse_number(now) == parse_number(before))) return;
    for (const Reading& reading : readings) {
        if (!is_listed(name, reading.parameters) || (reading.only_switch && now != "nil" && before != "nil"))
            continue;
        for (const std::string& command : precedents_)
            if (is_listed(command, reading.commands)) late_parameters_.try_emplace(name, name_form, command);
    }
}

void ParameterCommands::report(Severity severity, const std::string& parameter, std::string message) {
    if (const auto place = given_.find(parameter); place != given_.end() && place->second)
        compiler_.report(severity, *place->second, std::move(message));
    else
        compiler_.report(severity, parameter, std::move(message));
}

void ParameterCommands::settle() {
    for (const Setting& setting : settings_) {
        if (!setting.name.starts_with(':')) continue;
        const std::string name = lower_case(setting.name);
        compiler_.attempt(setting, [&] {
            if (const auto feature = lacking_feature(name); feature && parameters_.find(name) == nullptr)
                throw InputError(fmt::format("cogspan lacks {}", *feature));
            parameters_.set(name, setting.value);
            given_[name] = std::nullopt;
            late_parameters_.erase(name);
            unlisted_.erase(name);
        });
    }
    apply_implications();
    for (const auto& [name, late] : late_parameters_)
        if (!parameters_.unmet_need(name))
            compiler_.error(
                late.first,
                fmt::format("{0} changes after a '{1}' that depends on it, so it is unclear which "
                            "value holds there; set {0} once, above the first '{1}'",
                            name, late.second));
    if (parameters_.number(":act-r-version") == 6)
        for (const auto& [name, value] : {std::pair(":ga", "1"), std::pair(":imaginal-activation", "0")})
            if (!given_.contains(name) && parameters_.find(name) != nullptr) parameters_.set(name, value);
    exempt_buffers();
    check_combinations();

    for (const auto& [name, place] : given_)
        if ((parameters_.find(name)->declaration.accepts & accepts::hook) != 0 && parameters_.on(name))
            compiler_.host_function(parameters_.text(name),
                                    place ? std::optional(place->offset) : std::nullopt);
    for (const auto& [name, value] : compiler_.constants)
        if (!value.is_list())
            compiler_.model.globals.push_back({name, value.atom, overridden_.contains(name)});
}

void ParameterCommands::check_combinations() {
    if (parameters_.optional_number(":bll").value_or(0) > 0.9999 && parameters_.on(":ol"))
        report(Severity::error, ":bll",
               "optimised learning divides by 1 - :bll, so :bll must be under 1 unless :ol is nil");
    const std::vector<std::string> seed = parameters_.words(":seed");
    const auto is_count = [](const std::string& word) {
        return word.size() < 19 && word.find_first_not_of("0123456789") == std::string::npos;
    };
    if (seed.size() > 2 || !std::ranges::all_of(seed, is_count))
        report(Severity::error, ":seed",
               ":seed must be two whole numbers of up to 18 digits, such as (200 4)");
    else if (seed.size() == 2 && std::stoull(seed[1]) > limits::skipped_draws && parameters_.draws_as_act_r())
        report(
            Severity::error, ":seed",
            fmt::format("under :rng mt19937, the second number of :seed is a count of draws to skip, and is "
                        "over the limit of {}",
                        limits::skipped_draws));
}

void ParameterCommands::compile_formula(const ParameterDeclaration& parameter) {
    const auto compile = [&](const Form& form) {
        Production holder;
        Scope scope(holder);
        Expression expression = ExpressionCompiler(scope, compiler_).formula(form, parameter);
        compiler_.model.formulas.push_back(
            {parameter.name, std::move(expression), holder.variables.size(), compiler_.in_setting});
    };
    if (given_.at(parameter.name)) return compile(values_.at(parameter.name));
    const Setting& setting = *std::find_if(settings_.rbegin(), settings_.rend(), [&](const Setting& one) {
        return lower_case(one.name) == parameter.name;
    });
    compiler_.attempt(setting, [&] {
        const Temporarily in_setting(compiler_.in_setting, true);
        compile(read_setting(setting.value, compiler_));
    });
}

void ParameterCommands::finish() {
    for (const Parameters::Entry& entry : parameters_.entries())
        if (!entry.declaration.variables.empty() && !parse_number(entry.value))
            compile_formula(entry.declaration);
    for (const auto& [name, place] : given_)
        if (const auto why = why_idle(name, compiler_.model))
            report(Severity::warning, name, fmt::format("{} has no effect {}", name, *why));
    trace_used_globals();
    check_globals();
}

void ParameterCommands::trace_used_globals() {
    std::set<Symbol>& used = compiler_.used_globals;
    for (std::vector<Symbol> waiting(used.begin(), used.end()); !waiting.empty();) {
        const Symbol name = waiting.back();
        waiting.pop_back();
        if (overridden_.contains(name)) continue;
        for (const Symbol source : sources_[name])
            if (used.insert(source).second) waiting.push_back(source);
    }
}

void ParameterCommands::check_globals() {
    for (const Form& name : late_globals_) {
        if (!compiler_.used_globals.contains(name.atom.symbol())) continue;
        const auto& given = compiler_.assignments[name.atom.symbol()];
        const auto text = [&](const Compiler::Assignment& one) {
            return one.value ? print_form(*one.value, compiler_.model.names) : "";
        };
        const auto differs = [&](const Compiler::Assignment& one) {
            return one.read && one.offset < name.offset && text(one) != text(given.back());
        };
        if (std::ranges::any_of(given, differs))
            compiler_.error(
                name, fmt::format("ACT-R builds the model with the earlier value of {0}, and with this one "
                                  "after a reset; keep one, above define-model, or give --set '{0}=VALUE'",
                                  compiler_.word(name)));
    }
    for (const Symbol name : overridden_) {
        if (compiler_.used_globals.contains(name)) continue;
        const std::string word = compiler_.word(name);
        if (declared_.contains(name)) {
            compiler_.report(Severity::warning, word,
                             fmt::format("setting {} has no effect, since the model never uses it", word));
            continue;
        }
        std::vector<std::string> known;
        for (const Symbol other : declared_) known.push_back(compiler_.word(other));
        for (const Parameters::Entry& entry : parameters_.entries()) known.push_back(entry.declaration.name);
        compiler_.report(
            Severity::error, word,
            fmt::format("'{}' cannot be set: it is not a :parameter, one of the model's globals or a "
                        "production:parameter{}",
                        word, suggest(word, known)));
    }
}

} // namespace cogspan
