#pragma once

#include "declarative/retrieval.hpp"
#include "script/script.hpp"

/// The parts of the script module's table, and what they share.
namespace cogspan {

using Commands = std::vector<CommandDeclaration>;

Commands general_commands();
Commands parameter_commands();
Commands chunk_commands();
Commands buffer_commands();
Commands memory_commands();
Commands activation_commands();
Commands production_commands();
Commands event_commands();
Commands window_commands();

inline DeclarativeModule& declarative_of(const Call& call) {
    return call.simulation.module<DeclarativeModule>();
}

inline Value seconds_value(Time time) { return Value::real(static_cast<float>(time) / 1000); }

inline Value milliseconds_value(Time time) {
    return time > Value::largest_integer ? Value::real(static_cast<float>(time)) : Value::integer(time);
}

inline bool is_keyword(const Form& form, const Names& names) {
    return form.is_name() && names.text(form.atom.symbol()).starts_with(':');
}

/// What `act` gives. Under a driver, a refusal is a warning and gives `otherwise`, so that the command goes
/// on.
template <class Act>
Value unless_refused(const Call& call, Value otherwise, Act act) {
    try {
        return act();
    } catch (const Refusal& refusal) {
        if (!script_of(call).driven) throw;
        for (const Diagnostic& diagnostic : refusal.diagnostics()) script_of(call).complain(diagnostic);
        return otherwise;
    }
}

/// The list of what `act` gives for each form, with :error for those that it refuses.
Value for_each_form(const Call& call, Forms forms, const std::function<Value(const Form&)>& act);

/// For spp and sdp: names, and then parameters with or without values; or several lists of that shape.
/// Returns the list of what `act` gives for each name, or for each of `all` where there is none.
Value for_each_described(const Call& call, const std::function<std::vector<Value>()>& all,
                         const std::function<Value(const Form& name, Forms parameters, bool sets)>& act);

/// Reads definitions, and gives `keep` each that is sound. Returns their names.
std::vector<Value> define_chunks(const Call& call, const std::function<void(Symbol, ChunkView)>& keep);
/// A copy, since most changes move what a view would show.
Chunk chunk_named(const Call& call, const Form& name);
/// Prints the chunks, and returns the list of their names.
Value print_chunks(const Call& call, std::span<const Value> chunks);
/// The items of a list of slot tests, or of the chunk-spec with that id.
Forms spec_items(const Call& call, const Form& spec, FormArena& arena);
/// The true name's place in memory. It refuses any other chunk.
ChunkId chunk_in_memory(const Call& call, const Form& name);
/// Works out its activation for sdp. As in ACT-R, that draws noise, unless it has been a candidate in this
/// very instant.
void assess_chunk(const Call& call, ChunkId chunk);
/// The names of the chunks in memory that pass the tests, in the order in which ACT-R lists them.
std::vector<Value> list_memory(Simulation& simulation, std::span<const SlotTest> tests = {});
/// A cue with the call's :module, :priority, :maintenance, :output and :details.
Cue read_cue(const Call& call, Time time, std::string_view usual_output = "t");

} // namespace cogspan
