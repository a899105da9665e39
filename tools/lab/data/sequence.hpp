#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The ways in which programs and people write several items in one cell.
namespace cogspan {

using Items = std::vector<std::string>;

/// The items of a list that a program printed: ['a', 'b'], c(1, 2), [1 2], or a form's fields as JSON.
std::optional<Items> listed_items(std::string_view cell);

/// The cell, less any quotation marks or HTML around it, or the brackets of a printed list of one item or
/// none.
std::string sole_item(std::string_view cell);

/// With the spaces and quotation marks around each item gone. Between spaces, no item is empty.
Items split_at(std::string_view text, char separator);
Items split_characters(std::string_view text);
/// The same, but the name of a key that erases or ends is one item, as in 582return.
Items split_keys(std::string_view text);

/// What people write for a position that was passed.
bool is_pass_mark(std::string_view text);
/// What a program may write in place of a response, such as "No Response" or "timeout".
bool says_no_response(std::string_view text);

/// What a key does, in a log of the keys that were pressed.
enum class KeyRole { types, erases, ends };
KeyRole key_role(std::string_view name);
/// The digit of a key on the number pad, and any other name as it is.
std::string typed_by(std::string name);

} // namespace cogspan
