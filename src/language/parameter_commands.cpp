#include "language/parameter_commands.hpp"

#include "kernel/simulation.hpp"
#include "language/constants.hpp"
#include "language/idle_parameters.hpp"
#include "language/parameter_values.hpp"
#include "language/unsupported.hpp"
#include "support/temporarily.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <utility>

namespace cogspan {

namespace {

/// A value as a model would write it, with or without a quote.
Form read_setting(const std::string& text, FileCompiler& compiler) {
    if (text.find_first_of("\"'(") != 0) return {.atom = read_atom(text, compiler.names())};
    Diagnostics faults;
    const std::vector<Form> forms = read_forms({"", text}, compiler.names(), compiler.arena, faults);
    if (faults.errors() != 0 || forms.size() != 1)
        throw InputError("this is not one value, as a model would write it");
    return unquoted(forms[0]);
}

/// A parameter holds from where its sgp stands. These are the commands for which that matters.
struct Reading {
    std::string_view parameters;
    std::string_view commands;
    bool only_switch = false; ///< only turning it on or off matters, and not a change of its number
    bool at_reset = false;    ///< the commands are carried out at each reset
};
constexpr Reading readings[] = {
    {" :do-not-harvest :do-not-query ", " p p* define-p "},
    {" :ul ", " :reward "},
    {" :mas ", " add-dm add-dm-from ", true},
    {" :bll :eblse ", " set-base-levels set-all-base-levels sdp ", true},
    {" :ol ", " set-base-levels set-all-base-levels sdp "},
    {" :tone-detect-delay :tone-recode-delay ", " new-tone-sound ", false, true},
    {" :digit-detect-delay :digit-recode-delay ", " new-digit-sound ", false, true},
    {" :digit-detect-delay :syllable-rate :char-per-syllable ", " new-word-sound ", false, true},
    {" :viewing-distance :pixels-per-inch ",
     " add-text-to-exp-window add-button-to-exp-window add-line-to-exp-window add-visicon-features ", false,
     true},
};

} // namespace

bool sets_production(const Setting& setting) {
    return !setting.name.starts_with(':') && setting.name.find(':') != std::string::npos;
}

ParameterCommands::ParameterCommands(FileCompiler& compiler, std::span<const Setting> settings)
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
            set_parameter(form, arguments[i], arguments[i + 1]);
            continue;
        }
        if (ignored.empty()) first_ignored = &arguments[i];
        ignored.push_back(name);
    }
    if (first_ignored != nullptr)
        compiler_.warning(*first_ignored,
                          fmt::format("ignored, with no effect on results: {}", fmt::join(ignored, " ")));
}

void ParameterCommands::set_parameter(const Form& command, const Form& name_form, const Form& value) {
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
        return compiler_.error(name_form, unknown_parameter(name, parameters_));
    }
    const std::string before = entry->value;
    compiler_.attempt(value,
                      [&] { parameters_.set(name, parameter_text(*entry, value, compiler_.names())); });
    given_[name] = name_form;
    values_[name] = unquoted(value);
    check_order(command, name_form, before);
}

void ParameterCommands::require_extra(const Form& form) {
    const std::string name =
        form.size == 2 ? lower_case(compiler_.names().display(unquoted(form.items()[1]).atom)) : "";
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
            forget_changes(name);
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
    if (text.find(":reward") != std::string::npos) precedents_.insert(":reward");
}

void ParameterCommands::check_order(const Form& command, const Form& name_form, const std::string& before) {
    const std::string name = compiler_.word(name_form);
    const std::string& now = parameters_.text(name);
    if (now == before || (parse_number(now) && parse_number(now) == parse_number(before))) return;
    LateChange change{command.offset, name_form, {name, now}, before};
    for (const Reading& reading : readings) {
        if (!is_listed(name, reading.parameters) || (reading.only_switch && now != "nil" && before != "nil"))
            continue;
        for (const std::string& precedent : precedents_) {
            if (!is_listed(precedent, reading.commands)) continue;
            change.precedent = precedent;
            change.at_reset = reading.at_reset;
        }
    }
    const auto is_same = [&](const LateChange& earlier) { return earlier.setting.name == name; };
    if (!change.precedent.empty() || std::ranges::any_of(late_changes_, is_same))
        late_changes_.push_back(change);
}

void ParameterCommands::forget_changes(const std::string& name) {
    std::erase_if(late_changes_, [&](const LateChange& change) { return change.setting.name == name; });
}

void ParameterCommands::set_for_now(const Setting& setting, bool at_reset) {
    parameters_.set(setting.name, setting.value);
    compiler_.model.configure_buffers();
    if (!at_reset) return;
    compiler_.model.setup.emplace_back([setting](Simulation& simulation) {
        simulation.revise_settings().parameters.set(setting.name, setting.value);
        simulation.reconfigure();
    });
}

void ParameterCommands::rewind() {
    for (auto change = late_changes_.rbegin(); change != late_changes_.rend(); ++change)
        set_for_now({change->setting.name, change->before}, change->at_reset);
}

void ParameterCommands::replay(const Form& command) {
    for (const LateChange& change : late_changes_) {
        if (change.command != command.offset) continue;
        set_for_now(change.setting, change.at_reset);
        Model& model = compiler_.model;
        if (change.setting.name == ":mas" && change.before == "nil")
            model.chunks_before_fan = std::ranges::count_if(model.chunks, &ChunkDefinition::in_memory);
        if (!change.precedent.empty() && !parameters_.unmet_need(change.setting.name))
            compiler_.warning(change.where,
                              fmt::format("as in ACT-R, this value of {} does not hold for the '{}' above it",
                                          change.setting.name, change.precedent));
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
            if (const ParameterDeclaration& declared = parameters_.find(name)->declaration;
                (declared.accepts & accepts::additions) != 0 && declared.initial != "nil")
                parameters_.set(name, (parameters_.on(name) ? setting.value + ' ' : "") + declared.initial);
            given_[name] = std::nullopt;
            forget_changes(name);
        });
    }
    apply_implications();
    if (parameters_.number(":act-r-version") == 6)
        for (const auto& [name, value] : {std::pair(":ga", "1"), std::pair(":imaginal-activation", "0")})
            if (!given_.contains(name) && parameters_.find(name) != nullptr) parameters_.set(name, value);
    compiler_.model.configure_buffers();
    if (const auto conflict = parameter_conflict(parameters_))
        report(Severity::error, conflict->name, conflict->value);

    Names& names = compiler_.names();
    for (const auto& [name, place] : given_) {
        if ((parameters_.find(name)->declaration.accepts & accepts::hook) == 0 || !parameters_.on(name))
            continue;
        for (const Value callee : names.items(names.restore('(' + parameters_.text(name) + ')')))
            compiler_.require_host_function(place.value_or(Form{.offset = nowhere}),
                                            lower_case(names.display(callee)));
    }
    for (const auto& [name, value] : compiler_.constants)
        if (!value.is_list())
            compiler_.model.globals.push_back({name, value.atom, overridden_.contains(name)});
}

void ParameterCommands::compile_formula(const ParameterDeclaration& parameter) {
    const auto compile = [&](const Form& form) {
        compiler_.model.formulas.push_back(cogspan::compile_formula(parameter, form, compiler_));
        compiler_.model.formulas.back().from_setting = compiler_.in_setting;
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
        const auto text = [&](const FileCompiler::Assignment& one) {
            return one.value ? print_form(*one.value, compiler_.model.names) : "";
        };
        const auto differs = [&](const FileCompiler::Assignment& one) {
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
