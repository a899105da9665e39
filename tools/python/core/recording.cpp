// The inspector. cogspan/_recording.py has the public face.
#include "conversions.hpp"
#include "gil.hpp"
#include "inspector/page.hpp"
#include "inspector/part_recorder.hpp"
#include "lab/jobs/replay_options.hpp"
#include "standard/catalogue.hpp"
#include "support/ranges.hpp"

namespace cogspan::python {
namespace {

constexpr std::string_view window_remedy = "choose a window of time with start and end";

RecorderOptions recorder_options(std::optional<double> from, std::optional<double> to,
                                 std::optional<std::uint64_t> candidates) {
    for (const std::optional<double> time : {from, to})
        if (time) checked_duration(*time);
    return {from, to, candidates};
}

/// Returns the warnings.
std::vector<std::string> record_replay(const std::shared_ptr<Recording>& recording, const std::string& path,
                                       const std::map<std::string, std::string>& choices,
                                       const SettingPairs& settings, std::optional<std::uint64_t> seed,
                                       const py::dict& callables, const RecorderOptions& options) {
    if (!lower_case(path).ends_with(".json"))
        throw InputError(path, "this is no experiment file; to record a model, use Simulation.record");
    ReplayOptions person;
    Options declared;
    person.declare(declared);
    for (const auto& [flag, text] : choices)
        declared.list.at(index_of(declared.list, flag, &Option::name)).take(text);
    const auto bind = function_binder(callables);
    without_gil([&] {
        const std::unique_ptr<Replay> replay =
            person.open(path, standard_catalogue(), to_settings(settings), seed, bind);
        PartRecorder recorder(*replay, recording, options);
        const Listening limit = refuse_past_limit(replay->simulation(), *recording, window_remedy);
        replay->run([&](const Replay::Part& part) { recorder.begin(part); },
                    [&](const Replay::Part& part) { recorder.end(part); });
        recorder.flush();
        for (const auto& some : {replay->experiment().warnings, replay->setup().warnings, replay->warnings()})
            append(recording->warnings, some);
    });
    return texts(recording->warnings);
}

} // namespace

void bind_recording(py::module_& module) {
    module.def("require_place_for_page", require_place_for_page);
    py::class_<RecorderOptions>(module, "RecorderOptions").def(py::init(&recorder_options));
    py::class_<Recording, std::shared_ptr<Recording>>(module, "Recording")
        .def(py::init<>())
        .def("replay", record_replay)
        .def("describe", [](Recording& self, std::string text) { self.description = std::move(text); })
        .def("warnings",
             [](const Recording& self) {
                 return self.is_over_limit() ? std::vector{describe_cut(self, window_remedy)}
                                             : std::vector<std::string>();
             })
        .def("page", inspector_page)
        .def("save", write_page);
}

} // namespace cogspan::python
