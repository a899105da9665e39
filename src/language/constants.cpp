#include "language/constants.hpp"

#include "language/builtins.hpp"
#include "support/limits.hpp"
#include "support/ranges.hpp"

#include <fmt/core.h>
#include <numbers>

namespace cogspan {
namespace {

/// Globals may be built from one another, so a short file could otherwise describe a vast list.
void charge(const Form& form, std::size_t depth, FileCompiler& compiler) {
    if (++compiler.copied_forms > limits::forms || depth > limits::nesting)
        throw InputError(
            locate(compiler.model.source, form.offset,
                   fmt::format("the lists made from globals are over the limit of {} items or {} levels",
                               limits::forms, limits::nesting)));
    for (const Form& item : form.items()) charge(item, depth + 1, compiler);
}

/// The value that a global has where `name` stands in the file, or its first if it has none yet.
std::optional<Form> value_at(const Form& name, FileCompiler& compiler) {
    if (const auto given = compiler.assignments.find(name.atom.symbol());
        given != compiler.assignments.end()) {
        auto next =
            std::ranges::upper_bound(given->second, name.offset, {}, &FileCompiler::Assignment::offset);
        FileCompiler::Assignment& last = next == given->second.begin() ? *next : *--next;
        last.read = true;
        return last.value;
    }
    const auto set = compiler.constants.find(name.atom.symbol());
    return set != compiler.constants.end() ? std::optional(set->second) : std::nullopt;
}

Form global_value(const Form& name, FileCompiler& compiler) {
    std::optional<Form> value = value_at(name, compiler);
    if (!value) {
        const std::string word = compiler.word(name);
        if (word == "pi") return {.atom = Value::real(std::numbers::pi_v<float>), .offset = name.offset};
        std::vector<std::string> others;
        for (const auto& [other, value] : compiler.constants) others.push_back(compiler.word(other));
        const std::string hint = suggest(word, others);
        throw NotConstant{name,
                          fmt::format("{} has no value here{}", word,
                                      hint.empty() ? "; define it with defparameter, or quote it" : hint),
                          hint.empty() && word.starts_with('*') && word.ends_with('*')};
    }
    compiler.used_globals.insert(name.atom.symbol());
    charge(*value, 0, compiler);
    value->offset = name.offset;
    return *value;
}

Form fill_template(const Form& form, FileCompiler& compiler) {
    if (!form.is_list()) return form;
    if (form.head() == symbols::unquote && form.size == 2) return constant_value(form.items()[1], compiler);
    std::vector<Form> items;
    for (const Form& item : form.items()) {
        if (item.size == 2 && compiler.word(item.head()) == "splice") {
            const Form spliced = constant_value(item.items()[1], compiler);
            append(items, spliced.items());
        } else {
            items.push_back(fill_template(item, compiler));
        }
    }
    return compiler.arena.list(items, form.offset);
}

Form call_pure(const Form& form, const std::string& name, FileCompiler& compiler) {
    const PureFunction* function = find_pure_function(name);
    if (function == nullptr)
        throw NotConstant{
            form, fmt::format("'{}' cannot be called while a model loads; write its result out", name)};
    Forms given = form.arguments();
    if (name == "format" && !given.empty() && given[0].is_nil()) given = given.subspan(1);
    std::vector<Value> arguments;
    for (const Form& argument : given) {
        const Form value = constant_value(argument, compiler);
        if (value.is_list()) throw NotConstant{argument, fmt::format("'{}' cannot take a list here", name)};
        arguments.push_back(value.atom);
    }
    if (arguments.size() < function->least_arguments || arguments.size() > function->most_arguments)
        throw NotConstant{form, fmt::format("'{}' cannot take {} arguments", name, arguments.size())};
    try {
        return {.atom = function->call(compiler.names(), arguments), .offset = form.offset};
    } catch (const InputError& error) {
        throw NotConstant{form, fmt::format("in {}: {}", name, error.diagnostics().front().message)};
    }
}

} // namespace

Form constant_value(const Form& form, FileCompiler& compiler) {
    if (!form.is_list())
        return form.is_name() && !compiler.is_keyword(form) ? global_value(form, compiler) : form;
    const Forms arguments = form.arguments();
    if ((form.head() == symbols::quote || form.head() == symbols::function) && arguments.size() == 1)
        return arguments[0];
    if (form.head() == symbols::backquote && arguments.size() == 1)
        return fill_template(arguments[0], compiler);

    const std::string name = compiler.word(form.items()[0]);
    if (name == "if" && (arguments.size() == 2 || arguments.size() == 3)) {
        const std::size_t chosen = constant_value(arguments[0], compiler).is_nil() ? 2 : 1;
        return chosen < arguments.size() ? constant_value(arguments[chosen], compiler)
                                         : Form{.offset = form.offset};
    }
    if ((name == "car" || name == "first") && arguments.size() == 1) {
        const Form list = constant_value(arguments[0], compiler);
        if (!list.atom) return list.is_list() ? list.items()[0] : list;
    }
    if (compiler.define_chunks && (name == "define-chunks" || name == "add-dm"))
        return compiler.arena.list(compiler.define_chunks(arguments, name == "add-dm"), form.offset);
    if (compiler.define_chunks && (name == "define-chunks-fct" || name == "add-dm-fct") &&
        arguments.size() == 1)
        return compiler.arena.list(
            compiler.define_chunks(constant_value(arguments[0], compiler).items(), name == "add-dm-fct"),
            form.offset);
    if (name != "list") return call_pure(form, name, compiler);
    std::vector<Form> items;
    for (const Form& argument : arguments) items.push_back(constant_value(argument, compiler));
    return compiler.arena.list(items, form.offset);
}

} // namespace cogspan
