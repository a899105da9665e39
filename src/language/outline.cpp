#include "language/outline.hpp"

#include <fmt/core.h>
#include <utility>

namespace cogspan {
namespace {

void unwrap(Forms forms, bool in_model, std::vector<Command>& commands, FileCompiler& compiler) {
    constexpr std::string_view wrappers[] = {"progn", "no-output", "suppress-warnings"};
    bool straying = false; // a run of stray atoms is one fault
    for (const Form& form : forms) {
        if (!form.is_list()) {
            if (form.atom.is_string() || form.is_nil() || std::exchange(straying, true)) continue;
            compiler.report(in_model ? Severity::error : Severity::warning, form,
                            fmt::format("{} stands outside any command; is a parenthesis misplaced?",
                                        compiler.word(form)));
            continue;
        }
        straying = false;
        const std::string name = compiler.word(form.head());
        if (contains(wrappers, name)) {
            unwrap(form.arguments(), in_model, commands, compiler);
        } else if (name == "with-model" && form.size > 1 &&
                   compiler.word(form.items()[1]) == compiler.model.name) {
            unwrap(form.arguments().subspan(1), in_model, commands, compiler);
        } else if (name == "define-model") {
            const bool named = form.size > 1 && form.items()[1].is_name();
            if (!named) compiler.error(form, "a model needs a name: (define-model name ...)");
            if (!compiler.model.name.empty())
                compiler.error(form, "a file holds one model; move this one to a file of its own");
            compiler.model.name = named ? compiler.word(form.items()[1]) : "unnamed";
            unwrap(form.arguments().subspan(named ? 1 : 0), true, commands, compiler);
        } else if (name != "clear-all") {
            const Place outside = compiler.model.name.empty() ? Place::before : Place::after;
            commands.push_back({form, name, in_model ? Place::inside : outside});
        } else if (!compiler.model.name.empty()) {
            compiler.error(form, "clear-all would delete the model; move it before define-model");
        }
    }
}

} // namespace

std::vector<Command> outline_file(Forms forms, FileCompiler& compiler) {
    std::vector<Command> commands;
    unwrap(forms, false, commands, compiler);
    if (compiler.model.name.empty()) compiler.error({}, "there is no (define-model name ...) in this file");
    return commands;
}

} // namespace cogspan
