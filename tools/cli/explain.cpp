#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/run_start.hpp"
#include "declarative/declarative.hpp"
#include "kernel/signals.hpp"
#include "lab/links/account.hpp"
#include "procedural/procedural.hpp"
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

void explain_buffers(const Simulation& simulation) {
    print("\nBuffers\n");
    const Names& names = simulation.names();
    bool any = false;
    for (std::size_t id = 0; id < simulation.buffers().size(); ++id) {
        const Buffer& buffer = simulation.buffer(id);
        if (!buffer.full() && !buffer.failure) continue;
        std::string contents =
            !buffer.full()
                ? "failure"
                : std::string(names.text(buffer.original != symbols::nil ? buffer.original : buffer.name));
        for (const Slot& slot : buffer.chunk.slots())
            contents += fmt::format("  {} {}", lower_case(names.text(slot.name)), names.print(slot.value));
        print(fmt::format("  {:<16} {}\n", simulation.model().buffers[id].name(), contents));
        any = true;
    }
    if (!any) print("  all are empty\n");
}

void explain_productions(Simulation& simulation) {
    print("\nProductions\n");
    auto& procedural = simulation.module<Procedural>();
    const Productions& productions = procedural.productions();
    std::size_t width = 0;
    for (std::size_t i = 0; i < productions.size(); ++i)
        width = std::max(width, simulation.names().text(productions[i].name).size());
    for (std::size_t i = 0; i < productions.size(); ++i) {
        std::string verdict = procedural.verdict(i);
        if (procedural.selected() == i) verdict += "; it has been selected, and fires next";
        print(fmt::format("  {:<{}}  {}\n", simulation.names().text(productions[i].name), width, verdict));
    }
}

void explain_candidate(const RetrievalRecord::Candidate& candidate, const Simulation& simulation,
                       std::size_t width) {
    const Activation& a = candidate.activation;
    print(fmt::format("  {:<{}} {:10.3f} {:9.3f} {:9.3f} {:9.3f} {:9.3f}\n",
                      simulation.names().text(candidate.name), width, a.total(), a.base, a.spread, a.mismatch,
                      a.noise));
    if (a.offset != 0) print(fmt::format("      and an offset, such as inhibition, of {:.3f}\n", a.offset));
    for (const SpreadShare& share : candidate.shares)
        print(fmt::format("      from {} in {}: weight {:.3f} x strength {:.3f} = {:.3f}\n",
                          simulation.names().text(share.source),
                          simulation.model().buffers[share.buffer].name(), share.weight, share.strength,
                          share.weight * share.strength));
}

void explain_retrieval(const Simulation& simulation, const std::optional<RetrievalRecord>& record,
                       std::size_t most_shown) {
    if (!record) return print("\nNo retrieval has started.\n");
    const Names& names = simulation.names();
    print(fmt::format("\nLast retrieval, started at {:.3f} s\n  request:{}\n", to_seconds(record->start),
                      record->request));

    const bool subsymbolic = simulation.parameters().on(":esc");
    const std::string outcome = record->winner != symbols::nil ? std::string(names.text(record->winner))
                                : record->candidates.empty()
                                    ? "failure, since no chunk matches"
                                    : "failure, since no chunk reaches the threshold";
    print(fmt::format("  result:   {}, at {:.3f} s\n", outcome, to_seconds(record->start + record->latency)));
    print(subsymbolic ? fmt::format("  threshold: {:.3f}\n", record->threshold)
                      : "  :esc is nil, so activations play no part\n");
    if (record->candidates.empty()) return;

    const auto shown = std::span(record->candidates).first(std::min(most_shown, record->candidates.size()));
    std::size_t width = std::string_view("candidate").size();
    for (const auto& candidate : shown) width = std::max(width, names.text(candidate.name).size());
    print(fmt::format("\n  {:<{}} activation      base    spread  mismatch     noise\n", "candidate", width));
    for (const auto& candidate : shown) explain_candidate(candidate, simulation, width);
    if (shown.size() < record->candidates.size())
        print(fmt::format("  and {} less active; --candidates shows more\n",
                          record->candidates.size() - shown.size()));
}

/// Listens to a run, and then prints the sections of its explanation.
class Explanation {
public:
    Explanation(Simulation& simulation, const ExplainOptions& options)
        : simulation_(simulation), options_(options), learning_(simulation),
          listening_(simulation.module<Declarative>().retrieval_started.connect(
              [this](const RetrievalRecord& record) { retrieval_ = record; })) {}

    /// After a reset.
    void forget() {
        retrieval_.reset();
        learning_.forget();
    }

    void print_sections() const {
        explain_buffers(simulation_);
        explain_productions(simulation_);
        explain_retrieval(simulation_, retrieval_, options_.candidates.value());
        print(learning_.text() + simulation_.accounts());
    }

private:
    Simulation& simulation_;
    const ExplainOptions& options_;
    std::optional<RetrievalRecord> retrieval_;
    LearningAccount learning_;
    Listening listening_;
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
                      to_seconds(simulation.now()), part.answered.empty() ? "" : ", where it ends"));
    explanation.print_sections();
    print_diagnostics(replay->warnings());
    // Explaining may draw random numbers, so the rest of the part cannot just be run from here.
    print(fmt::format("\nIn the end: {}\n",
                      printable(part.answered.empty() ? replay->answer() : part.answered)));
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
