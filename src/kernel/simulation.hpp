#pragma once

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
    const Parameters& parameters() const { return model_->parameters; }
    Names& names() { return names_; }
    const Names& names() const { return names_; }
    /// May be assigned to, so that a trial's noise does not depend on the trials before it.
    Random& random() {
        random_.twister_ = twister_.get();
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
    void reset(Random random);
    /// The same with no trace of the set-up, for a run that will go on from a saved state.
    void reset_untraced(Random random);
    Time now() const { return now_; }
    /// Runs events up to and including those at `end`. The clock stays at the last one if they run out.
    /// Throws InputError for a fault of the model's, such as an unbound function or a loop that takes no
    /// time. An exception from within an event abandons that step.
    StopReason run_until(Time end) { return run(end, false); }
    /// The same, but the clock goes on to `end` unless the run is stopped.
    StopReason advance_to(Time end);
    /// Runs the next event, which for a firing includes the production's actions. False if there is none.
    bool step() { return run(clock_ms(limits::seconds), true) == StopReason::stopped; }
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
        if (!twister_) return static_cast<Real>(to_seconds(randomize(clock_ms(seconds))));
        const auto parts = static_cast<float>(time_randomness_);
        return seconds / parts * (parts - 1 + 2 * static_cast<float>(random().uniform()));
    }

    // The world: all that a task may see of the model, or do to it

    /// Replaces what is on the screen.
    void show(const Screen& screen);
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
    /// Defines a chunk outside memory, or replaces it, until the next reset.
    void define_chunk(Symbol name, ChunkView chunk);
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
    /// Something that the model did which is probably a mistake, such as jamming a module.
    void warn(const std::string& message) { warn(message, cause_); }
    void warn(const std::string& message, Cause cause);
    /// Those since the last call, over all resets. At most limits::diagnostics different ones are kept.
    std::vector<RunWarning> take_warnings() { return std::exchange(warnings_, {}); }
    /// What led to the event in hand. The events that a module schedules inherit it.
    Cause cause() const { return cause_; }
    /// For the rest of the event in hand. A module calls this when it takes up work that it had put aside.
    void set_cause(Cause cause) { cause_ = cause; }

    // The host program

    /// Binds one of Model::host_functions. Throws InputError if the model uses no such name.
    void bind(std::string_view name, Function function);
    /// A string among the arguments may be freed after the event, so a function that keeps one copies its
    /// text.
    Value call_host(std::size_t function, std::span<const Value> arguments);
    /// The index in Model::host_functions of the hook that `parameter` names, if it is set.
    std::optional<std::size_t> hook(std::string_view parameter) const;
    /// Calls a hook, and returns its result if that is a number.
    std::optional<float> call_hook(std::size_t hook, std::initializer_list<Value> arguments);
    /// The values of Model::globals.
    std::span<Value> globals() { return globals_; }

    void serialize(Archive& archive);

    // For the procedural and declarative modules

    void store_chunks_in(ChunkStore& store) { store_ = &store; }
    /// Has `event` scheduled for the instant of the next ordinary event.
    void schedule_after_change(const Event& event) { after_change_ = event; }
    /// Runs this instant's events that go before a new one of `priority`, which the caller then acts out.
    void yield_to(Priority priority) {
        while (!scheduler_.empty() && scheduler_.next().time == now_ &&
               scheduler_.next().priority >= priority)
            dispatch(scheduler_.pop());
    }
    /// The event in hand is a timer that found nothing to do, so Signals::event_done passes over it.
    void void_event() { voided_ = signals_ != nullptr; }
    void forewarn(BufferId id) { modules_[model_->buffers[id].module]->expect(id); }
    void announce_firing(std::size_t production) {
        if (signals_) emit_firing(production);
    }

private:
    friend class Module;
    static constexpr ModuleId host = 0xFFFF;
    static constexpr std::size_t least_string_budget = 4 << 20;

    StopReason run(Time end, bool one_event);
    bool has_trace_listeners() const;
    void dispatch(const Event& event);
    void move_clock(Time time);
    void wake();
    void require_bindings() const;
    void require_whole() const;
    void free_unused_strings();
    void place(BufferId id, ChunkView chunk, Placement placement);
    void trace_placement(BufferId id, Placement placement) const;
    void store(BufferId id);
    void keep_outside_memory(BufferId id);
    void note_change(BufferId id);
    void emit_firing(std::size_t production);
    void set_alias(Symbol alias, Symbol name);
    void serialize_events(Archive& archive);
    std::vector<bool> saved_modules(Archive& archive) const;
    void serialize_chunks(Archive& archive);

    std::shared_ptr<const Model> model_;
    Names names_;
    std::size_t string_budget_ = least_string_budget; ///< in bytes; past it, unused strings are freed
    Random random_;
    bool muted_ = false, voided_ = false;
    mutable std::vector<std::pair<const std::type_info*, void*>>
        found_modules_;                ///< since every reset looks for some
    std::unique_ptr<Twister> twister_; ///< under :rng mt19937
    int time_randomness_ = 0;

    Time now_ = 0;
    std::int64_t events_this_instant_ = 0;
    bool running_ = false;
    bool stopped_ = false;
    bool half_done_ = false;
    Cause cause_;
    Cause stop_cause_;
    Scheduler scheduler_;
    std::optional<Event> after_change_;
    std::unordered_map<std::int64_t, std::function<void()>> host_calls_;
    std::int64_t host_call_count_ = 0;

    std::vector<Buffer> buffers_;
    Chunk incoming_;
    std::map<Symbol, Chunk> defined_;
    std::uint64_t first_own_symbol_ = 0;
    std::vector<Symbol> aliases_; ///< by symbol, from first_own_symbol_; nil for most
    std::vector<Value> globals_;
    Screen screen_;

    std::unique_ptr<Signals, void (*)(Signals*)> signals_{nullptr, nullptr};
    std::vector<Function> host_functions_;
    std::vector<RunWarning> warnings_;

    ChunkStore* store_ = nullptr;
    std::vector<std::unique_ptr<Module>> modules_; ///< by ModuleId; null where none was created
};

} // namespace cogspan
