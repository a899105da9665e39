#pragma once

#include <optional>
#include <string_view>

/// What ACT-R and Lisp have and cogspan does not, so that each can be told apart from a slip of the pen.
namespace cogspan {

/// Whether `name` is among the words of `list`, which starts and ends with a space.
bool is_listed(std::string_view name, std::string_view list);

/// The feature behind a parameter (":epl"), a command, a buffer ("blending>") or "!mv-bind!", if lacking it
/// would change a model's results.
std::optional<std::string_view> lacking_feature(std::string_view name);

/// Whether a parameter or a command affects only what ACT-R prints, shows or spends time on.
bool is_display_only(std::string_view name);

/// defun and its like, which run none of their contents.
bool is_definition(std::string_view name);
/// setf and its like, which change what their arguments name.
bool is_assignment(std::string_view name);
bool runs_model(std::string_view name);
/// Whether a call can change a model only through its arguments, or by assigning to a global.
bool is_harmless_lisp(std::string_view name);

} // namespace cogspan
