// Shows that under :association attention-network the cost of a simulated second follows what is active, and
// not the size of memory. The model retrieves every chunk once, so that each has an element and links, and is
// then timed as it goes round the first hundred.

#include "declarative/declarative.hpp"
#include "language/compile.hpp"
#include "standard/catalogue.hpp"

#include <ctime>
#include <fmt/core.h>
#include <sys/resource.h>

namespace {

using namespace cogspan;

constexpr std::string_view rules = R"(
(p next
   =goal> n =n round =round
   ?retrieval> state free
 ==>
   !bind! =next (mod (+ =n 1) =round)
   =goal> n =next
   +retrieval> isa item number =n)
)";

std::string model_text(int chunks, double latency) {
    std::string text =
        fmt::format("(define-model rounds\n"
                    "(sgp :esc t :rt -10 :lf {} :le 0 :association attention-network "
                    ":retrieval-activation 1)\n"
                    "(chunk-type item number) (chunk-type task n round)\n"
                    "(define-chunks (task isa task n 0 round {})) (goal-focus task)\n(add-dm\n",
                    latency, chunks);
    for (int n = 0; n < chunks; ++n) text += fmt::format("(item-{0} isa item number {0})\n", n);
    return fmt::format("{}){})", text, rules);
}

/// Returns microseconds of processor time for each simulated second.
double measure(int chunks, double latency) {
    constexpr Time timed = 3'000'000;
    Diagnostics diagnostics;
    Simulation simulation(
        compile_model({"rounds", model_text(chunks, latency)}, standard_catalogue(), {}, diagnostics));
    simulation.run_until(chunks * clock_ms(latency + 0.05));
    const Slot round{simulation.names().symbol("round"), Value::integer(100)};
    simulation.modify_buffer(simulation.buffer_id("goal"), {&round, 1});

    // The least of several stretches, since other work on the machine only ever adds time.
    double cost = HUGE_VAL;
    for (int stretch = 0; stretch < 10; ++stretch) {
        const std::clock_t start = std::clock();
        simulation.run_until(simulation.now() + timed);
        const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        cost = std::min(cost, 1e6 * seconds / to_seconds(timed));
    }

    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{:>6} chunks, {:>7} links, {:>2.0f} retrievals a second: {:5.1f} us a simulated second, peak "
               "so far {} MiB\n",
               chunks, simulation.module<Declarative>().spreading()->links().size(), 1 / (latency + 0.05),
               cost, usage.ru_maxrss / 1024);
    return cost;
}

} // namespace

int main() {
    for (const double latency : {0.45, 0.05}) {
        const double small = measure(1'000, latency);
        fmt::print("  100 times the memory costs {:.2f} times as much\n", measure(100'000, latency) / small);
    }
}
