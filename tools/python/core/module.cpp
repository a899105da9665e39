#include "conversions.hpp"
#include "gil.hpp"
#include "kernel/version.hpp"
#include "lab/run/progress.hpp"

PYBIND11_MODULE(_core, module) {
    using namespace cogspan::python;
    module.attr("version") = cogspan::version();

    auto& input_error = py::register_exception<cogspan::InputError>(module, "InputError", PyExc_ValueError);
    input_error.attr("__module__") = "cogspan";
    input_error.attr("__doc__") = "A fault in a model, a file or a value. The message says where and why.";
    py::register_exception_translator([](std::exception_ptr error) {
        try {
            if (error) std::rethrow_exception(std::move(error));
        } catch (const cogspan::Cancelled&) {
            // What the signal's handler raised is still pending.
            if (PyErr_Occurred() == nullptr) PyErr_SetNone(PyExc_KeyboardInterrupt);
        }
    });

    Py_AtExit(await_working_threads);
    bind_simulation(module);
    bind_lab(module);
}
