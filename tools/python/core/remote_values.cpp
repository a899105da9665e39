#include "remote_values.hpp"

#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan::python {
namespace {

/// to_remote() for a value as Names::preserve() gives it. Most need not be made values again.
py::object preserved_to_remote(Names& names, std::string_view text, bool quotes) {
    const std::string_view within = text.substr(1, text.size() - 2);
    if (text.starts_with('(')) {
        py::list items;
        for (std::string_view rest = within; !rest.empty();)
            items.append(preserved_to_remote(names, take_item(rest), quotes));
        return items;
    }
    if (text.starts_with('"') && !quotes && within.find('\\') == std::string_view::npos)
        return py::str(within);
    if (const auto real = text.find('.') != std::string_view::npos ? parse_number(text) : std::nullopt)
        return py::float_(*real);
    return to_remote(names, names.restore(text), quotes);
}

} // namespace

py::object checked(PyObject* made) {
    if (made == nullptr) throw py::error_already_set();
    return py::reinterpret_steal<py::object>(made);
}

std::string_view text_of(py::handle text) {
    Py_ssize_t size = 0;
    const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
    if (bytes == nullptr) throw py::error_already_set();
    return {bytes, static_cast<std::size_t>(size)};
}

py::object to_remote(Names& names, Value value, bool quotes) {
    if (value.is_integer()) return checked(PyLong_FromLongLong(static_cast<std::int64_t>(value.number())));
    if (value.is_list()) return preserved_to_remote(names, names.string_text(value), quotes);
    if (value.is_string())
        return quotes ? py::str('\'' + names.display(value) + '\'') : py::str(names.string_text(value));
    const std::string_view text = value.is_name() ? names.text(value.symbol()) : "";
    const bool is_large_number =
        !text.empty() && text.find_first_not_of("0123456789", text[0] == '-' && text.size() > 1 ? 1 : 0) ==
                             std::string_view::npos;
    return is_large_number ? py::int_(py::str(text)) : to_python(names, value);
}

Form FormMaker::make(py::handle value, FormArena& arena, std::size_t depth) {
    if (depth > limits::nesting)
        throw InputError(fmt::format("over the nesting limit of {} lists", limits::nesting));
    if (py::isinstance<py::str>(value)) return atom(string(value));
    if (PyLong_CheckExact(value.ptr()) != 0) {
        int overflow = 0;
        const std::int64_t number = PyLong_AsLongLongAndOverflow(value.ptr(), &overflow);
        const bool fits =
            overflow == 0 && number >= -Value::largest_integer && number <= Value::largest_integer;
        return atom(fits ? Value::integer(number) : read_atom(std::string(py::str(value)), names_));
    }
    if (py::isinstance<py::list>(value) || py::isinstance<py::tuple>(value)) {
        FewForms items;
        // Held, and by index, since an item's own code may change the list.
        for (Py_ssize_t i = 0; i < PySequence_Fast_GET_SIZE(value.ptr()); ++i)
            items.push_back(make(py::reinterpret_borrow<py::object>(PySequence_Fast_GET_ITEM(value.ptr(), i)),
                                 arena, depth + 1));
        return arena.list({items.data(), items.size()}, nowhere);
    }
    if (value.is_none() || py::isinstance<py::bool_>(value) || PyFloat_CheckExact(value.ptr()) != 0)
        return atom(from_python(names_, value));
    if (py::isinstance<py::dict>(value)) return make(py::list(value.attr("items")()), arena, depth + 1);
    if (py::hasattr(value, "tolist")) return make(value.attr("tolist")(), arena, depth + 1);
    return atom(from_python(names_, value));
}

} // namespace cogspan::python
