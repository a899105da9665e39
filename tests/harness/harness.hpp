#pragma once

#include "kernel/signals.hpp"
#include "kernel/simulation.hpp"
#include "language/compile.hpp"
#include "standard/catalogue.hpp"

#include <string>
#include <vector>

namespace cogspan::testing {

/// Compiles the forms that go inside (define-model test ...). Throws InputError.
inline std::shared_ptr<const Model> compile_body(const std::string& body,
                                                 const std::vector<Setting>& settings = {},
                                                 Diagnostics* diagnostics = nullptr) {
    Diagnostics unread;
    return compile_model({"test.lisp", "(define-model test\n" + body + "\n)"}, standard_catalogue(), settings,
                         diagnostics != nullptr ? *diagnostics : unread);
}

/// A simulation of an inline model, which keeps its trace.
struct Harness {
    struct Traced {
        Time time;
        std::string event;
        std::string detail;

        friend bool operator==(const Traced&, const Traced&) = default;
    };

    explicit Harness(const std::string& body, const std::vector<Setting>& settings = {},
                     std::uint64_t seed = 1)
        : simulation(compile_body(body, settings), Random(seed)) {
        simulation.trace_to([this](const TraceEvent& event) {
            trace.push_back({event.time, std::string(event.event), std::string(event.detail)});
        });
    }

    Harness& run(double seconds = 10) {
        simulation.run_until(simulation.now() + clock_ms(seconds));
        return *this;
    }

    /// The details of the events of one kind, such as "production-fired", separated by spaces.
    std::string details(std::string_view event) const {
        std::string text;
        for (const Traced& traced : trace)
            if (traced.event == event) text += (text.empty() ? "" : " ") + traced.detail;
        return text;
    }

    std::vector<Time> times(std::string_view event) const {
        std::vector<Time> found;
        for (const Traced& traced : trace)
            if (traced.event == event) found.push_back(traced.time);
        return found;
    }

    Simulation simulation;
    std::vector<Traced> trace;
};

} // namespace cogspan::testing
