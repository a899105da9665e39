// A Session for cogspan/actr, which sees values as ACT-R's own Python interface does.
#include "commands/session.hpp"

#include "commands/turns.hpp"
#include "gil.hpp"
#include "remote_values.hpp"
#include "standard/catalogue.hpp"
#include "support/interrupt.hpp"

#include <fmt/core.h>

namespace cogspan::python {
namespace {

class PythonSession final : public Client {
public:
    /// The function that add-act-r-command gets is an index into `functions`.
    PythonSession(py::list functions, py::object print)
        : functions_(std::move(functions)), print_(std::move(print)) {
        turns_.block = [](const std::function<void()>& wait) {
            const GilReleased released;
            wait();
        };
    }

    /// The first argument is the command's name, and the last are those that `keywords` names.
    py::object evaluate(std::span<PyObject* const> arguments, std::span<PyObject* const> keywords,
                        bool all_values) {
        if (arguments.size() == keywords.size()) throw py::type_error("a call starts with a command's name");
        const std::string_view name = text_of(arguments.front());
        const Turns::Turn turn(turns_);
        if (turn.is_outermost()) session_.simulation().tidy();
        const InterruptWatch watch([] {
            { const GilReleased for_other_threads; }
            check_signals();
        });
        FormArena arena;
        FewForms forms;
        const std::size_t positional = arguments.size() - keywords.size();
        for (std::size_t i = 1; i < arguments.size(); ++i) {
            if (i >= positional) forms.push_back(forms_.option(keywords[i - positional]));
            forms.push_back(forms_.make(arguments[i], arena));
        }
        const Session::BuiltIn built_in = session_.look_up(name);
        const CommandDeclaration* command = built_in.name.command;
        const Value result = session_.evaluate(built_in, name, {forms.data(), forms.size()}, true);
        // ACT-R leaves the strings within a slot's list as they are.
        const bool is_slots_list = result.is_list() && name.ends_with("-slot-value");
        py::object made = to_remote(names(), result,
                                    command != nullptr && !command->is(trait::plain_text) && !is_slots_list);
        const bool has_many = result.is_list() && command != nullptr && command->is(trait::many_values);
        if (has_many == all_values) return made;
        if (has_many) return made[py::int_(0)];
        return py::list(py::make_tuple(made));
    }

    void seed_person(std::optional<std::uint64_t> seed) {
        const Turns::Turn turn(turns_);
        session_.seed_person(seed);
    }

    void record(std::shared_ptr<Recording> recording, const RecorderOptions& options) {
        const Turns::Turn turn(turns_);
        session_.require_idle("record");
        session_.recorder.record(session_.simulation(), std::move(recording), options);
    }
    void flush_recording() {
        const Turns::Turn turn(turns_);
        session_.require_idle("a recording's page");
        session_.recorder.flush();
    }

    void list_values(std::vector<Value>& values) const override { forms_.list_values(values); }
    bool has_function(Value /*name*/) override { return false; }

    Value call(Value function, std::span<const Value> arguments) override {
        if (!function.is_integer() ||
            !(function.number() >= 0 && function.number() < static_cast<double>(functions_.size())))
            throw InputError(
                fmt::format("{} is not a function that add_command has added", names().print(function)));
        const auto callee = py::reinterpret_borrow<py::object>(
            PyList_GET_ITEM(functions_.ptr(), static_cast<Py_ssize_t>(function.number())));
        const py::tuple values(arguments.size());
        for (Py_ssize_t i = 0; i < std::ssize(arguments); ++i)
            PyTuple_SET_ITEM(values.ptr(), i, to_remote(names(), arguments[i], false).release().ptr());
        py::object result;
        {
            const Turns::Pause pause(turns_);
            result = call_python(callee, values);
        }
        // A tuple is several values, of which a model uses the first.
        if (py::isinstance<py::tuple>(result))
            result = py::len(result) == 0 ? py::none() : py::object(result[py::int_(0)]);
        FormArena arena;
        return pack(forms_.make(result, arena), names());
    }

    void print(std::string_view /*channel*/, std::string_view text) override {
        call_python(print_, py::make_tuple(text));
    }

private:
    Names& names() { return session_.simulation().names(); }

    py::list functions_;
    py::object print_;
    Turns turns_;
    Session session_{*this, standard_catalogue()};
    FormMaker forms_{session_.simulation()};
};

/// Experiments call this millions of times, and pybind11's own dispatch would take longer than most commands.
template <bool all_values>
PyObject* give_command(PyObject* capsule, PyObject* const* arguments, Py_ssize_t count, PyObject* keywords) {
    std::exception_ptr fault;
    try {
        const std::span<PyObject* const> named =
            keywords == nullptr ? std::span<PyObject*>()
                                : std::span(PySequence_Fast_ITEMS(keywords), PyTuple_GET_SIZE(keywords));
        auto* const session = static_cast<PythonSession*>(PyCapsule_GetPointer(capsule, nullptr));
        return session->evaluate({arguments, count + named.size()}, named, all_values).release().ptr();
    } catch (const std::exception&) {
        fault = std::current_exception();
    }
    // pybind11 knows what each exception is in Python.
    return PyObject_CallNoArgs(py::cpp_function([&] { std::rethrow_exception(fault); }).ptr());
}

template <bool all_values>
py::object command_function(const py::object& session) {
    static PyMethodDef definition{
        all_values ? "evaluate" : "call_command",
        reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(&give_command<all_values>)),
        METH_FASTCALL | METH_KEYWORDS,
        all_values ? "Gives a command by its name, and returns the list of its values."
                   : "Gives a command by its name, and returns its first value."};
    // There is one session, and it is never freed.
    const py::capsule capsule(session.inc_ref().cast<PythonSession*>());
    return checked(PyCFunction_New(&definition, capsule.ptr()));
}

} // namespace

void bind_session(py::module_& module) {
    py::class_<PythonSession>(module, "Session")
        .def(py::init<py::list, py::object>())
        .def_property_readonly("evaluate", command_function<true>)
        .def_property_readonly("evaluate_single", command_function<false>)
        .def("record", &PythonSession::record)
        .def("flush_recording", &PythonSession::flush_recording)
        .def("seed_person", &PythonSession::seed_person);
}

} // namespace cogspan::python
