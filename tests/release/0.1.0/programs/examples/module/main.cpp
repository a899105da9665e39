// numerosity MODEL [NAME=VALUE]...: shows the model 20 dots, and prints its trace.
#include "kernel/files.hpp"
#include "kernel/simulation.hpp"
#include "language/compile.hpp"
#include "numerosity.hpp"
#include "standard/catalogue.hpp"

#include <iostream>

int main(int argc, char** argv) try {
    using namespace cogspan;
    if (argc < 2) throw InputError("give a model, such as estimate.lisp");
    Catalogue catalogue = standard_catalogue();
    catalogue.push_back(&numerosity_module());

    std::vector<Setting> settings;
    for (int i = 2; i < argc; ++i) settings.push_back(parse_setting(argv[i]));
    Diagnostics diagnostics;
    Simulation simulation(compile_model(read_source(argv[1]), catalogue, settings, diagnostics), Random(1));
    for (const Diagnostic& warning : diagnostics.list()) std::cerr << warning.text() << '\n';

    Screen dots;
    for (int i = 0; i < 20; ++i) dots.push_back({.text = "o", .x = 100 + i % 5 * 20, .y = 100 + i / 5 * 20});
    simulation.show(dots);
    simulation.trace_to([](const TraceEvent& event) {
        std::cout << to_seconds(event.time) << ' ' << event.module << ' ' << event.event << ' '
                  << event.detail << '\n';
    });
    simulation.run_until(clock_ms(10));
} catch (const cogspan::InputError& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
