#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/knowledge_option.hpp"
#include "kernel/files.hpp"
#include "kernel/model.hpp"
#include "language/sources.hpp"
#include "support/ranges.hpp"

#include <fmt/core.h>

namespace cogspan::cli {
namespace {

struct CheckOptions {
    std::vector<std::string> models;
    std::vector<Setting> settings;
    KnowledgeOption knowledge;
};

void declare_check(Options& command, CheckOptions& options) {
    command.add("MODEL", options.models, "FILE", "Rule files").required = true;
    command.add_settings(options.settings);
    options.knowledge.declare(command);
}

void list_needs(const Model& model, std::span<const HostFunction> needs, std::string_view heading) {
    if (!needs.empty()) print(fmt::format("  {}:\n", heading));
    for (std::size_t i = 0; i < needs.size(); ++i) {
        const bool located = needs[i].offset && i < limits::diagnostics;
        print(fmt::format("    {}{}\n", needs[i].name,
                          located ? fmt::format(" (line {})", locate(model.source, *needs[i].offset, "").line)
                                  : ""));
    }
}

void describe_model(const Model& model) {
    const auto counted = [](std::size_t count, std::string_view noun) {
        return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
    };
    print(fmt::format("{}: ok, {}, {} in memory\n", model.source.name,
                      counted(model.productions.size(), "production"),
                      counted(std::ranges::count_if(model.chunks, &ChunkDefinition::in_memory), "chunk")));
    list_needs(model, model.missing_globals, "it runs only with --set for");
    list_needs(model, model.host_functions, "it runs only from a host program that binds");
}

/// Several files are one model if just one of them has a define-model, and otherwise each stands alone.
std::vector<std::vector<std::string>> group_by_model(const std::vector<std::string>& paths) {
    try {
        if (paths.size() > 1 && std::ranges::count_if(collect(paths, read_source), defines_model) == 1)
            return {paths};
    } catch (const InputError&) {
        // It is reported again in its turn.
    }
    return collect(paths, [](const std::string& path) { return std::vector{path}; });
}

void check_models(const CheckOptions& options, const Catalogue& catalogue) {
    const Knowledge knowledge = options.knowledge.read();
    std::size_t failed = 0;
    for (const std::vector<std::string>& paths : group_by_model(options.models)) {
        try {
            describe_model(*load_model(paths, catalogue, options.settings, knowledge));
        } catch (const InputError& error) {
            print_diagnostics(error.diagnostics());
            ++failed;
        }
    }
    if (failed != 0) throw InputError(std::vector<Diagnostic>());
}

} // namespace

Subcommand check_command() {
    return subcommand("check", "Report every problem in rule files, and run nothing", declare_check,
                      check_models);
}

} // namespace cogspan::cli
