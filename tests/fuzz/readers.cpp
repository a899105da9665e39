// libFuzzer's entry point for the readers of untrusted text. tools/fuzz builds and runs it.
// An InputError is a right answer; anything else that escapes is a fault.
#include "fuzz/lab_readers.hpp"
#include "kernel/files.hpp"
#include "kernel/simulation.hpp"
#include "kernel/state.hpp"
#include "language/compile.hpp"
#include "standard/catalogue.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

#include <cstdlib>
#include <fmt/core.h>

namespace {

using namespace cogspan;

std::shared_ptr<const Model> compile(SourceFile source, const std::vector<Setting>& settings = {}) {
    Diagnostics diagnostics;
    return compile_model(std::move(source), standard_catalogue(), settings, diagnostics);
}

/// Bounded in events as well as in time, since a model may fire every millisecond or with no delay at all.
void run_briefly(Simulation& simulation) {
    simulation.trace_to([](const TraceEvent&) {});
    const Time end = simulation.now() + 3000;
    for (int events = 0; events < 300 && simulation.now() < end && simulation.step();) ++events;
}

void read_model(const std::string& text) {
    Simulation simulation(compile(make_source("fuzzed", text)));
    run_briefly(simulation);
}

/// With none of the modules, whose preludes would take most of the time.
void evaluate_expression(const std::string& text) {
    static const Catalogue core(standard_catalogue().begin(), standard_catalogue().begin() + 3);
    const std::string model =
        "(defvar *g* 1) (define-model m (chunk-type k a b c) (goal-focus (a 2 b \"text\" c 0.5))"
        "(p e =goal> a =a b =b c =c ==> !bind! =r " +
        text + "\n!output! =r -goal>))";
    Diagnostics diagnostics;
    Simulation simulation(compile_model(make_source("fuzzed", model), core, {}, diagnostics));
    run_briefly(simulation);
}

/// The input is a digit that picks the rule, then the state alone: its checksum is made to fit, or no
/// mutation would get past it. An input that starts otherwise is taken as a whole file.
void load_saved_state(const std::string& text) {
    static const auto models = [] {
        std::vector<std::shared_ptr<const Model>> compiled;
        for (const char* rule : {"fan", "hebbian", "bayesian", "attention-network"})
            compiled.push_back(
                compile(read_source("tests/release/0.1.0/states/busy.lisp"), {{":association", rule}}));
        return compiled;
    }();
    const bool bare = !text.empty() && text[0] >= '0' && text[0] <= '3';
    Simulation simulation(models[bare ? text[0] - '0' : 0]);
    std::string file = text;
    if (bare)
        file = fmt::format(
            R"({{"kind":"cogspan state","format":1,"model":"busy","model_hash":"{}","state_hash":"{}","state":{}}})",
            content_hash(simulation.model().source.text), content_hash(text.substr(1)), text.substr(1));
    load_state(simulation, make_source("fuzzed", file));
    run_briefly(simulation);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto reader = std::map<std::string, void (*)(const std::string&)>{
        {"model", read_model},
        {"expression", evaluate_expression},
        {"design", fuzz::run_design},
        {"trials", fuzz::score_trials},
        {"summary", fuzz::compare_with_summary},
        {"experiment", fuzz::simulate_experiment},
        {"fit", fuzz::use_estimates},
        {"state",
         load_saved_state}}.at(std::getenv("COGSPAN_FUZZ_READER"));
    // An input may rightly ask for hours of work. Work that this cannot end is a fault.
    int checks = 0;
    const InterruptWatch watch([&] {
        if (++checks == 10) throw InputError("that is long enough");
    });
    try {
        reader(std::string(data, data + size));
    } catch (const InputError&) {
    }
    return 0;
}
