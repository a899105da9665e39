// simulate, score, condition, sweep, fit and compare. cogspan/_jobs.py has the public face.
#include "conversions.hpp"
#include "gil.hpp"
#include "kernel/simulation.hpp"
#include "lab/jobs/job.hpp"
#include "standard/catalogue.hpp"
#include "support/json.hpp"
#include "support/ranges.hpp"

#include <pybind11/functional.h>

namespace cogspan::python {
namespace {

/// From a Driver of cogspan/_driver.py.
ExperimentFunction experiment_function(const py::object& driver) {
    const auto call = [driver = share(driver)](std::span<const Setting> settings, std::uint64_t seed,
                                               const ExperimentFunction::Names& human) {
        using Row = std::tuple<std::string, Levels, double, std::optional<double>>;
        const GilHeld gil;
        const py::dict texts;
        for (const Setting& setting : settings) texts[py::str(setting.name)] = setting.value;
        auto [conditions, rows] =
            call_python(*driver, py::make_tuple(texts, seed, human.measures, human.conditions))
                .cast<std::pair<std::vector<std::string>, std::vector<Row>>>();
        ExperimentFunction::Person person{std::move(conditions)};
        for (auto& [measure, levels, value, n] : rows)
            person.rows.push_back({std::move(measure), std::move(levels), value, n});
        return person;
    };
    return {driver.attr("name").cast<std::string>(), driver.attr("code").cast<std::string>(), call};
}

std::unique_ptr<Job> make_job(const std::string& name,
                              const std::map<std::string, std::vector<std::string>>& options,
                              const std::string& reading, const py::dict& callables, const py::object& driver,
                              FileTexts tables, FileTexts files) {
    std::unique_ptr<Job> job;
    for (const auto make : all_jobs)
        if (auto made = make(); made->name == name) job = std::move(made);
    if (!job) throw std::logic_error("there is no job " + name);
    for (const auto& [flag, texts] : options) {
        const auto option = std::ranges::find(job->options.list, flag, &Option::name);
        if (option == job->options.list.end()) throw std::logic_error("there is no option " + flag);
        if (texts.size() > 1 && !option->repeatable) throw UsageError(flag + " takes one value");
        for (const std::string& text : texts) option->take(text);
    }
    const SourceFile keywords{"<keywords>", reading};
    job->data = read_data_options(Json::parse(keywords));

    job->host = {.catalogue = standard_catalogue(),
                 .prepare = function_binder(callables),
                 .files = std::move(files),
                 .tables = std::move(tables),
                 .wants_tables = true};
    if (!driver.is_none()) job->host.experiment = experiment_function(driver);
    return job;
}

/// Returns the tables, a sweep's as text, and the warnings.
py::tuple run_job(Job& job, const py::object& spread) {
    std::vector<std::string> warnings;
    job.host.tell = [&](std::span<const Diagnostic> told) { append(warnings, texts(told)); };
    if (!spread.is_none())
        job.host.spread = [&](const Pieces& pieces, const FileTexts& files) {
            const GilHeld gil;
            call_python(spread, py::make_tuple(pieces.count, pieces.request, pieces.keep, files));
        };
    const JobResults results = without_gil([&] { return job.run(); });
    const py::dict tables;
    for (const auto& [name, table] : results.tables) tables[py::str(name)] = to_python(table);
    return py::make_tuple(tables, results.csv, warnings);
}

} // namespace

void bind_jobs(py::module_& module) {
    py::class_<Job>(module, "Job")
        .def(py::init(&make_job))
        .def("run", run_job)
        .def("run_piece", [](Job& job, const std::string& request) {
            return without_gil([&] { return job.run_piece(request); });
        });
}

} // namespace cogspan::python
