#include "kernel/form.hpp"

#include "kernel/names.hpp"
#include "support/ranges.hpp"

#include <algorithm>

namespace cogspan {

Form FormArena::list(Forms items, std::uint32_t offset) {
    if (items.empty()) return {.offset = offset};
    if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < items.size()) {
        const std::size_t usual = std::size_t{256} << std::min<std::size_t>(blocks_.size(), 10);
        blocks_.emplace_back().reserve(std::max(items.size(), usual));
    }
    std::vector<Form>& block = blocks_.back();
    const Form* first = block.data() + block.size();
    for (const Form& item : items) block.push_back(item);
    return {.first = first, .size = static_cast<std::uint32_t>(items.size()), .offset = offset};
}

Form FormArena::unpack(Value value, std::uint32_t offset, Names& names) {
    if (!value.is_list()) return {.atom = value, .offset = offset};
    return list(collect(names.items(value), [&](Value item) { return unpack(item, offset, names); }), offset);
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
