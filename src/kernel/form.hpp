#pragma once

#include "kernel/value.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cogspan {

class Names;

/// An atom or a list, in a model file or among a command's arguments. 'x is the list (quote x).
struct Form {
    Value atom; ///< nil for a list
    const Form* first = nullptr;
    std::uint32_t size = 0;
    std::uint32_t offset = 0; ///< in bytes, from the start of the file; or nowhere

    /// () is the atom nil, as in Lisp.
    bool is_list() const { return size != 0; }
    bool is_name() const { return atom.is_name(); }
    bool is_nil() const { return !is_list() && !atom; }
    std::span<const Form> items() const { return {first, size}; }
    /// A list's first item if that is a symbol, otherwise nil.
    Symbol head() const { return is_list() && first->atom.is_symbol() ? first->atom.symbol() : symbols::nil; }
    /// What follows a list's first item.
    std::span<const Form> arguments() const { return is_list() ? items().subspan(1) : items(); }
};

using Forms = std::span<const Form>;

/// Owns the items of lists.
class FormArena {
public:
    Form list(Forms items, std::uint32_t offset);
    /// The form of a value, with every item at `offset`.
    Form unpack(Value value, std::uint32_t offset, Names& names);
    /// The same from the text that Names::preserve() gives.
    Form restore(std::string_view preserved, std::uint32_t offset, Names& names);

private:
    std::vector<Form> block_; ///< it never grows, so that its forms stay where they are
    std::vector<std::vector<Form>> full_blocks_;
};

/// The value of a form as it is written, which may be a list.
Value pack(const Form& form, Names& names);
Value pack(Forms items, Names& names);

/// The form as Lisp would print it.
std::string print_form(const Form& form, const Names& names);

} // namespace cogspan
