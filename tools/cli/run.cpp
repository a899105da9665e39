#include "bold/bold.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/run_start.hpp"

#include "compilation/compilation.hpp"
#include "declarative/declarative.hpp"
#include "declarative/learning_rule.hpp"
#include "inspector/page.hpp"
#include "inspector/part_recorder.hpp"
#include "kernel/files.hpp"
#include "lab/links/export.hpp"
#include "procedural/procedural.hpp"
#include "script/trace_text.hpp"
#include "support/csv.hpp"
#include "support/paths.hpp"
#include "support/ranges.hpp"

#include <chrono>
#include <filesystem>
#include <fmt/core.h>
#include <set>

namespace cogspan::cli {
namespace {

constexpr double default_seconds = 60;
constexpr std::string_view window_remedy =
    "choose a window of time with --from and --to, or one --list or --trial";
constexpr std::string_view productions_heading = ";; Productions learned by compilation in cogspan";

struct RunOptions : RunStart {
    std::optional<double> time;
    std::string trace;
    std::optional<std::uint64_t> repeat;
    bool stats = false;
    std::string associations;
    std::string productions;
    std::string bold;
    std::string report;
    std::string save_state;

    RecorderOptions recorder;
    bool only_page = false; ///< for `inspect`
};

void declare_run(Options& command, RunOptions& options) {
    options.declare(command);
    command.add_number("--time", options.time, "S", {.low = 0, .high = limits::seconds},
                       "Simulated seconds to run for, at most (default: 60)");
    command.add_choice("--trace", options.trace, {"text", "jsonl", "none"},
                       "The form of the trace (default: text, as the model's :v and :trace-detail have it)");
    command.add_count("--repeat", options.repeat,
                      "Runs, each from a reset and with its own noise; files describe the last (default: 1)");
    command.add_flag("--stats", options.stats,
                     "End with a line of JSON: runs, firings, retrievals, run_seconds");
    command.add("--associations", options.associations, "FILE",
                "Write the links at the end, as .csv, .dot or .graphml");
    command.add("--productions", options.productions, "FILE",
                "Write the productions that were learned, as rules");
    command.add("--bold", options.bold, "FILE.csv",
                "Write each module's predicted BOLD response, which --report then draws too");
    command.add("--report", options.report, "FILE.html", "Write the page that `inspect` writes");
    command.add("--save-state", options.save_state, "FILE", "Save all that has changed, to go on from later");
}

void declare_inspect(Options& command, RunOptions& options) {
    options.only_page = true;
    options.trace = "none";
    options.declare(command);
    command.add("--out", options.report, "FILE.html", "The page to write").required = true;
    constexpr Range seconds{.low = 0, .high = limits::seconds};
    command.add_number("--time", options.time, "S", seconds,
                       "Simulated seconds to run for, at most (default: until --to, or else 60)");
    command.add_number("--from", options.recorder.from, "S", seconds, "Record from this time in the trace");
    command.add_number("--to", options.recorder.to, "S", seconds, "Record up to this time in the trace");
    command.add_count("--candidates", options.recorder.candidates,
                      "How many of each retrieval's candidates to keep (default: 10)");
}

/// What it takes to repeat the run, without the user's folders.
std::string describe_run(const Simulation& simulation, const RunOptions& options) {
    std::string text = fmt::format("The model is {}.", file_name(options.path()));
    if (!options.load_state.empty())
        text += fmt::format(" It went on from the state in {}.", file_name(options.load_state));
    if (options.given_seed(simulation.model()) || options.load_state.empty())
        text += fmt::format(" The seed is {}.", options.used_seed(simulation.model()));
    text += describe_settings(options.settings);
    for (const auto& [table, path] : options.knowledge.paths)
        text += fmt::format(" The table {} is {}.", table, file_name(path));
    if (options.repeat > 1) text += fmt::format(" This is the last of {} runs.", *options.repeat);
    return text;
}

/// A trace ends by saying that the time ran out. This option's results would pass for those of a whole run.
const char* needs_whole_run(const RunOptions& options) {
    return options.only_page               ? nullptr
           : !options.associations.empty() ? "--associations"
           : !options.productions.empty()  ? "--productions"
           : !options.bold.empty()         ? "--bold"
           : !options.save_state.empty()   ? "--save-state"
           : !options.report.empty()       ? "--report"
           : options.stats                 ? "--stats"
                                           : nullptr;
}

/// Before the run, so that a long one is not lost to a slip in a file's name.
void check_outputs(const RunOptions& options, std::span<const std::string> inputs, std::string_view role) {
    namespace fs = std::filesystem;
    std::set<fs::path> taken;
    std::error_code unused;
    // A state may be saved over the one that was loaded.
    if (!options.load_state.empty() && !fs::equivalent(options.load_state, options.save_state, unused))
        taken.insert(fs::weakly_canonical(fs::absolute(options.load_state), unused));
    for (const std::string& path :
         {options.associations, options.productions, options.bold, options.report, options.save_state}) {
        if (path.empty()) continue;
        if (!taken.insert(fs::weakly_canonical(fs::absolute(path), unused)).second)
            throw InputError(path, "two options name this file; give each its own");
        for (const std::string& input : inputs)
            if (fs::equivalent(path, input, unused))
                throw InputError(path, fmt::format("this is {}; name another file to write", role));
    }
    if (!options.associations.empty()) require_place_for_links(options.associations);
    if (!options.productions.empty())
        require_replaceable(options.productions, "a list of learned productions",
                            [](std::string_view text) { return text.starts_with(productions_heading); });
    if (!options.bold.empty())
        require_replaceable(options.bold, "a BOLD response",
                            [](std::string_view text) { return text.starts_with("time,production,"); });
    if (!options.report.empty()) require_place_for_page(options.report);
    if (!options.save_state.empty()) require_place_for_state(options.save_state);
}

/// The trace, and the results that the options ask for.
class RunResults {
public:
    /// The `earlier` warnings have been printed.
    RunResults(const RunOptions& options, Simulation& simulation, std::vector<Diagnostic> earlier)
        : options_(options), simulation_(simulation), procedural_(simulation.module<Procedural>()),
          declarative_(simulation.module<Declarative>()) {
        if (recording_) recording_->warnings = std::move(earlier);
    }

    void start_trace() {
        if (options_.trace == "none" || std::exchange(tracing_, true)) return;
        simulation_.trace_to([this](const TraceEvent& event) { print(line(event)); });
        if (options_.trace.empty() && !simulation_.parameters().on(":v"))
            print_diagnostics(
                {{{Severity::note, "the model has :v nil, so there is no trace; give --trace text for one",
                   options_.path()}}});
    }

    /// Null unless a page is wanted.
    const std::shared_ptr<Recording>& recording() const { return recording_; }

    /// `conclude` makes the recording whole. After a fault of the model's, the page shows what led up to it.
    void run_with_page(const std::function<void()>& run, const std::function<void()>& conclude) {
        if (!recording_) return run();
        const Listening limit =
            options_.only_page ? refuse_past_limit(simulation_, *recording_, window_remedy) : Listening();
        try {
            run();
        } catch (const InputError& error) {
            if (recording_->is_over_limit() || recording_->step_count() == 0) throw;
            conclude();
            recording_->add_step({"------", "error", error.diagnostics().front().message, "failure"});
            recording_->warnings.insert(recording_->warnings.begin(), error.diagnostics().front());
            write_page(*recording_, options_.report);
            std::vector<Diagnostic> all = error.diagnostics();
            all.push_back({Severity::note, "this page shows the run up to there", options_.report});
            throw InputError(std::move(all));
        }
        conclude();
    }

    /// The modules count from their last reset.
    struct Counts {
        std::uint64_t firings = 0;
        std::uint64_t retrievals = 0;
    };
    Counts counts() const { return {procedural_.firings(), declarative_.retrievals()}; }
    void count_since(Counts before) {
        total_.firings += procedural_.firings() - before.firings;
        total_.retrievals += declarative_.retrievals() - before.retrievals;
    }

    /// The `later` warnings are those that have not been printed.
    void finish(std::vector<Diagnostic> later) {
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started_;
        if (!options_.associations.empty() && declarative_.spreading() == nullptr)
            later.push_back({Severity::warning,
                             "there are no links to write: set :association, or :mas for the fan rule"});
        const std::string learned =
            options_.productions.empty() ? "" : simulation_.module<Compilation>().listing();
        if (!options_.productions.empty() && learned.empty() && !simulation_.parameters().on(":epl"))
            later.push_back({Severity::warning, "there are no learned productions to write: set :epl t"});
        if (recording_) append(recording_->warnings, later);
        if (recording_ && recording_->is_over_limit())
            later.push_back(
                {Severity::warning,
                 describe_cut(*recording_,
                              "the page ends there, and `inspect` can show a later window of time")});
        print_diagnostics(later);

        if (!options_.save_state.empty()) write_file(options_.save_state, save_state(simulation_));
        if (!options_.associations.empty())
            write_file(options_.associations,
                       export_links(links_table(simulation_), link_format(options_.associations)));
        if (!options_.productions.empty())
            write_file(options_.productions, fmt::format("{}\n{}", productions_heading, learned));
        if (!options_.bold.empty()) write_file(options_.bold, to_csv(bold_response(simulation_)));
        if (recording_) write_page(*recording_, options_.report);
        if (options_.stats)
            print(fmt::format("{{\"runs\":{},\"firings\":{},\"retrievals\":{},\"run_seconds\":{:.9f}}}\n",
                              options_.repeat.value_or(1), total_.firings, total_.retrievals,
                              elapsed.count()));
    }

private:
    std::string line(const TraceEvent& event) const {
        if (options_.trace == "jsonl") return json_line(event);
        if (options_.trace == "text") return text_line(event, "medium");
        const Parameters& parameters = simulation_.parameters();
        return parameters.on(":v") ? text_line(event, parameters.text(":trace-detail")) : "";
    }

    const RunOptions& options_;
    Simulation& simulation_;
    const Procedural& procedural_;
    const Declarative& declarative_;
    const std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
    bool tracing_ = false;
    const std::shared_ptr<Recording> recording_ =
        options_.report.empty() ? nullptr : std::make_shared<Recording>();
    Counts total_;
};

Time end_of_run(const RunOptions& options, Time start) {
    if (options.time) return start + clock_ms(*options.time);
    if (options.recorder.to) return clock_ms(*options.recorder.to);
    return std::max(start, clock_ms(options.recorder.from.value_or(0))) + clock_ms(default_seconds);
}

void run_model(const RunOptions& options, const Catalogue& catalogue) {
    check_outputs(options, options.paths, "the model itself");
    std::vector<Diagnostic> warnings;
    const auto model = options.open_model(catalogue, warnings);
    const SourceFile state = options.read_state();
    const Random seeded(options.used_seed(*model));
    const std::uint64_t runs = options.repeat.value_or(1);

    Simulation simulation(model);
    RunResults results(options, simulation, std::move(warnings));
    results.start_trace();
    WarningLog log;
    std::optional<Recorder> recorder;
    bool is_cut_short = false;
    const auto run_all = [&] {
        for (std::uint64_t run = 0; run < runs; ++run) {
            options.begin(simulation, state, seeded, run);
            if (run + 1 == runs && results.recording())
                recorder.emplace(simulation, results.recording(), options.recorder);
            const StopReason reason = simulation.run_until(end_of_run(options, simulation.now()));
            log.add(simulation.take_warnings(),
                    {{run, 0}, runs == 1 ? "" : "run " + std::to_string(run + 1)});
            const TraceEvent stop = stop_event(reason, simulation.now());
            simulation.trace(stop.module, stop.event, stop.detail, stop.type);
            is_cut_short = reason == StopReason::time_limit && !options.time;
            if (is_cut_short && needs_whole_run(options) != nullptr) return;
            results.count_since({});
        }
    };
    const auto conclude = [&] {
        if (recorder) recorder->flush();
        results.recording()->description = describe_run(simulation, options);
    };
    results.run_with_page(run_all, conclude);
    if (const char* option = needs_whole_run(options); is_cut_short && option != nullptr)
        throw InputError(
            options.path(),
            fmt::format(
                "the model was still running after the default {} s, so {} would describe a run that was "
                "cut short; give --time to say how long it should run",
                default_seconds, option));
    std::vector<Diagnostic> later = log.diagnostics(*model);
    if (const auto silence = why_nothing_spread(simulation)) later.push_back(*silence);
    results.finish(std::move(later));
}

void run_person(const RunOptions& options, const Catalogue& catalogue) {
    if (options.time) throw UsageError("--time is not for an experiment, whose design says how long it runs");
    if (options.repeat)
        throw UsageError("--repeat is not for an experiment; for another run, give another --subject");
    if (!options.save_state.empty())
        throw UsageError(
            "--save-state is not for an experiment, since a state does not hold the task's progress");
    std::vector<Diagnostic> warnings;
    const std::unique_ptr<Replay> replay = options.open_experiment(catalogue, warnings);
    std::vector<std::string> inputs = input_paths(replay->experiment().source.files);
    inputs.push_back(options.person.fit);
    check_outputs(options, inputs, "one of the experiment's own files");

    Simulation& simulation = replay->simulation();
    RunResults results(options, simulation, std::move(warnings));
    std::optional<PartRecorder> recorder;
    if (results.recording()) recorder.emplace(*replay, results.recording(), options.recorder);
    RunResults::Counts before;
    const auto begun = [&](const Replay::Part& part) {
        if (recorder) recorder->begin(part);
        before = results.counts();
        results.start_trace();
    };
    const auto ended = [&](const Replay::Part& part) {
        results.count_since(before);
        if (recorder) recorder->end(part);
    };
    const auto conclude = [&] {
        if (recorder) recorder->flush();
    };
    Replay::Part last;
    results.run_with_page([&] { last = replay->run(begun, ended); }, conclude);
    std::vector<Diagnostic> later = replay->warnings();
    // Earlier in the session, there may have been no occasion yet.
    if (const auto silence = why_nothing_spread(simulation); silence && last.ends_session)
        later.push_back(*silence);
    results.finish(std::move(later));
}

void run(const RunOptions& given, const Catalogue& catalogue) {
    RunOptions options = given;
    if (!options.bold.empty()) options.settings.push_back({":bold", "t"});
    (options.is_experiment() ? run_person : run_model)(options, catalogue);
}

} // namespace

Subcommand run_command() {
    return subcommand("run", "Run a model, on its own or inside an experiment, and print its trace",
                      declare_run, run);
}

Subcommand inspect_command() {
    return subcommand("inspect", "Record a run as a page in which to see why the model did what it did",
                      declare_inspect, run);
}

} // namespace cogspan::cli
