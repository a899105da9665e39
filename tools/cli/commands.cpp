#include "cli/commands.hpp"

#include "cli/console.hpp"
#include "commands/session.hpp"

#include <fmt/core.h>

namespace cogspan::cli {
namespace {

struct CommandsOptions {
    std::string name;
    bool markdown = false;
};

void declare_commands(Options& command, CommandsOptions& options) {
    command.add("NAME", options.name, "TEXT", "Part of a command's name");
    command.add_flag("--markdown", options.markdown, "Write the manual's table");
}

void list_commands(const CommandsOptions& options, const Catalogue& catalogue) {
    std::string text;
    const auto add = [&](std::span<const CommandDeclaration> commands, bool drivers_only) {
        for (const CommandDeclaration& command : commands) {
            if (command.name.find(options.name) == std::string::npos) continue;
            const char* callers = drivers_only               ? "drivers"
                                  : command.is(trait::reads) ? "anyone, and formulas"
                                                             : "anyone";
            const char* twin = command.is(trait::macro) ? ", and -fct" : "";
            text += options.markdown
                        ? fmt::format("| `{}`{} | {} | {} |\n", command.usage(), twin, callers, command.help)
                        : fmt::format("{}{}\n  {}. For {}.\n", command.usage(), twin, command.help, callers);
        }
    };
    add(driver_commands(), true);
    for (const ModuleDeclaration* module : catalogue) add(module->commands, false);
    if (text.empty()) throw InputError(fmt::format("no command's name has '{}' in it", options.name));
    print(options.markdown ? "| command | who may call it | what it does |\n|---|---|---|\n" + text : text);
}

} // namespace

Subcommand commands_command() {
    return subcommand("commands", "List ACT-R's commands that cogspan has", declare_commands, list_commands);
}

} // namespace cogspan::cli
