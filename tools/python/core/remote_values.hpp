// Values as ACT-R's own Python interface has them.
#pragma once

#include "conversions.hpp"
#include "kernel/simulation.hpp"
#include "support/ranges.hpp"

#include <boost/container/small_vector.hpp>

namespace cogspan::python {

using FewForms = boost::container::small_vector<Form, 32>;

/// Takes over what one of Python's C functions has made, or throws its error.
py::object checked(PyObject* made);
/// Valid for as long as the str is.
std::string_view text_of(py::handle text);
/// Names and strings are both str, so those strings that a command returns have `quotes` within.
py::object to_remote(Names& names, Value value, bool quotes);

/// Turns Python's values into forms. A driver gives the same few str objects again and again, so it remembers
/// what the latest stood for.
class FormMaker {
public:
    explicit FormMaker(Simulation& simulation) : model_(simulation.model()), names_(simulation.names()) {}

    Form make(py::handle value, FormArena& arena, std::size_t depth = 0);
    /// font_size stands for :font-size.
    Form option(py::handle keyword) {
        Known& known = place(options_, keyword);
        if (known.text.is(keyword)) return atom(known.value);
        std::string name(1, ':');
        for (const char c : text_of(keyword)) name += c == '_' ? '-' : c;
        const Symbol symbol = names_.symbol(name);
        if (static_cast<std::size_t>(symbol) < model_.names.symbol_count()) remember(known, keyword, symbol);
        return atom(symbol);
    }
    void list_values(std::vector<Value>& values) const { append(values, collect(strings_, &Known::value)); }

private:
    struct Known {
        py::object text;
        Value value;
    };
    using Cache = std::array<Known, 256>;

    static Form atom(Value value) { return {.atom = value, .offset = nowhere}; }
    static Known& place(Cache& cache, py::handle text) {
        return cache[std::bit_cast<std::uintptr_t>(text.ptr()) * 0x9E3779B97F4A7C15 >> 56];
    }
    /// Not one of a subclass, whose end could run Python code.
    static void remember(Known& known, py::handle text, Value value) {
        if (PyUnicode_CheckExact(text.ptr()) != 0) known = {py::reinterpret_borrow<py::object>(text), value};
    }
    Value string(py::handle text) {
        Known& known = place(strings_, text);
        if (known.text.is(text)) return known.value;
        const Value value = names_.string(text_of(text));
        remember(known, text, value);
        return value;
    }

    const Model& model_;
    Names& names_;
    Cache strings_, options_;
};

} // namespace cogspan::python
