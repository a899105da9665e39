#include "conversions.hpp"
#include "gil.hpp"
#include "support/version.hpp"

PYBIND11_MODULE(_core, module) {
    using namespace cogspan::python;
    module.attr("version") = cogspan::version();

    auto& input_error = py::register_exception<cogspan::InputError>(module, "InputError", PyExc_ValueError);
    input_error.attr("__module__") = "cogspan";
    input_error.attr("__doc__") = "A fault in a model, a file or a value. The message says where and why.";

    Py_AtExit(await_working_threads);
    bind_recording(module);
    bind_simulation(module);
    bind_jobs(module);
    bind_session(module);
}
