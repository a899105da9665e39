#pragma once

#include "kernel/declaration.hpp"
#include "lab/jobs/options.hpp"

namespace cogspan::cli {

struct Subcommand {
    std::string name;
    std::string help;
    Options options;
    std::function<void(const Catalogue&)> run;
};

/// One whose options fill in the `Arguments` that `run` then gets.
template <class Arguments>
Subcommand subcommand(std::string name, std::string help, void (*declare)(Options&, Arguments&),
                      void (*run)(const Arguments&, const Catalogue&)) {
    const auto arguments = std::make_shared<Arguments>();
    Subcommand command{std::move(name), std::move(help), {}, [=](const Catalogue& catalogue) {
                           run(*arguments, catalogue);
                       }};
    declare(command.options, *arguments);
    return command;
}

/// Those that are not the lab's jobs.
Subcommand run_command();
Subcommand check_command();
Subcommand explain_command();
Subcommand inspect_command();
Subcommand params_command();
Subcommand commands_command();
Subcommand new_command();

/// Hands the arguments to the options of the command that they name, and returns that; or null, once it has
/// printed the help or the version. Throws UsageError.
const Subcommand* parse_arguments(int argc, char** argv, const std::string& program,
                                  std::span<const Subcommand> commands);

} // namespace cogspan::cli
