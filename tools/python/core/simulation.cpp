// One simulated person, driven from Python. cogspan/_simulation.py has the public face.
#include "kernel/simulation.hpp"

#include "bold/bold.hpp"
#include "compilation/compilation.hpp"
#include "conversions.hpp"
#include "declarative/declarative.hpp"
#include "declarative/learning_rule.hpp"
#include "gil.hpp"
#include "inspector/recorder.hpp"
#include "kernel/files.hpp"
#include "kernel/state.hpp"
#include "lab/links/export.hpp"
#include "language/compile.hpp"
#include "procedural/procedural.hpp"
#include "script/explanation.hpp"
#include "script/script.hpp"
#include "standard/catalogue.hpp"
#include "support/interrupt.hpp"
#include "support/ranges.hpp"
#include "support/temporarily.hpp"
#include "support/text.hpp"

#include <fmt/core.h>
#include <set>
#include <thread>

namespace cogspan::python {
namespace {

using Events = std::vector<std::tuple<double, std::string, std::string, std::string>>;
constexpr std::size_t explained_candidates = 5;
/// Each table's name, its file's name, and its text.
using NamedTables = std::vector<std::tuple<std::string, std::string, std::string>>;

class Participant {
public:
    Participant(std::string name, std::string text, const SettingPairs& settings, const NamedTables& tables) {
        const InterruptWatch watch(check_signals);
        Knowledge knowledge;
        for (const auto& [table, file, csv] : tables)
            if (!knowledge.try_emplace(lower_case(table), make_source(file, csv)).second)
                throw InputError(fmt::format("the table '{}' is given twice; case does not count", table));
        Diagnostics diagnostics;
        simulation_ = std::make_unique<Simulation>(
            compile_model(make_source(std::move(name), std::move(text)), standard_catalogue(),
                          to_settings(settings), diagnostics, knowledge));
        warnings_ = texts(diagnostics.list());
        simulation_->module<Script>().retrievals.watch({.shared = explained_candidates});
    }

    /// Another thread gets the GIL while this one runs, but must leave the simulation alone.
    Simulation& use() const {
        if (runner_ != std::thread::id() && runner_ != std::this_thread::get_id())
            throw InputError("this simulation is running on another thread");
        return *simulation_;
    }
    /// A formula may only look.
    Simulation& change() const {
        Simulation& simulation = use();
        if (simulation.frozen_by != nullptr)
            throw InputError(fmt::format(
                "{} may only look at the model, so a function that it calls cannot change buffers or memory",
                simulation.frozen_by));
        if (in_signal_check_) throw InputError("a signal handler cannot change buffers or memory");
        return simulation;
    }
    Simulation& idle() const {
        Simulation& simulation = use();
        if (in_function_)
            throw InputError(
                "this cannot be done from a bound function, which is called in the middle of the "
                "model's work; do it once that work has returned");
        if (runner_ != std::thread::id()) throw InputError("this cannot be done while the simulation runs");
        return simulation;
    }
    bool in_function() const { return in_function_; }

    /// Calls Python in the middle of the model's work, in a run or outside one.
    template <class Call>
    auto call_out(Call call) {
        const GilHeld gil;
        const Temporarily working(runner_, std::this_thread::get_id());
        const Temporarily inside(in_function_, true);
        return call();
    }
    InterruptWatch watch_for_ctrl_c() {
        return InterruptWatch([this] {
            const Temporarily checking(in_signal_check_, true);
            call_out(check_signals);
        });
    }
    /// A change to a buffer first brings the attention network up to date, which may take long.
    template <class Change>
    void change_buffer(Change apply) {
        Simulation& simulation = change();
        const InterruptWatch watch = watch_for_ctrl_c();
        try {
            apply(simulation);
            simulation.settle();
        } catch (const py::error_already_set&) {
            simulation.abandon_step();
            throw;
        }
    }

    std::vector<std::string> take_warnings() {
        for (const RunWarning& warning : use().take_warnings())
            if (told_.size() < limits::diagnostics && told_.emplace(warning.message, warning.cause).second)
                warnings_.push_back(warning.diagnostic(simulation_->model()).text());
        if (const auto* rule = use().find_module<LearningRule>();
            rule != nullptr && rule->silence_has_lasted())
            warn_of_silence();
        return std::exchange(warnings_, {});
    }
    /// Once, if the model has a learning rule and nothing has spread.
    void warn_of_silence() {
        if (const auto silence = why_nothing_spread(use());
            silence && told_.emplace(silence->subject, Cause()).second)
            warnings_.push_back(silence->text());
    }

    Function function_of(py::object callable) {
        return [this, function = host_function(std::move(callable))](Simulation& simulation,
                                                                     std::span<const Value> arguments) {
            return call_out([&] { return function(simulation, arguments); });
        };
    }

    void bind(const std::string& name, py::object callable) {
        idle().bind(name, function_of(std::move(callable)));
    }

    /// Returns its result, and what it printed.
    std::pair<py::object, std::string> command(const std::string& name, const py::list& arguments) {
        Simulation& simulation = use();
        const CommandName found = find_command(lower_case(name), simulation.model().catalogue);
        if (!found)
            throw InputError(fmt::format(
                "a Simulation has no command '{}'; it has those that `cogspan commands` lists for anyone",
                name));
        if (in_signal_check_) change();
        if (runner_ == std::thread::id()) simulation.tidy();
        const Temporarily working(runner_, std::this_thread::get_id());
        FormArena arena;
        std::vector<Form> forms;
        for (const py::handle argument : arguments)
            forms.push_back(
                arena.unpack(from_python(simulation.names(), argument), nowhere, simulation.names()));
        std::string printed;
        const Listening listening = simulation.signals().traced.connect([&](const TraceEvent& event) {
            if (event.as<traced::Output>()) (printed += event.detail) += '\n';
        });
        const InterruptWatch watch = watch_for_ctrl_c();
        const py::object result =
            to_python(simulation.names(), simulation.dispatcher().execute(found, forms, nowhere));
        return {result, printed};
    }

    /// `watcher`, unless it is None, gets the events of each instant once that is over, and may end the run.
    const char* run(double seconds, bool full_time, const py::object& watcher) {
        Simulation& simulation = idle();
        const Time end = std::min(simulation.now() + checked_duration(seconds), clock_ms(limits::seconds));
        const Temporarily running(runner_, std::this_thread::get_id());
        const bool watched = !watcher.is_none();
        const Listening listening = watched ? keep_events() : Listening();
        events_.clear();

        const InterruptWatch watch = watch_for_ctrl_c();
        const GilReleased released;
        for (Time limit = watched ? simulation.now() : end;; limit = std::min(end, limit + 1)) {
            InterruptWatch::poll();
            const StopReason reason = simulation.run_until(limit);
            const bool happened = !events_.empty();
            if (happened) {
                const GilHeld gil;
                if (py::bool_(call_python(watcher, py::make_tuple(std::exchange(events_, {})))))
                    return "stopped";
            }
            if (reason == StopReason::stopped) return "stopped";
            if (happened) {
                limit = simulation.now() - 1; // the watcher may have scheduled something for this instant
            } else if (reason == StopReason::no_events) {
                if (full_time) simulation.advance_to(end);
                return full_time ? "time" : "idle";
            } else if (limit == end) {
                return "time";
            }
        }
    }

    /// The trace of one event of the queue, or nothing if that is empty.
    std::optional<Events> step() {
        Simulation& simulation = idle();
        const Temporarily running(runner_, std::this_thread::get_id());
        const InterruptWatch watch = watch_for_ctrl_c();
        const Listening listening = keep_events();
        return simulation.step() ? std::optional(std::exchange(events_, {})) : std::nullopt;
    }

    void record(std::shared_ptr<Recording> recording, const RecorderOptions& options) {
        recorder_.record(idle(), std::move(recording), options);
    }
    void flush_recording() {
        idle();
        recorder_.flush();
    }

    BufferId buffer_id(const std::string& name) const {
        const Model& model = use().model();
        if (const auto id = model.find_buffer(lower_case(name))) return *id;
        throw InputError(fmt::format("there is no buffer '{}'{}", name,
                                     suggest(name, collect(model.buffers, &BufferInfo::name))));
    }

    py::dict slots_to_python(ChunkView chunk) const {
        Simulation& simulation = use();
        py::dict slots;
        for (const Slot& slot : chunk)
            slots[py::str(lower_case(simulation.names().text(slot.name)))] =
                to_python(simulation.names(), simulation.true_name(slot.value));
        return slots;
    }

    /// Nil values are kept, since in a modification they remove their slots.
    std::vector<Slot> slots_from_python(const py::dict& given) const {
        Simulation& simulation = change();
        std::vector<Slot> slots;
        for (const auto& [key, value] : given) {
            const auto name = key.cast<std::string>();
            const auto slot = simulation.names().find(name);
            if (slot == symbols::isa) continue;
            if (!slot || !Value(*slot).is_name())
                throw InputError(fmt::format("the model has no slot '{}'; add it to a chunk-type", name));
            slots.push_back({*slot, simulation.true_name(from_python(simulation.names(), value))});
        }
        return slots;
    }

    Chunk chunk_from_python(const py::dict& given) const {
        Chunk chunk;
        for (const Slot& slot : slots_from_python(given)) chunk.set(slot.name, slot.value);
        return chunk;
    }

private:
    Listening keep_events() {
        events_.clear();
        return simulation_->signals().traced.connect([this](const TraceEvent& event) {
            events_.emplace_back(to_seconds(event.time), event.module, event.event, event.detail);
        });
    }

    std::unique_ptr<Simulation> simulation_;
    OptionalRecorder recorder_;
    std::vector<std::string> warnings_;
    std::set<std::pair<std::string, Cause>> told_;
    Events events_;
    std::thread::id runner_;
    bool in_function_ = false, in_signal_check_ = false;
};

void show(const Participant& self, const py::list& items) {
    Screen screen;
    for (const py::handle given : items) {
        ScreenItem& item = screen.emplace_back();
        const auto pixels = [&](const char* name, int least) {
            const double value = py::float_(given.attr(name));
            if (!(value >= least && value <= 100'000))
                throw InputError(fmt::format("{} must be from {} to 100000, not {}", name, least, value));
            return static_cast<int>(value);
        };
        item.text = py::str(given.attr("text"));
        item.color = lower_case(std::string(py::str(given.attr("color"))));
        item.x = pixels("x", -100'000);
        item.y = pixels("y", -100'000);
        if (py::hasattr(given, "width")) {
            item.kind = ScreenItem::Kind::button;
            item.width = pixels("width", 1);
            item.height = pixels("height", 1);
        } else {
            item.font_size = pixels("font_size", 1);
        }
    }
    self.use().show(screen);
}

void play(const Participant& self, const std::string& kind, const std::string& word, double number,
          std::optional<double> seconds) {
    if (!(number >= 0 && number < 1e9)) throw InputError(fmt::format("a {} cannot be {}", kind, number));
    Sound sound{kind == "tone"    ? Sound::Kind::tone
                : kind == "digit" ? Sound::Kind::digit
                                  : Sound::Kind::word,
                word, number};
    if (seconds) sound.duration = checked_duration(*seconds);
    Simulation& simulation = self.use();
    // A hook may be called while the audio module is going through its sounds.
    if (self.in_function())
        simulation.call_at(simulation.now(), [&simulation, sound] { simulation.play(sound); });
    else
        simulation.play(sound);
}

void on_response(const Participant& self, py::object listener) {
    self.idle().signals().responded.connect(
        [listener = share(std::move(listener))](const Response& response) {
            constexpr const char* kinds[] = {"key", "speech", "click"};
            const GilHeld gil;
            call_python(*listener,
                        py::make_tuple(to_seconds(response.time), kinds[static_cast<int>(response.kind)],
                                       response.text, response.x, response.y));
        });
}

void schedule(const Participant& self, double delay, py::object action) {
    self.use().call_at(self.use().now() + checked_duration(delay), [action = share(std::move(action))] {
        const GilHeld gil;
        call_python(*action);
    });
}

py::object parameter(const Participant& self, const std::string& name) {
    Simulation& simulation = self.use();
    std::vector<std::string> known;
    for (const Parameters::Entry& entry : simulation.parameters().entries()) {
        known.push_back(entry.declaration.name);
        if (known.back() != lower_case(name)) continue;
        if (const auto number = parse_number(entry.value)) return py::float_(*number);
        if (entry.value == "nil") return py::none();
        return entry.value == "t" ? py::object(py::bool_(true)) : py::str(entry.value);
    }
    for (std::size_t i = 0; i < simulation.globals().size(); ++i) {
        known.push_back(lower_case(simulation.names().text(simulation.model().globals[i].name)));
        if (known.back() == lower_case(name)) return to_python(simulation.names(), simulation.globals()[i]);
    }
    throw InputError(fmt::format("there is no parameter or global '{}'{}", name, suggest(name, known)));
}

py::object read_buffer(const Participant& self, const std::string& name) {
    const Buffer& buffer = self.use().buffer(self.buffer_id(name));
    return buffer.full() ? py::object(self.slots_to_python(buffer.chunk)) : py::none();
}

void set_buffer(Participant& self, const std::string& name, const std::optional<py::dict>& slots) {
    const BufferId id = self.buffer_id(name);
    if (!slots) return self.change_buffer([&](Simulation& simulation) { simulation.clear_buffer(id); });
    const Chunk chunk = self.chunk_from_python(*slots);
    self.change_buffer(
        [&](Simulation& simulation) { simulation.set_buffer(id, chunk, {.requested = false}); });
}

void modify_buffer(Participant& self, const std::string& name, const py::dict& slots) {
    const BufferId id = self.buffer_id(name);
    if (!self.use().buffer(id).full())
        throw InputError(fmt::format("the {} buffer is empty, so it cannot be modified", name));
    const std::vector<Slot> changes = self.slots_from_python(slots);
    self.change_buffer([&](Simulation& simulation) { simulation.modify_buffer(id, changes); });
}

py::object read_chunk(const Participant& self, const std::string& name) {
    const Simulation& simulation = self.use();
    const auto symbol = simulation.names().find(name);
    const auto chunk = symbol ? simulation.find_chunk(simulation.true_name(*symbol)) : std::nullopt;
    return chunk ? py::object(self.slots_to_python(*chunk)) : py::none();
}

py::list read_memory(const Participant& self) {
    const Memory& memory = self.use().module<Declarative>().memory();
    py::list names;
    for (ChunkId id = 0; id < memory.size(); ++id)
        names.append(to_python(self.use().names(), memory.name(id)));
    return names;
}

py::object add_chunk(const Participant& self, const py::dict& slots, const std::optional<std::string>& name) {
    Simulation& simulation = self.change();
    const Chunk chunk = self.chunk_from_python(slots);
    const Value symbol =
        name ? from_python(simulation.names(), py::str(*name)) : simulation.names().generate(symbols::chunk);
    if (!symbol.is_name() || simulation.find_chunk(simulation.true_name(symbol)))
        throw InputError(fmt::format("the name {} is taken", simulation.names().print(symbol)));
    simulation.module<Declarative>().add(symbol.symbol(), chunk);
    simulation.settle();
    return to_python(simulation.names(), symbol);
}

void reward(const Participant& self, std::optional<double> value) {
    if (value && !(std::abs(*value) < 1e30)) throw InputError(fmt::format("a reward cannot be {}", *value));
    self.use().module<Procedural>().reward(value);
}

py::list associations(Participant& self) {
    const Simulation& simulation = self.use();
    const InterruptWatch watch = self.watch_for_ctrl_c();
    self.warn_of_silence();
    return to_python(links_table(simulation));
}

void save_to(Participant& self, const std::string& path) {
    Simulation& simulation = self.idle();
    const InterruptWatch watch = self.watch_for_ctrl_c();
    require_place_for_state(path);
    write_file(path, save_state(simulation));
}

void load_from(Participant& self, const std::string& path, std::optional<std::uint64_t> seed) {
    Simulation& simulation = self.idle();
    const InterruptWatch watch = self.watch_for_ctrl_c();
    load_state(simulation, read_source(path));
    // As --load-state with --seed.
    if (seed) simulation.random() = Random(*seed).branch(0).branch(simulation.now());
}

} // namespace

void bind_simulation(py::module_& module) {
    module.def("read_text", [](const std::string& path) { return read_source(path).text; });
    module.def("seed_of_run", Random::seed_of_branch);
    py::class_<Participant>(module, "Participant")
        .def(py::init<std::string, std::string, const SettingPairs&, const NamedTables&>())
        .def("take_warnings", &Participant::take_warnings)
        .def("model_seed", [](const Participant& self) { return self.use().model().seed(); })
        .def("time", [](const Participant& self) { return to_seconds(self.use().now()); })
        .def("reset",
             [](const Participant& self, std::uint64_t seed) { self.idle().reset(Random(seed).branch(0)); })
        .def("require_idle", [](const Participant& self) { self.idle(); })
        .def("run", &Participant::run)
        .def("step", &Participant::step)
        .def("stop", [](const Participant& self) { self.use().stop(); })
        .def("bind", &Participant::bind)
        .def("name_function",
             [](Participant& self, py::object callable) {
                 return to_python(self.use().names(), self.use().bind(self.function_of(std::move(callable))));
             })
        .def("command", &Participant::command)
        .def("explain",
             [](const Participant& self) {
                 return explain_state(self.change(), explained_candidates) + self.use().accounts();
             })
        .def("record", &Participant::record)
        .def("flush_recording", &Participant::flush_recording)
        .def("schedule", schedule)
        .def("show", show)
        .def("play", play)
        .def("on_response", on_response)
        .def("parameter", parameter)
        .def("buffer", read_buffer)
        .def("set_buffer", set_buffer)
        .def("modify_buffer", modify_buffer)
        .def("chunk", read_chunk)
        .def("memory", read_memory)
        .def("add_chunk", add_chunk)
        .def("reward", reward)
        .def("associations", associations)
        .def("learned_productions",
             [](const Participant& self) { return self.use().module<Compilation>().listing(); })
        .def("bold", [](const Participant& self) { return to_python(bold_response(self.use())); })
        .def("save_state", save_to)
        .def("load_state", load_from);
}

} // namespace cogspan::python
