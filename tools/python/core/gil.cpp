#include "gil.hpp"

#include <atomic>
#include <chrono>
#include <thread>
#include <utility>

namespace cogspan::python {
namespace {

thread_local PyThreadState* released_state = nullptr;
std::atomic<int> working_threads = 0;

/// Python's C functions throw nothing, so an unwinding can only be the end of this thread.
template <class Call>
auto halting_at_exit(Call call) {
    try {
        return call();
    } catch (...) {
        while (true) std::this_thread::sleep_for(std::chrono::hours(1));
    }
}

void release_gil() {
    ++working_threads;
    released_state = PyEval_SaveThread();
}

void retake_gil() {
    --working_threads;
    halting_at_exit([] { PyEval_RestoreThread(std::exchange(released_state, nullptr)); });
}

} // namespace

GilReleased::GilReleased() { release_gil(); }
GilReleased::~GilReleased() { retake_gil(); }

GilHeld::GilHeld() : retaken_(released_state != nullptr) {
    if (retaken_)
        retake_gil();
    else
        state_ = halting_at_exit(PyGILState_Ensure);
}

GilHeld::~GilHeld() {
    if (retaken_)
        release_gil();
    else
        PyGILState_Release(state_);
}

pybind11::object call_python(pybind11::handle function, const pybind11::tuple& arguments) {
    PyObject* result = halting_at_exit([&] { return PyObject_CallObject(function.ptr(), arguments.ptr()); });
    if (result == nullptr) throw pybind11::error_already_set();
    return pybind11::reinterpret_steal<pybind11::object>(result);
}

void check_signals() {
    const GilHeld gil;
    if (PyErr_CheckSignals() != 0) throw pybind11::error_already_set();
}

void await_working_threads() {
    for (int waits = 0; waits < 1000 && working_threads != 0; ++waits)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

} // namespace cogspan::python
