// A Session for cogspan/actr, which sees values as ACT-R's own Python interface does.
#include "commands/session.hpp"

#include "commands/turns.hpp"
#include "conversions.hpp"
#include "gil.hpp"
#include "standard/catalogue.hpp"
#include "support/interrupt.hpp"

namespace cogspan::python {
namespace {

/// Names and strings are both str, so those strings that a command returns have quotes within.
py::object to_remote(Names& names, Value value, bool quotes) {
    if (value.is_list()) {
        py::list items;
        for (const Value item : names.items(value)) items.append(to_remote(names, item, quotes));
        return items;
    }
    if (value.is_string()) return py::str(quotes ? '\'' + names.display(value) + '\'' : names.display(value));
    const std::string_view text = value.is_name() ? names.text(value.symbol()) : "";
    const bool is_large_number =
        !text.empty() && text.find_first_not_of("0123456789", text[0] == '-' && text.size() > 1 ? 1 : 0) ==
                             std::string_view::npos;
    return is_large_number ? py::int_(py::str(text)) : to_python(names, value);
}

Value from_remote(Names& names, py::handle value, std::size_t depth = 0) {
    if (depth > limits::nesting)
        throw InputError(fmt::format("over the nesting limit of {} lists", limits::nesting));
    if (py::isinstance<py::str>(value))
        return names.string(std::string(py::reinterpret_borrow<py::str>(value)));
    if (PyLong_CheckExact(value.ptr()) != 0) return read_atom(std::string(py::str(value)), names);
    if (py::isinstance<py::dict>(value))
        return from_remote(names, py::list(value.attr("items")()), depth + 1);
    if (py::hasattr(value, "tolist")) return from_remote(names, value.attr("tolist")(), depth + 1);
    if (!py::isinstance<py::list>(value) && !py::isinstance<py::tuple>(value))
        return from_python(names, value);
    std::vector<Value> items;
    for (const py::handle item : value) items.push_back(from_remote(names, item, depth + 1));
    return names.list(items);
}

class PythonSession final : public Client {
public:
    PythonSession(py::object call, py::object print) : call_(std::move(call)), print_(std::move(print)) {
        turns_.block = [](const std::function<void()>& wait) {
            const GilReleased released;
            wait();
        };
    }

    py::object evaluate(const std::string& name, const py::tuple& arguments) {
        const Turns::Turn turn(turns_);
        if (turn.is_outermost()) session_.simulation().tidy();
        const InterruptWatch watch([] {
            { const GilReleased for_other_threads; }
            check_signals();
        });
        std::vector<Value> values;
        for (const py::handle argument : arguments) values.push_back(from_remote(names(), argument));
        const CommandName command = session_.find(name);
        const Value result = session_.evaluate(name, values, true);
        // ACT-R leaves the strings within a slot's list as they are.
        const bool is_slots_list = result.is_list() && name.ends_with("-slot-value");
        return to_remote(names(), result,
                         command && !command.command->is(trait::plain_text) && !is_slots_list);
    }

    bool has_many_values(const std::string& name) const {
        const CommandName command = session_.find(name);
        return command && command.command->is(trait::many_values);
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

    bool has_function(Value /*name*/) override { return false; }

    Value call(Value function, std::span<const Value> arguments) override {
        py::list values;
        values.append(names().display(function));
        for (const Value argument : arguments) values.append(to_remote(names(), argument, false));
        py::object result;
        {
            const Turns::Pause pause(turns_);
            result = call_python(call_, py::tuple(values));
        }
        return from_remote(names(), result);
    }

    void print(std::string_view /*channel*/, std::string_view text) override {
        call_python(print_, py::make_tuple(text));
    }

private:
    Names& names() { return session_.simulation().names(); }

    py::object call_, print_;
    Turns turns_;
    Session session_{*this, standard_catalogue()};
};

} // namespace

void bind_session(py::module_& module) {
    py::class_<PythonSession>(module, "Session")
        .def(py::init<py::object, py::object>())
        .def("evaluate", &PythonSession::evaluate)
        .def("has_many_values", &PythonSession::has_many_values)
        .def("record", &PythonSession::record)
        .def("flush_recording", &PythonSession::flush_recording)
        .def("seed_person", &PythonSession::seed_person);
}

} // namespace cogspan::python
