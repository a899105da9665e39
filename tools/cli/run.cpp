#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/run_report.hpp"
#include "cli/run_start.hpp"
#include "cli/trace_text.hpp"
#include "declarative/declarative.hpp"
#include "kernel/files.hpp"
#include "lab/links/export.hpp"
#include "procedural/procedural.hpp"
#include "support/paths.hpp"
#include "support/ranges.hpp"

#include <chrono>
#include <filesystem>
#include <fmt/core.h>
#include <set>

namespace cogspan::cli {
namespace {

constexpr double default_seconds = 60;

struct RunOptions : RunStart {
    std::optional<double> time;
    std::string trace = "text";
    std::optional<std::uint64_t> repeat = 1;
    bool stats = false;
    std::string associations;
    std::string report;
    std::string save_state;
};

void declare_run(Options& command, RunOptions& options) {
    options.declare(command);
    command.add_number("--time", options.time, "S", {.low = 0, .high = limits::seconds},
                       "Simulated seconds to run for, at most (default: 60)");
    command.add_choice("--trace", options.trace, {"text", "jsonl", "none"}, "The form of the trace");
    command.add_count("--repeat", options.repeat,
                      "Runs, each from a reset and with its own noise; files describe the last");
    command.add_flag("--stats", options.stats,
                     "End with a line of JSON: runs, firings, retrievals, run_seconds");
    command.add("--associations", options.associations, "FILE",
                "Write the links at the end, as .csv, .dot or .graphml");
    command.add("--report", options.report, "FILE.html",
                "Write a page with the modules' timeline and the links");
    command.add("--save-state", options.save_state, "FILE", "Save all that has changed, to go on from later");
}

/// What it takes to repeat the run, without the user's folders.
std::string describe_run(const Simulation& simulation, const RunOptions& options, const TraceEvent& stop) {
    std::string text = fmt::format("The model is {}.", file_name(options.model));
    if (!options.load_state.empty())
        text += fmt::format(" It went on from the state in {}.", file_name(options.load_state));
    if (options.given_seed(simulation.model()) || options.load_state.empty())
        text += fmt::format(" The seed is {}.", options.used_seed(simulation.model()));
    for (const Setting& setting : options.settings)
        text += fmt::format(" {} is set to {}.", setting.name, setting.value);
    if (options.repeat > 1) text += fmt::format(" This is the last of {} runs.", *options.repeat);
    return text + fmt::format(" At {:.3f} s the run stopped, {}.", to_seconds(stop.time), stop.detail);
}

/// A trace ends by saying that the time ran out. These results would pass for those of a whole run.
void refuse_results_cut_short(const RunOptions& options) {
    const char* option = !options.associations.empty() ? "--associations"
                         : !options.save_state.empty() ? "--save-state"
                         : !options.report.empty()     ? "--report"
                         : options.stats               ? "--stats"
                                                       : nullptr;
    if (option == nullptr) return;
    const std::string message =
        fmt::format("the model was still running after the default {} s, so {} would describe a run that was "
                    "cut short; give --time to say how long it should run",
                    default_seconds, option);
    throw InputError(options.model, message);
}

/// Before the run, so that a long one is not lost to a slip in a file's name.
void check_outputs(const RunOptions& options) {
    namespace fs = std::filesystem;
    std::set<fs::path> taken;
    std::error_code unused;
    // A state may be saved over the one that was loaded.
    if (!options.load_state.empty() && !fs::equivalent(options.load_state, options.save_state, unused))
        taken.insert(fs::weakly_canonical(fs::absolute(options.load_state), unused));
    for (const std::string& path : {options.associations, options.report, options.save_state}) {
        if (path.empty()) continue;
        if (!taken.insert(fs::weakly_canonical(fs::absolute(path), unused)).second)
            throw InputError(path, "two options name this file; give each its own");
        if (fs::equivalent(path, options.model, unused))
            throw InputError(path, "this is the model itself; name another file to write");
    }
    if (!options.associations.empty()) require_place_for_links(options.associations);
    if (!options.report.empty()) require_place_for_report(options.report);
    if (!options.save_state.empty()) require_place_for_state(options.save_state);
}

void run_model(const RunOptions& options, const Catalogue& catalogue) {
    check_outputs(options);
    std::vector<Diagnostic> warnings;
    const auto model = load_model(options.model, catalogue, options.settings, &warnings);
    const SourceFile state = options.read_state();
    const Random seeded(options.used_seed(*model));
    const std::uint64_t runs = options.repeat.value();
    const Time length = clock_ms(options.time.value_or(default_seconds));

    Simulation simulation(model);
    const auto& procedural = simulation.module<Procedural>();
    const auto& declarative = simulation.module<Declarative>();

    std::optional<Timeline> timeline;
    if (options.trace != "none")
        simulation.trace_to([line = options.trace == "text" ? text_line : json_line](
                                const TraceEvent& event) { print(line(event)); });

    TraceEvent stop;
    std::uint64_t firings = 0;
    std::uint64_t retrievals = 0;
    const auto started = std::chrono::steady_clock::now();
    for (std::uint64_t run = 0; run < runs; ++run) {
        options.begin(simulation, state, seeded, run);
        if (run + 1 == runs && !options.report.empty()) timeline.emplace(simulation);
        const StopReason reason = simulation.run_until(simulation.now() + length);
        stop = stop_event(reason, simulation.now());
        simulation.trace(stop.module, stop.event, stop.detail, stop.type);
        if (reason == StopReason::time_limit && !options.time) refuse_results_cut_short(options);
        firings += procedural.firings();
        retrievals += declarative.retrievals();
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;

    std::vector<Diagnostic> later = counted_warnings(simulation.warnings(), model->source.name);
    if (!options.associations.empty() && declarative.spreading() == nullptr)
        later.push_back(
            {Severity::warning, "there are no links to write: set :association, or :mas for the fan rule"});
    print_diagnostics(later);
    append(warnings, later);

    if (!options.save_state.empty()) write_file(options.save_state, save_state(simulation));
    if (!options.associations.empty())
        write_file(options.associations,
                   export_links(links_table(simulation), link_format(options.associations)));
    if (timeline)
        write_file(options.report, run_report(simulation, describe_run(simulation, options, stop),
                                              std::move(warnings), *timeline));
    if (options.stats)
        print(fmt::format("{{\"runs\":{},\"firings\":{},\"retrievals\":{},\"run_seconds\":{:.9f}}}\n", runs,
                          firings, retrievals, elapsed.count()));
}

} // namespace

Subcommand run_command() {
    return subcommand("run", "Run a model and print its trace", declare_run, run_model);
}

} // namespace cogspan::cli
