#pragma once

#include "kernel/declaration.hpp"
#include "kernel/time.hpp"
#include "support/diagnostics.hpp"
#include "support/table.hpp"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

namespace cogspan::python {

namespace py = pybind11;

using SettingPairs = std::vector<std::pair<std::string, std::string>>;

/// nil is None, t is True, a name is a str, and a string is a cogspan.String.
py::object to_python(Names& names, Value value);
Value from_python(Names& names, py::handle value, std::size_t depth = 0);

/// A list of (name, type, values), in which numbers are the bytes of doubles.
py::list to_python(const Table& table);
/// Throws InputError unless it is 0 or more.
Time checked_duration(double seconds);
std::vector<std::string> texts(std::span<const Diagnostic> diagnostics);
std::vector<Setting> to_settings(const SettingPairs& pairs);

/// A Python object that may be copied and dropped by a thread that does not hold the GIL.
std::shared_ptr<py::object> share(py::object object);
/// It takes the GIL for each call.
Function host_function(py::object callable);
/// Binds a dict of them in each Simulation that it is given.
std::function<void(Simulation&)> function_binder(const py::dict& callables);

void bind_recording(py::module_& module);
void bind_simulation(py::module_& module);
void bind_jobs(py::module_& module);
void bind_session(py::module_& module);

} // namespace cogspan::python
