#pragma once

#include "kernel/chunk_table.hpp"
#include "kernel/model.hpp"
#include "kernel/module.hpp"
#include "kernel/random.hpp"
#include "kernel/run_warning.hpp"
#include "support/limits.hpp"

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <typeinfo>
#include <unordered_map>
#include <utility>

namespace cogspan {

struct Signals;

/// The functions that a parameter names, as Simulation::call() takes them. Most often there are none.
class Hook {
public:
    Hook() = default;
    explicit Hook(std::vector<Value> callees) : callees_(std::move(callees)) {}
    explicit operator bool() const { return !callees_.empty(); }
    /// A copy, since one of them may set the parameter.
    std::vector<Value> callees() const { return callees_; }

private:
    friend class Simulation;

    std::vector<Value> callees_;
};

/// Where cleared chunks go.
class ChunkStore {
public:
    virtual ~ChunkStore() = default;

    /// Adds a reference to the chunk that equals the buffer's, and returns its name; nil if there is none.
    virtual Symbol merge(const Buffer& buffer) = 0;
    /// A changed copy keeps its ancestor's set base level, strengths and similarities, as in ACT-R.
    virtual void add(Symbol name, const Buffer& buffer) = 0;
    /// The buffer has just been filled.
    virtual void note_copy(BufferId id, const Buffer& buffer) = 0;
    virtual std::optional<ChunkView> find(Symbol name) const = 0;
    /// Replaces `alias` by `name` in every slot that holds it.
    virtual void replace(Symbol alias, Symbol name) = 0;
};

/// How a chunk comes to be in a buffer.
struct Placement {
    bool requested = true;          ///< false for stuffing and goal-focus
    Symbol original = symbols::nil; ///< the named chunk that it is a copy of, if any
    Symbol stem = symbols::chunk;   ///< otherwise, what a name for it is made from
    bool early = false;             ///< see BufferInfo::early_name
    bool inherits = true;           ///< its original's base level, similarities and strengths
};

/// One participant: all that changes while a Model runs. Use it from one thread at a time.
class Simulation {
public:
    explicit Simulation(std::shared_ptr<const Model> model, Random random = Random());
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation();

    const Model& model() const { return *model_; }
    /// The model's, or this person's own once a command has changed them.
    const Definitions& definitions() const { return *definitions_; }
    const Parameters& parameters() const { return definitions_->parameters; }
    const BufferInfo& buffer_info(BufferId id) const { return definitions_->buffers[id]; }
    Names& names() { return names_; }
    const Names& names() const { return names_; }
    /// May be assigned to, so that a trial's noise does not depend on the trials before it.
    Random& random() {
        random_.twister_ = active_twister_;
        return random_;
    }

    /// The module of that class. Within a constructor, only earlier modules of the Catalogue exist.
    template <class M>
    M* find_module() const {
        for (const auto& [type, module] : found_modules_)
            if (type == &typeid(M)) return static_cast<M*>(module);
        for (const auto& module : modules_)
            if (auto* found = dynamic_cast<M*>(module.get()))
                return static_cast<M*>(found_modules_.emplace_back(&typeid(M), found).second);
        return nullptr;
    }
    template <class M>
    M& module() const {
        if (M* found = find_module<M>()) return *found;
        throw std::logic_error("the catalogue lacks a module that is needed");
    }

    // Running

    /// Back to the model as its file leaves it. Listeners, bound functions and signal connections stay.
    void reset(Random random, Time start = 0);
    /// The same with no trace of the set-up, for a run that will go on from a saved state.
    void reset_untraced(Random random);
    Time now() const { return now_; }
    bool is_running() const { return running_; }
    /// When the next event is due, if there is one.
    std::optional<Time> next_time();
    /// The last to run comes first.
    std::span<const Event> pending_events() const { return scheduler_.pending(); }
    template <class Predicate>
    void cancel_events(Predicate predicate) {
        scheduler_.remove_if(predicate);
    }
    /// Since the reset, and counted as ACT-R would, where one of ours does the work of several.
    std::int64_t events_run() const { return events_run_; }
    void count_events(std::int64_t more) { events_run_ += more; }
    /// Runs events up to and including those at `end`. The clock stays at the last one if they run out.
    /// Throws InputError for a fault of the model's, such as an unbound function or a loop that takes no
    /// time. An exception from within an event abandons that step.
    StopReason run_until(Time end) { return run(end, false); }
    /// The same, but the clock goes on to `end` unless the run is stopped.
    StopReason advance_to(Time end);
    /// Runs the next event, which for a firing includes the production's actions. False if there is none.
    bool step() { return run(clock_ms(limits::seconds), true) == StopReason::stopped; }
    /// Whether stop() ended the last run or step.
    bool was_stopped() const { return stopped_; }
    /// Ends the current run after the event in hand.
    void stop() {
        stopped_ = true;
        stop_cause_ = cause_;
    }
    /// What led to the last stop().
    Cause stop_cause() const { return stop_cause_; }
    /// Says that an exception cut a change short. Until a reset, the simulation will neither run nor be
    /// saved.
    void abandon_step() { half_done_ = true; }
    /// Calls the host's `action` at `time`. A simulation cannot be saved while such a call is pending.
    void call_at(Time time, std::function<void()> action, Priority priority = priority::normal);
    /// A duration under :randomize-time.
    Time randomize(Time duration);
    /// The same for a time in seconds. ACT-R's generator draws a real number, and ours whole milliseconds.
    template <class Real>
    Real randomize_seconds(Real seconds) {
        if (time_randomness_ == 0 || seconds == 0) return seconds;
        if (active_twister_ == nullptr) return static_cast<Real>(to_seconds(randomize(clock_ms(seconds))));
        const auto parts = static_cast<float>(time_randomness_);
        return seconds / parts * (parts - 1 + 2 * static_cast<float>(random().uniform()));
    }

    // The world: all that a task may see of the model, or do to it

    /// Replaces what is on the screen.
    void show(const Screen& screen) {
        change_screen([&](Screen& shown) { shown = screen; });
    }
    /// The same, where most of it stays.
    template <class Change>
    void change_screen(Change change) {
        change(screen_);
        announce_screen();
    }
    const Screen& screen() const { return screen_; }
    void play(const Sound& sound);
    /// Whether some key gives a Response with this text.
    bool has_key(std::string_view name) const;
    /// For the modules that act. The time is filled in.
    void respond(Response response);

    // Buffers and chunks

    /// Throws std::logic_error if no module declares it.
    BufferId buffer_id(std::string_view name) const;
    const Buffer& buffer(BufferId id) const { return buffers_[id]; }
    std::span<const Buffer> buffers() const { return buffers_; }
    /// Clears the buffer, then fills it with a copy. If requested, this completes the pending request.
    void set_buffer(BufferId id, ChunkView chunk, Placement placement = {});
    /// Replaces the buffer's chunk without storing it. As in ACT-R, a failure is not forgotten.
    void overwrite_buffer(BufferId id, ChunkView chunk, Placement placement = {.requested = false});
    /// A nil value removes its slot.
    void modify_buffer(BufferId id, std::span<const Slot> changes);
    /// Sends the chunk to memory.
    void clear_buffer(BufferId id);
    /// Empties the buffer without storing its chunk.
    void erase_buffer(BufferId id);
    /// Sets `buffer failure`, unless the buffer is full.
    void fail_buffer(BufferId id, bool requested = true);
    void send(const Request& request);
    bool query(BufferId id, Symbol name, Value value) const;

    /// The chunk of that name, in a buffer, in memory or outside both. Valid until a buffer or memory
    /// changes.
    std::optional<ChunkView> find_chunk(Value name) const;
    /// Whether ACT-R would have a chunk of that name by now.
    bool is_chunk(Value name) const;
    /// Whether it stands for a chunk as a slot's value. See Model::names_chunk().
    bool names_chunk(Value value) const { return model_->names_chunk(value, *definitions_); }
    /// Defines a chunk outside memory, or replaces it, until the next reset.
    void define_chunk(Symbol name, ChunkView chunk) { defined_.define(name, chunk); }
    /// Undoes that.
    void forget_chunk(Symbol name) { defined_.erase(name); }
    /// Makes `alias`, which is new since the reset, another name for the chunk, and replaces it in every
    /// slot.
    void merge_names(Symbol alias, Symbol name);
    /// Those that define_chunk() has.
    const ChunkTable& defined_chunks() const { return defined_; }
    /// The name that a merged chunk now goes by. Any other value is returned as it is.
    Value true_name(Value value) const {
        const std::uint64_t index = value.key() - first_own_symbol_;
        return index < aliases_.size() && aliases_[index] != symbols::nil ? aliases_[index] : value;
    }

    // Observing

    /// Include kernel/signals.hpp to connect. Until someone asks for them, emissions cost nothing.
    Signals& signals();
    /// The modules' sections for `cogspan explain`.
    std::string accounts() const;
    /// Adds a listener to the trace. The texts of its events are made only while there is one.
    void trace_to(std::function<void(const TraceEvent&)> listener);
    bool tracing() const { return signals_ && has_trace_listeners(); }
    void trace(std::string_view module, std::string_view event, std::string_view detail = {},
               traced::Type type = {}) const;
    /// Traces each line of `text` as an `output` event.
    void output(std::string_view text) const;
    /// The same, for the `detail` events that a tracing parameter such as :act asks for.
    void explain(std::string_view text) const;
    /// Something that the model did which is probably a mistake, such as jamming a module.
    void warn(const std::string& message) { warn(message, cause_); }
    void warn(const std::string& message, Cause cause);
    bool has_warnings() const { return !warnings_.empty(); }
    /// Those since the last call, over all resets. At most limits::diagnostics different ones are kept.
    std::vector<RunWarning> take_warnings() { return std::exchange(warnings_, {}); }
    /// What led to the event in hand. The events that a module schedules inherit it.
    Cause cause() const { return cause_; }
    /// For the rest of the event in hand. A module calls this when it takes up work that it had put aside.
    void set_cause(Cause cause) { cause_ = cause; }

    // The host program

    /// Binds one of Model::host_functions. Throws InputError if the model uses no such name.
    void bind(std::string_view name, Function function);
    /// Binds a function under a new name, to give to a command, until the reset.
    Value bind(Function function);
    /// Calls the host's function, or a command, of that name. A string among the arguments may be freed after
    /// the event, so a function that keeps one copies its text.
    Value call(Value callee, std::span<const Value> arguments);
    Hook hook(std::string_view parameter);
    /// Calls each function of the hook. Returns the sum of the results that are numbers, if there are any.
    std::optional<float> call_hook(const Hook& hook, std::initializer_list<Value> arguments);
    /// The same with a request, as the id of a chunk-spec, after the arguments. Returns the last result.
    Value call_hook(const Hook& hook, std::initializer_list<Value> arguments, const Request& request);
    /// Has `action` called once nothing is half done: at the end of the event or the command in hand, or
    /// before the next call of the host. The host may then change anything.
    void defer(std::function<void()> action) { deferred_.push_back(std::move(action)); }
    void settle() {
        if (!deferred_.empty()) run_deferred();
    }
    /// While this is set, the host may look but not change. It says whose work is in hand.
    const char* frozen_by = nullptr;
    /// The values of Model::globals.
    std::span<Value> globals() { return globals_; }

    void serialize(Archive& archive);

    // What a person is told at run time. It lies over the Model, and a reset drops it.

    void dispatch_by(CommandDispatcher& dispatcher) { dispatcher_ = &dispatcher; }
    CommandDispatcher& dispatcher() const {
        if (dispatcher_ == nullptr)
            throw std::logic_error("the catalogue lacks the module that runs commands");
        return *dispatcher_;
    }
    /// This person's own definitions, to change.
    Definitions& revise();
    /// The same, and quicker, to change only the parameters, the buffers or the formulas.
    Definitions& revise_settings();
    /// Has later resets come back to the present. It is for a Model with no knowledge of its own, at time 0,
    /// after commands that have trait::builds and no others. False if a module that they started cannot.
    bool keep_start();
    bool has_start() const;
    /// Undoes that, from the next reset on.
    void forget_start();
    /// Has the modules follow a change of parameters, which may start or stop some. Throws InputError if one
    /// cannot.
    void reconfigure();
    /// Keeps a string from being freed until the reset.
    void keep(Value value) {
        if (value.is_string()) kept_.push_back(value);
    }
    /// Frees the strings that are not in use, if there are many. Nothing but the simulation may hold any.
    void tidy() {
        if (names_.string_bytes() > string_budget_) free_unused_strings();
    }
    /// Says that `command` has done something that a saved state would not hold.
    void forbid_saving(std::string_view command) {
        if (unsaveable_.empty()) unsaveable_ = command;
    }
    /// Whether the model's file is setting the person up, as it does at every reset.
    bool is_setting_up() const { return setting_up_; }
    /// ACT-R's :seed: the seed of its generator, and how many numbers have been drawn. Only under :rng
    /// mt19937.
    std::pair<std::uint64_t, std::uint64_t> twister_place() const;
    /// Whether a change to a buffer between runs wakes conflict resolution. In ACT-R's commands it does not.
    bool changes_wake = true;
    /// Whether a buffer's own chunk can still be read once it has been cleared, as ACT-R's drivers expect.
    bool keeps_cleared_chunks = false;

    // For the procedural and declarative modules

    void store_chunks_in(ChunkStore& store) { store_ = &store; }
    /// Has such an event scheduled for the instant of the next ordinary event.
    void schedule_after_change(ModuleId module, std::uint8_t kind, Priority priority) {
        Event& event = after_change_.emplace();
        event.module = module;
        event.kind = kind;
        event.priority = priority;
        ++waits_;
    }
    bool is_waiting() const { return after_change_.has_value(); }
    /// How many such waits have begun, which tells one from another.
    std::uint64_t waits() const { return waits_; }
    /// Undoes that. False if nothing was waiting.
    bool stop_waiting() { return std::exchange(after_change_, {}).has_value(); }
    /// Runs this instant's events that go before a new one of `priority`, which the caller then acts out.
    void yield_to(Priority priority) {
        settle();
        if (is_due(priority)) run_due(priority);
    }

    void forewarn(BufferId id) { modules_[model_->buffers[id].module]->expect(id); }
    void announce_firing(std::size_t production) {
        if (signals_) emit_firing(production);
    }

private:
    friend class Module;
    struct Start;

    static constexpr ModuleId host = 0xFFFF;
    static constexpr std::size_t least_string_budget = 1 << 19;

    StopReason run(Time end, bool one_event);
    bool has_trace_listeners() const;
    void dispatch(const Event& event);
    void call_host(Value id);
    bool is_due(Priority priority) const {
        return !scheduler_.empty() && scheduler_.next().time == now_ &&
               scheduler_.next().priority >= priority;
    }
    void run_due(Priority priority);
    [[gnu::cold]] void warn_of_empty(BufferId id);
    void move_clock(Time time);
    [[noreturn]] void refuse_loop() const;
    void wake();
    void drop_moot_events();
    void run_deferred();
    void configure_kernel();
    bool start_module(ModuleId id);
    void stop_module(ModuleId id);
    void require_bindings() const;
    void require_whole() const;
    /// Returns how many fields it looked at.
    std::size_t find_strings(std::vector<Value>& found);
    void free_unused_strings();
    void return_to_start();
    std::unique_ptr<Start> drop_start();
    void announce_screen();
    void place(BufferId id, ChunkView chunk, Placement placement);
    void trace_placement(BufferId id, Placement placement) const;
    void store(BufferId id);
    void keep_outside_memory(BufferId id);
    void note_change(BufferId id);
    void emit_firing(std::size_t production);
    void set_alias(Symbol alias, Symbol name);
    void replace_in_slots(Symbol alias, Symbol name);
    void serialize_events(Archive& archive);
    std::vector<bool> saved_modules(Archive& archive) const;
    void serialize_chunks(Archive& archive);

    std::shared_ptr<const Model> model_;
    const Definitions* definitions_;
    std::unique_ptr<Definitions> revised_;      ///< kept through a reset only for its memory
    const Definitions* revised_from_ = nullptr; ///< what that differs from only in its settings
    std::unique_ptr<Start> start_;
    Names names_;
    std::size_t string_budget_ = least_string_budget; ///< in bytes; past it, unused strings are freed
    Random random_;
    bool muted_ = false;
    mutable std::vector<std::pair<const std::type_info*, void*>>
        found_modules_; ///< since every reset looks for some
    std::unique_ptr<Twister> twister_;
    Twister* active_twister_ = nullptr; ///< under :rng mt19937
    int time_randomness_ = 0;

    Time now_ = 0;
    std::int64_t events_this_instant_ = 0;
    std::int64_t events_run_ = 0;
    bool running_ = false;
    bool setting_up_ = false;
    bool stopped_ = false;
    bool half_done_ = false;
    Cause cause_;
    Cause stop_cause_;
    Scheduler scheduler_;
    std::optional<Event> after_change_;
    std::uint64_t waits_ = 0;
    std::unordered_map<std::int64_t, std::function<void()>> host_calls_;
    std::int64_t host_call_count_ = 0;

    std::vector<Buffer> buffers_;
    Chunk incoming_;
    ChunkTable defined_;
    std::uint64_t first_own_symbol_ = 0;
    std::vector<Symbol> aliases_; ///< by symbol, from first_own_symbol_; nil for most
    std::vector<Value> globals_;
    Screen screen_;

    std::unique_ptr<Signals, void (*)(Signals*)> signals_{nullptr, nullptr};
    std::map<std::string, Function, std::less<>> bound_; ///< by name, in lower case
    CommandDispatcher* dispatcher_ = nullptr;
    std::vector<std::function<void()>> deferred_;
    std::vector<Value> kept_;
    std::string unsaveable_;
    int call_depth_ = 0;
    int unnamed_functions_ = 0; ///< among those bound
    std::vector<RunWarning> warnings_;

    ChunkStore* store_ = nullptr;
    std::vector<std::unique_ptr<Module>> modules_; ///< by ModuleId; null where none was created
    std::vector<ModuleId> late_modules_;           ///< those that a command started
    ModuleId being_created_ = 0;
};

} // namespace cogspan
