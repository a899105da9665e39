#include "kernel/declaration.hpp"

#include <fmt/core.h>
#include <map>

namespace cogspan {
namespace {

void declare_general(Parameters& parameters, const Catalogue& catalogue) {
    std::vector<std::string> buffers;
    std::string unharvested, unqueried;
    for (const ModuleDeclaration* module : catalogue)
        for (const BufferDeclaration& buffer : module->buffers) {
            buffers.push_back(buffer.name);
            if (!buffer.harvested) unharvested.insert(0, buffer.name + ' ');
            if (!buffer.implicitly_queried) unqueried.insert(0, buffer.name + ' ');
        }

    const ParameterDeclaration general[] = {
        flag_parameter(":esc", "nil", "Enable subsymbolic computation: activations, noise and learning"),
        flag_parameter(":er", "nil", "Break ties between productions, and between chunks, at random"),
        {.name = ":randomize-time",
         .accepts = accepts::flag | accepts::integer,
         .range = {.low = 1, .high = 1e6},
         .help =
             "Draw perceptual and motor durations uniformly from within 1/n of their length; t means n = 3"},
        {.name = ":seed",
         .accepts = accepts::words,
         .help = "Two whole numbers, (a b), that seed `cogspan run` unless --seed is given"},
        word_parameter(":rng", "counter", {"counter", "mt19937"},
                       "The random generator. With mt19937, a :seed gives the very run that ACT-R gives"),
        {.name = ":ignore-buffers",
         .accepts = accepts::words,
         .choices = buffers,
         .help = "Buffers whose chunks do not go to memory when they are cleared"},
        {.name = ":do-not-harvest",
         .accepts = accepts::words | accepts::additions,
         .initial = unharvested,
         .choices = buffers,
         .help = "Buffers that strict harvesting leaves alone"},
        {.name = ":do-not-query",
         .accepts = accepts::words | accepts::additions,
         .initial = unqueried,
         .choices = buffers,
         .help = "Buffers whose requests gain no hidden `state free` query"},
        whole_parameter(":act-r-version", "7", {6, 7},
                        "With 6, `isa` tests the type, requests gain no hidden query, and :ga is 1 and "
                        ":imaginal-activation 0 unless set"),
    };
    for (const ParameterDeclaration& declaration : general) parameters.declare(declaration, "general");
}

} // namespace

std::string BufferDeclaration::activation_name() const {
    return activation_parameter.empty() ? fmt::format(":{}-activation", name) : activation_parameter;
}

Parameters default_parameters(const Catalogue& catalogue) {
    Parameters parameters;
    // In the order in which they are kept, since making room for one moves all that come after it.
    std::multimap<std::string_view, std::pair<const ParameterDeclaration*, const ModuleDeclaration*>> sorted;
    for (const ModuleDeclaration* module : catalogue)
        for (const ParameterDeclaration& declaration : module->parameters)
            sorted.emplace(declaration.name, std::pair(&declaration, module));
    for (const auto& [name, each] : sorted) parameters.declare(*each.first, each.second->name);
    declare_general(parameters, catalogue);

    std::vector<std::string> spreading = {":mas"};
    for (const ModuleDeclaration* module : catalogue)
        for (const Setting& choice : module->choices) {
            parameters.add_choice(choice.name, choice.value);
            if (choice.name == ":association") spreading.push_back(choice.name + "=" + choice.value);
        }
    for (const ModuleDeclaration* module : catalogue)
        for (const BufferDeclaration& buffer : module->buffers)
            parameters.declare(
                {.name = buffer.activation_name(),
                 .initial = fmt::format("{}", buffer.activation),
                 .range = {.low = -1e6, .high = 1e6},
                 .help =
                     fmt::format("The {} buffer's weight as a source of spreading activation", buffer.name),
                 .needs = spreading},
                module->name);
    return parameters;
}

CommandName find_command(std::string_view name, const Catalogue& catalogue) {
    for (const ModuleDeclaration* module : catalogue)
        if (const CommandName found = find_command(name, module->commands)) return found;
    return {};
}

} // namespace cogspan
