// Whole jobs: simulate, score, condition, sweep and fit. cogspan/_lab.py and _search.py have the public face.
#include "conversions.hpp"
#include "gil.hpp"
#include "kernel/files.hpp"
#include "kernel/simulation.hpp"
#include "lab/conditioning/conditioning.hpp"
#include "lab/data/input_files.hpp"
#include "lab/experiment/results.hpp"
#include "lab/fit/fit.hpp"
#include "lab/fit/open.hpp"
#include "lab/fit/sweep.hpp"
#include "lab/jobs/score.hpp"
#include "standard/catalogue.hpp"
#include "support/interrupt.hpp"

namespace cogspan::python {
namespace {

using Texts = std::vector<std::string>;
using Count = std::optional<std::size_t>;
using Folder = std::optional<std::string>;

/// Reads the entries of a dict into fields of any type.
struct Fields {
    const py::dict& entries;

    template <class T>
    void operator()(const char* key, T& field) const {
        field = entries[key].cast<T>();
    }
    void operator()(const char* key, std::vector<Setting>& field) const {
        field = to_settings(entries[key].cast<SettingPairs>());
    }
};

constexpr Monitor with_bar{.show_progress = true};

/// Lets other threads run, and answers Ctrl-C.
template <class Work>
auto without_gil(Work work) {
    const InterruptWatch watch(check_signals);
    const GilReleased released;
    return work();
}

DataOptions read_data_options(const py::dict& entries) {
    DataOptions options;
    const Fields read{entries};
    read("columns", options.columns);
    read("constant", options.constants);
    read("times", options.times);
    read("separator", options.separator);
    read("encoding", options.encoding);
    read("same_people", options.same_people);
    for (const std::string& text : entries["where"].cast<Texts>()) options.add_filter(text);
    for (const auto& [column, from, to] : entries["recode"].cast<std::vector<std::array<std::string, 3>>>())
        options.recode.push_back({column, from, to});
    return options;
}

ExperimentSource read_experiment_source(const py::dict& entries) {
    ExperimentSource source;
    const Fields read{entries};
    read("path", source.path);
    read("model", source.model);
    read("human", source.human);
    read("files", source.files);
    source.data = read_data_options(entries["reading"]);
    return source;
}

std::function<void(Simulation&)> binder(const py::dict& job) {
    std::map<std::string, Function> functions;
    for (const auto& [name, callable] : job["functions"].cast<py::dict>())
        functions[name.cast<std::string>()] = host_function(py::reinterpret_borrow<py::object>(callable));
    return [functions](Simulation& simulation) {
        for (const auto& [name, function] : functions) simulation.bind(name, function);
    };
}

/// Leaves the text of every file in the job, which another machine can then run.
Studies open_studies(const py::dict& job) {
    Studies studies;
    for (const py::dict& entries : job["sources"].cast<std::vector<py::dict>>()) {
        ExperimentSource source = read_experiment_source(entries);
        const auto learner = job["learner"].cast<std::string>();
        const auto prepare = binder(job);
        studies.push_back(without_gil([&] { return open_study(source, learner, prepare); }));
        entries["files"] = source.files;
    }
    return studies;
}

template <class Options>
Options read_common_options(const py::dict& job) {
    Options options;
    const Fields read{job};
    read("settings", options.settings);
    read("seed", options.seed);
    read("subjects", options.subjects);
    read("jobs", options.jobs);
    if constexpr (requires { options.scoring; }) {
        options.scoring.criterion = criterion_named(job["objective"].cast<std::string>());
        read("measures", options.scoring.measures);
        read("weights", options.scoring.weights);
    }
    return options;
}

/// An --out folder, if the caller wants one.
class Destination {
public:
    Destination(const Folder& path, Texts inputs) {
        if (path) folder_.emplace(*path, std::move(inputs));
    }

    OutputFolder* folder() { return folder_ ? &*folder_ : nullptr; }

    template <class Write>
    void write(std::vector<Diagnostic>& warnings, Write write) {
        if (!folder_) return;
        write(*folder_);
        std::ranges::copy(folder_->commit(), std::back_inserter(warnings));
    }

private:
    std::optional<OutputFolder> folder_;
};

py::tuple simulate_job(const py::dict& job, const Folder& out) {
    const ExperimentSource source = read_experiment_source(job["sources"].cast<py::list>()[0]);
    auto options = read_common_options<SimulateOptions>(job);
    options.monitor = with_bar;
    options.prepare = binder(job);
    std::vector<Diagnostic> warnings;
    Table comparisons;
    const Simulated simulated = without_gil([&] {
        const Experiment experiment = load_experiment(source);
        Destination destination(out, experiment.inputs());
        if (const OutputFolder* folder = destination.folder()) prepare_for_simulation(*folder);
        Simulated result = simulate(experiment, standard_catalogue(), options);
        const ModelRun runs[] = {{"model", experiment, result}};
        warnings = results_warnings(runs);
        comparisons = comparison_table(runs);
        destination.write(warnings, [&](OutputFolder& folder) { write_results(folder, runs); });
        return result;
    });
    return py::make_tuple(to_python(simulated.trials), to_python(simulated.summary.table()),
                          to_python(comparisons), texts(warnings));
}

py::tuple score_job(const Texts& paths, const py::dict& reading, const Texts& by, const Folder& out) {
    const DataOptions options = read_data_options(reading);
    const Scored scored = without_gil([&] {
        Scored result = score({paths, options, by});
        Destination destination(out, input_paths(result.request.files));
        destination.write(result.warnings, [&](OutputFolder& folder) { write_results(folder, result); });
        return result;
    });
    return py::make_tuple(to_python(scored.summary.table()), texts(scored.warnings));
}

py::tuple condition_job(const std::string& path, const Texts& learners, const SettingPairs& settings,
                        Count runs, std::optional<std::uint64_t> seed, std::size_t jobs, const Folder& out) {
    const ConditioningResults results = without_gil([&] {
        ConditioningPlan plan;
        plan.design = read_design(read_source(path));
        plan.learners = learners;
        plan.settings = to_settings(settings);
        plan.seed = seed.value_or(plan.seed);
        plan.runs = runs.value_or(plan.runs);
        Destination destination(out, {path});
        Progress progress(with_bar, "Conditioning", plan.steps());
        ConditioningResults done = condition(std::move(plan), jobs, &progress);
        destination.write(done.warnings, [&](OutputFolder& folder) { write_results(folder, done); });
        return done;
    });
    return py::make_tuple(to_python(responses_table(results)), texts(results.warnings));
}

Sweep make_sweep(const py::dict& job) {
    auto options = read_common_options<SweepOptions>(job);
    Fields{job}("vary", options.vary);
    Fields{job}("samples", options.samples);
    const auto study = open_studies(job).at(0);
    return without_gil([&] { return Sweep(study, options); });
}

/// A sweep on its way into a folder.
struct OpenSweep {
    OpenSweep(const Sweep& whole, const std::string& path)
        : sweep(whole), folder(path, study_inputs({whole.study()})), journal(sweep.open_journal(folder)) {}

    Texts finish() {
        sweep.run(*journal, with_bar);
        std::vector<Diagnostic> warnings = sweep.write(folder, *journal).warnings;
        std::ranges::copy(folder.commit(), std::back_inserter(warnings));
        journal->remove();
        return texts(warnings);
    }

    Sweep sweep;
    OutputFolder folder;
    std::unique_ptr<Journal> journal;
};

Fit make_fit(const py::dict& job) {
    auto options = read_common_options<FitOptions>(job);
    const Fields read{job};
    read("free", options.free);
    read("free_each", options.free_each);
    read("evaluations", options.evaluations);
    read("final_subjects", options.final_subjects);
    read("resamples", options.resamples);
    read("local", options.local);
    const Studies studies = open_studies(job);
    return without_gil([&] { return Fit(studies, options); });
}

/// `elsewhere`, unless it is None, fits the participants: it takes their number and the start, and returns
/// their estimates.
py::tuple run_fit(const Fit& fit, bool per_participant, const py::object& elsewhere, const Folder& out) {
    const std::size_t people = per_participant ? fit.participants().size() : 0;
    Destination destination(out, study_inputs(fit.studies()));
    if (OutputFolder* folder = destination.folder()) prepare_for_fit(*folder, fit);
    FitResult result = without_gil([&] { return fit.run(with_bar); });
    if (people > 0 && elsewhere.is_none())
        result.participants = without_gil([&] { return fit.run_participants(result.point, with_bar); });
    else if (people > 0)
        for (const std::string& json : elsewhere(people, result.point).cast<Texts>())
            result.participants.push_back(Estimates::from_json(json));

    std::vector<Diagnostic> warnings = fit_warnings(fit, result);
    without_gil(
        [&] { destination.write(warnings, [&](OutputFolder& folder) { write_fit(folder, fit, result); }); });
    py::dict settings;
    for (std::size_t study = 0; study < result.runs.size(); ++study) {
        const py::dict own;
        for (const Setting& setting : result.runs[study].run.settings)
            own[py::str(setting.name)] = setting.value;
        settings[py::str(fit.studies()[study]->name)] = own;
    }
    return py::make_tuple(to_python(result.estimates.table()), to_python(result.estimates.scores()),
                          to_python(fit_comparisons(fit, result)),
                          people > 0 ? py::object(to_python(participant_table(fit, result))) : py::none(),
                          settings, texts(warnings));
}

} // namespace

void bind_lab(py::module_& module) {
    module.def("simulate", simulate_job).def("score", score_job).def("condition", condition_job);

    py::class_<Progress>(module, "Progress")
        .def(py::init([](const std::string& label, std::size_t total) {
            return std::make_unique<Progress>(with_bar, label, total);
        }))
        .def("advance", [](Progress& progress) { progress.advance(); });

    py::class_<Sweep>(module, "Sweep")
        .def(py::init(&make_sweep))
        .def("size", [](const Sweep& sweep) { return sweep.grid().size(); })
        .def("run_cell", [](const Sweep& sweep, std::size_t cell) {
            return without_gil([&] { return sweep.run_cell(cell, 1); });
        });
    py::class_<OpenSweep>(module, "OpenSweep")
        .def(py::init([](const Sweep& sweep, const std::string& path) {
            return without_gil([&] { return std::make_unique<OpenSweep>(sweep, path); });
        }))
        .def("finished", [](const OpenSweep& open) { return open.journal->finished(); })
        .def("has", [](const OpenSweep& open, std::size_t cell) { return open.journal->has(cell); })
        .def("add", [](OpenSweep& open, std::size_t cell,
                       const std::string& record) { open.journal->add(cell, record); })
        .def("finish", [](OpenSweep& open) { return without_gil([&] { return open.finish(); }); })
        .def("close", [](OpenSweep& open) { open.journal.reset(); });

    py::class_<Fit>(module, "Fit")
        .def(py::init(&make_fit))
        .def("run", run_fit)
        .def("run_participant", [](const Fit& fit, std::size_t index, const UnitPoint& start) {
            Progress progress({}, "", 0);
            return without_gil([&] { return fit.run_participant(index, start, progress).json(); });
        });
}

} // namespace cogspan::python
