#pragma once

#include "kernel/declaration.hpp"
#include "kernel/time.hpp"

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace cogspan {

Time read_duration(const Parameters& parameters, std::string_view name);

/// A command that a buffer takes, and the slots that it cannot do without.
struct CommandOutline {
    std::string name;
    std::vector<std::string> needs;
};

/// Warns of a request that the module is certain to drop.
void check_command(const RequestOutline& outline, std::string_view buffer,
                   const std::vector<CommandOutline>& commands, CompileContext& context);
/// In a RequestOutline, a value or slot that is not known until the production fires.
bool is_variable(Value value, const Names& names);
/// The names in a value that is written as a list, such as (size color), in upper case.
std::vector<std::string> listed_names(Value list, const Names& names);
/// Whether a RequestOutline leaves its very slots to run time.
bool is_open_ended(const Request& request, const Names& names);

/// For a prelude: a subtype of `parent` and a chunk for each command. Each is a name, then its slots.
std::string command_types(std::string_view parent, std::initializer_list<std::string_view> commands);
/// For a prelude: chunks that hold their own names in `slot`.
std::string constant_chunks(std::string_view slot, std::initializer_list<std::string_view> chunks);

} // namespace cogspan
