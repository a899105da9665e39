#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/run_start.hpp"

#include "lab/links/account.hpp"

#include "script/explanation.hpp"
#include "script/script.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan::cli {
namespace {

struct ExplainOptions : RunStart {
    std::optional<double> at;
    std::optional<std::uint64_t> candidates = 20;
};

void declare_explain(Options& command, ExplainOptions& options) {
    options.declare(command);
    command.add_number("--at", options.at, "S", {.low = 0, .high = limits::seconds},
                       "The time in the trace, in seconds, after whose events to look (in an experiment, by "
                       "default the end)");
    command.add_count("--candidates", options.candidates, "How many of a retrieval's candidates to show");
}

/// Listens to a run, and then prints the sections of its explanation.
class Explanation {
public:
    Explanation(Simulation& simulation, const ExplainOptions& options)
        : simulation_(simulation), options_(options), learning_(simulation) {
        simulation.module<Script>().retrievals.watch({.all = true, .shared = options.candidates.value()});
    }

    /// After a reset.
    void forget() { learning_.forget(); }

    void print_sections() const {
        print(explain_state(simulation_, options_.candidates.value()));
        print(learning_.text() + simulation_.accounts());
    }

private:
    Simulation& simulation_;
    const ExplainOptions& options_;

    LearningAccount learning_;
};

void explain_model(const ExplainOptions& options, const Catalogue& catalogue) {
    std::vector<Diagnostic> printed;
    const auto model = options.open_model(catalogue, printed);
    if (!options.at) throw UsageError("--at is required, to say how long the model should run");
    const double at = *options.at;
    Simulation simulation(model);
    options.begin(simulation, options.read_state(), Random(options.used_seed(*model)), 0);
    if (clock_ms(at) < simulation.now())
        throw InputError(fmt::format("--at {} is before the saved state's time, {:.3f} s", at,
                                     to_seconds(simulation.now())));
    Explanation explanation(simulation, options);
    const StopReason reason = simulation.run_until(clock_ms(at));
    WarningLog log;
    log.add(simulation.take_warnings(), {});
    print(fmt::format("At {:.3f} s{}\n", to_seconds(simulation.now()),
                      reason == StopReason::time_limit ? ""
                      : reason == StopReason::stopped  ? ", where !stop! ended the run"
                                                       : ", where the run ended with nothing left to do"));
    explanation.print_sections();
    print_diagnostics(log.diagnostics(*model));
}

void explain_person(const ExplainOptions& options, const Catalogue& catalogue) {
    std::vector<Diagnostic> printed;
    const std::unique_ptr<Replay> replay = options.open_experiment(catalogue, printed);
    Simulation& simulation = replay->simulation();
    Explanation explanation(simulation, options);
    const auto begun = [&](const Replay::Part& part) {
        if (part.follows_reset) explanation.forget();
    };
    const Replay::Part part =
        options.at ? replay->run_until(clock_ms(*options.at), begun) : replay->run(begun);
    print(fmt::format("In {}: {}\nAt {:.3f} s{}\n", part.label, printable(part.given),
                      to_seconds(simulation.now()), part.answered.text.empty() ? "" : ", where it ends"));
    explanation.print_sections();
    print_diagnostics(replay->warnings());
    // Explaining may draw random numbers, so the rest of the part cannot just be run from here.
    print(fmt::format("\nIn the end: {}\n",
                      printable(part.answered.text.empty() ? replay->answer() : part.answered.text)));
}

void explain(const ExplainOptions& options, const Catalogue& catalogue) {
    (options.is_experiment() ? explain_person : explain_model)(options, catalogue);
}

} // namespace

Subcommand explain_command() {
    return subcommand(
        "explain",
        "Say why each production matches or not, how the last retrieval went, and what was learned",
        declare_explain, explain);
}

} // namespace cogspan::cli
