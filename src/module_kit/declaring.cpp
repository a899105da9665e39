#include "module_kit/declaring.hpp"

#include "kernel/names.hpp"
#include "module_kit/stages.hpp"
#include "support/diagnostics.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {

Time read_duration(const Parameters& parameters, std::string_view name) {
    return duration_ms(static_cast<float>(parameters.number(name)));
}

bool is_variable(Value value, const Names& names) {
    return value.is_name() && names.text(value.symbol()).starts_with('=');
}

std::vector<std::string> listed_names(Value list, const Names& names) {
    const std::string_view text = list.is_string() ? names.string_text(list) : "";
    return text.starts_with('(') ? split(text.substr(1, text.size() - 2), ' ') : std::vector<std::string>();
}

bool is_open_ended(const Request& request, const Names& names) {
    return request.tests.empty() || std::ranges::any_of(request.tests, [&](const SlotTest& test) {
               return is_variable(test.slot, names);
           });
}

void check_command(const RequestOutline& outline, std::string_view buffer,
                   const std::vector<CommandOutline>& commands, CompileContext& context) {
    const Request& request = outline.request;
    Names& names = context.names();
    const Value command = request[symbols::cmd];
    if (is_clear(request) || is_open_ended(request, names) || is_variable(command, names)) return;

    const auto drop = [&](const std::string& reason) {
        context.warning(outline.where, fmt::format("this +{}> request will do nothing: {}", buffer, reason));
    };
    if (!command) return drop(fmt::format("it needs a command, such as 'cmd {}'", commands.front().name));
    const std::string name = lower_case(names.display(command));
    const auto found = std::ranges::find(commands, name, &CommandOutline::name);
    if (found == commands.end()) {
        return drop(fmt::format("there is no command '{}'{}", name,
                                suggest(name, collect(commands, &CommandOutline::name))));
    }
    for (const std::string& slot : found->needs)
        if (!request[names.symbol(slot)]) drop(fmt::format("{} needs the slot '{}'", name, slot));
}

std::string command_types(std::string_view parent, std::initializer_list<std::string_view> commands) {
    std::string forms;
    for (const std::string_view command : commands) {
        const std::string_view name = command.substr(0, command.find(' '));
        forms += fmt::format("(chunk-type ({0} (:include {1})) (cmd {0}){2}) (define-chunks ({0} isa {0}))\n",
                             name, parent, command.substr(name.size()));
    }
    return forms;
}

std::string constant_chunks(std::string_view slot, std::initializer_list<std::string_view> chunks) {
    std::string form = "(define-chunks";
    for (const std::string_view chunk : chunks) form += fmt::format(" ({0} {1} {0})", chunk, slot);
    return form + ")\n";
}

} // namespace cogspan
