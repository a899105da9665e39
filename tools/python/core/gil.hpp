// Stands in for pybind11's guards. Python ends a daemon thread at exit by unwinding it where it next wants
// the GIL, which aborts the process if C++ is on its stack. With these, such a thread waits for the end
// instead.
#pragma once

#include "support/interrupt.hpp"

#include <pybind11/pybind11.h>

namespace cogspan::python {

/// Lets other Python threads run for the length of a scope.
class GilReleased {
public:
    GilReleased();
    GilReleased(const GilReleased&) = delete;
    GilReleased& operator=(const GilReleased&) = delete;
    ~GilReleased();
};

/// Holds the GIL for the length of a scope, on any thread, whether or not it held it before.
class GilHeld {
public:
    GilHeld();
    GilHeld(const GilHeld&) = delete;
    GilHeld& operator=(const GilHeld&) = delete;
    ~GilHeld();

private:
    bool retaken_; ///< from this thread's own GilReleased
    PyGILState_STATE state_ = PyGILState_LOCKED;
};

/// Calls Python code, during which the GIL may be lost. The caller holds the GIL.
pybind11::object call_python(pybind11::handle function, const pybind11::tuple& arguments = pybind11::tuple());

/// Raises KeyboardInterrupt after Ctrl-C.
void check_signals();

/// For Py_AtExit: gives threads that work without the GIL time to halt, before the statics that they read go.
void await_working_threads();

/// Lets other threads run, and answers Ctrl-C.
template <class Work>
auto without_gil(Work work) {
    const InterruptWatch watch(check_signals);
    const GilReleased released;
    return work();
}

} // namespace cogspan::python
