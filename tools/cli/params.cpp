#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace cogspan::cli {
namespace {

struct ParamsOptions {
    std::string name;
    bool markdown = false;
};

void declare_params(Options& command, ParamsOptions& options) {
    command.add("NAME", options.name, "TEXT", "A parameter, such as :ans, or a module");
    command.add_flag("--markdown", options.markdown, "Write the manual's reference page");
}

std::string default_text(const Parameters::Entry& entry) {
    return entry.declaration.unit.empty() || entry.value == "nil"
               ? entry.value
               : entry.value + " " + entry.declaration.unit;
}

std::string needs_text(const ParameterDeclaration& declaration) {
    return fmt::to_string(fmt::join(declaration.needs, " or "));
}

void print_parameter(const Parameters::Entry& entry) {
    const ParameterDeclaration& declaration = entry.declaration;
    print(fmt::format("{}\n  {}\n  module:  {}\n  values:  {}\n  default: {}\n", declaration.name,
                      declaration.help, entry.module, declaration.expectation(), default_text(entry)));
    if (!declaration.needs.empty()) print(fmt::format("  needs:   {}\n", needs_text(declaration)));
}

void print_module(const Parameters& parameters, const std::string& module) {
    print(module + "\n");
    for (const Parameters::Entry& entry : parameters.entries())
        if (entry.module == module)
            print(fmt::format("  {:<30} {:<9} {}\n", entry.declaration.name, default_text(entry),
                              entry.declaration.help));
}

void print_markdown(const Parameters& parameters, const std::vector<std::string>& modules) {
    print("# Parameters\n\nSet these with `sgp` in a model, under `parameters` in an experiment file, or "
          "with `--set NAME=VALUE`.\n"
          "`cogspan params --markdown` writes this page from the modules' own declarations.\n");
    const auto escaped = [](std::string_view text) {
        std::string result;
        for (const char c : text) result += c == '|' || c == '*' ? std::string{'\\', c} : std::string{c};
        return result;
    };
    for (const std::string& module : modules) {
        print(fmt::format("\n## {}\n\n| parameter | default | values | meaning |\n|---|---|---|---|\n",
                          module));
        for (const Parameters::Entry& entry : parameters.entries()) {
            const ParameterDeclaration& declaration = entry.declaration;
            if (entry.module == module)
                print(fmt::format("| `{}` | {} | {} | {}{} |\n", declaration.name, default_text(entry),
                                  declaration.expectation(), escaped(declaration.help),
                                  declaration.needs.size() == 1
                                      ? fmt::format(". Needs `{}`", needs_text(declaration))
                                      : ""));
        }
    }
}

void show_parameters(const ParamsOptions& options, const Catalogue& catalogue) {
    const Parameters parameters = default_parameters(catalogue);
    std::vector<std::string> modules = {"general"};
    for (const ModuleDeclaration* module : catalogue)
        if (contains(parameters.entries(), module->name, &Parameters::Entry::module))
            modules.push_back(module->name);

    const std::string name = lower_case(options.name);
    if (contains(modules, name)) {
        modules = {name};
    } else if (!name.empty()) {
        const std::string parameter = name.starts_with(':') ? name : ":" + name;
        if (const Parameters::Entry* entry = parameters.find(parameter)) return print_parameter(*entry);
        for (const Parameters::Entry& entry : parameters.entries()) modules.push_back(entry.declaration.name);
        throw InputError(
            fmt::format("there is no parameter or module '{}'{}", options.name, suggest(parameter, modules)));
    }
    if (options.markdown) return print_markdown(parameters, modules);
    for (const std::string& module : modules) print_module(parameters, module);
}

} // namespace

Subcommand params_command() {
    return subcommand("params", "List the parameters, or describe one", declare_params, show_parameters);
}

} // namespace cogspan::cli
