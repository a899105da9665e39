#include "cli/commands.hpp"
#include "support/ranges.hpp"
#include "support/version.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

namespace cogspan::cli {
namespace {

void add_option(CLI::App& app, const Option& option) {
    const auto take = [&option](const std::vector<std::string>& texts) {
        try {
            for (const std::string& text : texts) option.take(text);
        } catch (const UsageError&) {
            throw;
        } catch (const InputError& error) {
            throw UsageError(option.name + ": " + error.diagnostics().front().message);
        }
    };
    const bool is_argument = !option.name.starts_with('-');
    CLI::Option* added = nullptr;
    if (option.form.empty())
        added = app.add_flag_callback(
            option.name, [take] { take({""}); }, option.help);
    else if (option.repeatable)
        added = app.add_option_function<std::vector<std::string>>(
                       option.name, take, option.help + (is_argument ? "" : "; repeatable"))
                    ->allow_extra_args(is_argument);
    else
        added = app.add_option_function<std::string>(
            option.name, [take](const std::string& text) { take({text}); }, option.help);
    added->type_name(option.form)->required(option.required)->group(option.group);
    if (!option.together) return;
    app.parse_complete_callback([&app, &option, added] {
        std::vector<CLI::Option*> order = app.parse_order();
        order.erase(std::unique(order.begin(), order.end()), order.end());
        if (std::ranges::count(order, added) > 1)
            throw UsageError(fmt::format(
                "give the {} together; an option such as --human takes one file or folder each time",
                option.name));
    });
}

} // namespace

const Subcommand* parse_arguments(int argc, char** argv, const std::string& program,
                                  std::span<const Subcommand> commands) {
    CLI::App app("A cognitive architecture in the ACT-R family", program);
    app.set_version_flag("--version", fmt::format("cogspan {}", version()));
    app.require_subcommand(1);
    std::vector<std::string> names;
    for (const Subcommand& command : commands) {
        CLI::App* added = app.add_subcommand(names.emplace_back(command.name), command.help);
        for (const Option& option : command.options.list) add_option(*added, option);
    }
    if (const std::string first = argc > 1 ? argv[1] : "";
        !first.empty() && !first.starts_with('-') && !contains(names, first))
        throw UsageError(fmt::format("there is no command '{}'{}", first, suggest(first, names)));
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return nullptr;
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    return &*std::ranges::find(commands, app.get_subcommands().at(0)->get_name(), &Subcommand::name);
}

} // namespace cogspan::cli
