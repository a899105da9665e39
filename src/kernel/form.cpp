#include "kernel/form.hpp"

#include "kernel/names.hpp"
#include "support/ranges.hpp"

#include <algorithm>
#include <utility>

namespace cogspan {

Form FormArena::list(Forms items, std::uint32_t offset) {
    if (items.empty()) return {.offset = offset};
    if (block_.capacity() - block_.size() < items.size()) {
        if (!block_.empty()) full_blocks_.push_back(std::exchange(block_, {}));
        block_.reserve(
            std::max(items.size(), std::size_t{40} << std::min<std::size_t>(full_blocks_.size(), 12)));
    }
    const Form* first = block_.data() + block_.size();
    for (const Form& item : items) block_.push_back(item);
    return {.first = first, .size = static_cast<std::uint32_t>(items.size()), .offset = offset};
}

Form FormArena::unpack(Value value, std::uint32_t offset, Names& names) {
    return value.is_list() ? restore(names.string_text(value), offset, names)
                           : Form{.atom = value, .offset = offset};
}

Value pack(const Form& form, Names& names) { return form.is_list() ? pack(form.items(), names) : form.atom; }

Value pack(Forms items, Names& names) {
    return names.list(collect(items, [&](const Form& item) { return pack(item, names); }));
}

std::string print_form(const Form& form, const Names& names) {
    if (!form.is_list()) return names.print(form.atom);
    std::string text;
    for (const Form& item : form.items()) text += (text.empty() ? "(" : " ") + print_form(item, names);
    return text + ")";
}

} // namespace cogspan
