#include "script/commands.hpp"
#include "support/ranges.hpp"

namespace cogspan {
namespace {

ParameterDeclaration output_parameter(std::string name, std::string help) {
    return {.name = std::move(name),
            .accepts = accepts::flag | accepts::word,
            .initial = "t",
            .help = std::move(help)};
}

ParameterDeclaration level_parameter(std::string name, std::string help) {
    return {.name = std::move(name),
            .accepts = accepts::flag | accepts::word,
            .choices = {"low", "medium", "high"},
            .help = std::move(help)};
}

ModuleDeclaration declare_script() {
    ModuleDeclaration module{
        .name = "script",
        .parameters =
            {output_parameter(":v", "Whether the trace is printed"),
             word_parameter(":trace-detail", "medium", {"low", "medium", "high"},
                            "How much of the trace is printed"),
             output_parameter(":cmdt", "Whether commands such as dm print"),
             flag_parameter(":model-warnings", "t",
                            "Whether the Python and Lisp interfaces for ACT-R print the model's warnings"),
             level_parameter(":act", "Trace each retrieval's candidates, and the terms of their activations"),
             level_parameter(":sact", "Keep the same for print-activation-trace")},
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return std::make_unique<Script>(simulation);
        },
        .adjustable = true};
    for (const auto part :
         {general_commands, parameter_commands, chunk_commands, buffer_commands, memory_commands,
          activation_commands, production_commands, event_commands, window_commands})
        append(module.commands, part());
    return module;
}

} // namespace

const ModuleDeclaration& script_module() {
    static const ModuleDeclaration declaration = declare_script();
    return declaration;
}

} // namespace cogspan
