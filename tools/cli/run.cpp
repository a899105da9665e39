#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/run_report.hpp"
#include "cli/run_start.hpp"
#include "cli/trace_text.hpp"
#include "declarative/declarative.hpp"
#include "kernel/files.hpp"
#include "lab/data/input_files.hpp"
#include "lab/links/export.hpp"
#include "procedural/procedural.hpp"

#include "support/paths.hpp"
#include <chrono>
#include <filesystem>
#include <fmt/core.h>
#include <set>

namespace cogspan::cli {
namespace {

constexpr double default_seconds = 60;

struct RunOptions {
    std::string model;
    double time = -1; ///< negative unless it is given
    std::string trace = "text";
    std::uint64_t repeat = 1;
    bool stats = false;
    std::string associations;
    std::string report;
    std::string save_state;
    std::string load_state;
    std::optional<std::uint64_t> seed;
    std::vector<Setting> settings;
};

void declare_run(Subcommand& command, RunOptions& options) {
    command.add("MODEL", options.model, "A rule file").required().called("FILE");
    command
        .add("--time", options.time, "Simulated seconds to run for, at most (default: 60)",
             {.low = 0, .high = limits::seconds})
        .called("S");
    command.add("--trace", options.trace, "The form of the trace").one_of({"text", "jsonl", "none"});
    command.add("--repeat", options.repeat,
                "Runs, each from a reset and with its own noise; files describe the last");
    command.add("--stats", options.stats, "End with a line of JSON: runs, firings, retrievals, run_seconds");
    command
        .add("--associations", options.associations, "Write the links at the end, as .csv, .dot or .graphml")
        .called("FILE");
    command.add("--report", options.report, "Write a page with the modules' timeline and the links")
        .called("FILE.html");
    command.add("--save-state", options.save_state, "Save all that has changed, to go on from later")
        .called("FILE");
    command.add("--load-state", options.load_state, "Go on from a saved state").called("FILE");
    command.add_seed(options.seed);
    command.add_settings(options.settings);
}

std::vector<Spreading::Link> links_of(const Simulation& simulation) {
    const Spreading* spreading = simulation.module<Declarative>().spreading();
    return spreading != nullptr ? spreading->links() : std::vector<Spreading::Link>();
}

/// What it takes to repeat the run, without the user's folders.
std::string describe_run(const Simulation& simulation, const RunOptions& options,
                         std::optional<std::uint64_t> seed, const TraceEvent& stop) {
    std::string text = fmt::format("The model is {}.", file_name(options.model));
    if (!options.load_state.empty())
        text += fmt::format(" It went on from the state in {}.", file_name(options.load_state));
    if (seed || options.load_state.empty())
        text += fmt::format(" The seed is {}.", seed.value_or(simulation.model().seed().value_or(1)));
    for (const Setting& setting : options.settings)
        text += fmt::format(" {} is set to {}.", setting.name, setting.value);
    if (options.repeat > 1) text += fmt::format(" This is the last of {} runs.", options.repeat);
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
    throw InputError(Diagnostic{.message = message, .file = options.model});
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
            throw InputError(
                Diagnostic{.message = "two options name this file; give each its own", .file = path});
        if (fs::equivalent(path, options.model, unused))
            throw InputError(
                Diagnostic{.message = "this is the model itself; name another file to write", .file = path});
    }
    if (!options.associations.empty()) require_place_for_links(options.associations);
    if (!options.report.empty()) require_place_for_report(options.report);
    if (!options.save_state.empty()) require_place_for_state(options.save_state);
}

void run_model(const RunOptions& options) {
    check_outputs(options);
    std::vector<Diagnostic> warnings;
    const auto model = load_model(options.model, options.settings, &warnings);
    const SourceFile state = options.load_state.empty() ? SourceFile() : read_source(options.load_state);
    const auto seed = given_seed(*model, options.seed, options.settings);
    const bool timed = options.time >= 0;
    const Time length = clock_ms(timed ? options.time : default_seconds);
    Simulation simulation(model);
    const auto& procedural = simulation.module<Procedural>();
    const auto& declarative = simulation.module<Declarative>();

    std::optional<Timeline> timeline;
    const auto line = options.trace == "text" ? text_line : options.trace == "jsonl" ? json_line : nullptr;
    const auto listen = [&](const TraceEvent& event) {
        if (line != nullptr) print(line(event));
        if (timeline) timeline->note(event);
    };
    if (line != nullptr) simulation.trace_to(listen);

    TraceEvent stop;
    std::uint64_t firings = 0;
    std::uint64_t retrievals = 0;
    const auto started = std::chrono::steady_clock::now();
    for (std::uint64_t run = 0; run < options.repeat; ++run) {
        simulation.reset(run_stream(*model, seed, run));
        if (!options.load_state.empty()) resume(simulation, state, seed, run);
        if (run + 1 == options.repeat && !options.report.empty()) {
            timeline.emplace(simulation);
            simulation.trace_to(listen);
            simulation.after_each_event([&] { timeline->poll(); });
        }
        const StopReason reason = simulation.run_until(simulation.now() + length);
        stop = stop_event(reason, simulation.now());
        simulation.trace(stop.module, stop.event, stop.detail);
        if (reason == StopReason::time_limit && !timed) refuse_results_cut_short(options);
        firings += procedural.firings();
        retrievals += declarative.retrievals();
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;

    std::vector<Diagnostic> later = warnings_of(simulation);
    if (!options.associations.empty() && declarative.spreading() == nullptr)
        later.push_back(
            {Severity::warning, "there are no links to write: set :association, or :mas for the fan rule"});
    print_diagnostics(later);
    warnings.insert(warnings.end(), later.begin(), later.end());

    if (!options.save_state.empty()) write_file(options.save_state, save_state(simulation));
    if (!options.associations.empty())
        write_file(options.associations,
                   export_links(simulation, links_of(simulation), link_format(options.associations)));
    if (timeline)
        write_file(options.report, run_report(simulation, describe_run(simulation, options, seed, stop),
                                              std::move(warnings), *timeline, links_of(simulation)));
    if (options.stats)
        print(fmt::format("{{\"runs\":{},\"firings\":{},\"retrievals\":{},\"run_seconds\":{:.9f}}}\n",
                          options.repeat, firings, retrievals, elapsed.count()));
}

} // namespace

void add_run_command(CommandLine& line) {
    line.add("run", "Run a model and print its trace", declare_run, run_model);
}

} // namespace cogspan::cli
