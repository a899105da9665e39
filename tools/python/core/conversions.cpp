#include "conversions.hpp"

#include "gil.hpp"
#include "kernel/simulation.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan::python {
namespace {

py::object string_class() { return py::module_::import("cogspan._simulation").attr("String"); }

Value symbol_from(Names& names, py::handle value) {
    const std::string text = py::reinterpret_borrow<py::str>(value);
    if (text.empty()) throw InputError("a name cannot be empty; for an empty string use cogspan.String");
    return names.symbol(text);
}

} // namespace

py::object to_python(Names& names, Value value) {
    if (!value) return py::none();
    if (value == symbols::t) return py::bool_(true);
    if (value.is_integer()) return py::int_(static_cast<std::int64_t>(value.number()));
    if (value.is_number())
        return py::float_(parse_number(names.display(value)).value()); // 0.1, not 0.10000000149
    if (value.is_list())
        return py::cast(collect(names.items(value), [&](Value item) { return to_python(names, item); }));
    if (value.is_string()) return string_class()(names.string_text(value));
    return py::str(names.text(value.symbol()));
}

Value from_python(Names& names, py::handle value, std::size_t depth) {
    if (value.is_none()) return {};
    if (PyFloat_CheckExact(value.ptr()) != 0 && std::abs(PyFloat_AS_DOUBLE(value.ptr())) <= 3e38)
        return Value::real(static_cast<float>(PyFloat_AS_DOUBLE(value.ptr())));
    if (py::isinstance<py::str>(value))
        return py::isinstance(value, string_class())
                   ? names.string(std::string(py::reinterpret_borrow<py::str>(value)))
                   : symbol_from(names, value);
    if (py::isinstance<py::bool_>(value)) return Value::boolean(value.cast<bool>());
    if (py::isinstance<py::list>(value) || py::isinstance<py::tuple>(value)) {
        if (depth == limits::nesting)
            throw InputError(fmt::format("over the nesting limit of {} lists", limits::nesting));
        std::vector<Value> items;
        for (const py::handle item : value) items.push_back(from_python(names, item, depth + 1));
        return names.list(items);
    }
    if (py::hasattr(value, "dtype") && py::hasattr(value, "item")) // one of NumPy's scalars
        return from_python(names, value.attr("item")());
    if (!py::isinstance<py::int_>(value) && !py::isinstance<py::float_>(value))
        throw py::type_error("a model takes None, a bool, a number, a str or a list, not " +
                             std::string(py::repr(value)));
    const bool whole = py::isinstance<py::int_>(value);
    const double number = py::float_(py::reinterpret_borrow<py::object>(value));
    if (!(std::abs(number) <= (whole ? static_cast<double>(Value::largest_integer) : 3e38)))
        throw InputError(fmt::format("{} is beyond the numbers that a model can hold", number));
    return whole ? Value::integer(static_cast<std::int64_t>(number))
                 : Value::real(static_cast<float>(number));
}

py::list to_python(const Table& table) {
    py::list columns;
    for (const Column& column : table.columns()) {
        const py::bytes numbers(reinterpret_cast<const char*>(column.numbers.data()),
                                column.numbers.size() * sizeof(double));
        if (column.type == Column::Type::text)
            columns.append(py::make_tuple(column.name, "text", column.texts));
        else
            columns.append(py::make_tuple(
                column.name, column.type == Column::Type::integer ? "integer" : "real", numbers));
    }
    return columns;
}

Time checked_duration(double seconds) {
    if (!(seconds >= 0)) throw InputError(fmt::format("a time must be 0 s or more, not {}", seconds));
    return clock_ms(seconds);
}

std::vector<std::string> texts(std::span<const Diagnostic> diagnostics) {
    return collect(diagnostics, &Diagnostic::text);
}

std::vector<Setting> to_settings(const SettingPairs& pairs) {
    std::vector<Setting> settings;
    for (const auto& [name, value] : pairs) settings.push_back({name, value});
    return settings;
}

std::shared_ptr<py::object> share(py::object object) {
    return {new py::object(std::move(object)), [](py::object* held) {
                const GilHeld gil;
                delete held;
            }};
}

Function host_function(py::object callable) {
    return [callable = share(std::move(callable))](Simulation& simulation, std::span<const Value> arguments) {
        const GilHeld gil;
        py::list values;
        for (const Value argument : arguments) values.append(to_python(simulation.names(), argument));
        return from_python(simulation.names(), call_python(*callable, py::tuple(values)));
    };
}

std::function<void(Simulation&)> function_binder(const py::dict& callables) {
    std::map<std::string, Function> functions;
    for (const auto& [key, callable] : callables)
        functions[key.cast<std::string>()] = host_function(py::reinterpret_borrow<py::object>(callable));
    return [functions](Simulation& simulation) {
        for (const auto& [key, function] : functions) simulation.bind(key, function);
    };
}

} // namespace cogspan::python
