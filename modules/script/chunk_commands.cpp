// Chunk types, chunks wherever they are, and chunk-specs.
#include "declarative/declarative.hpp"
#include "language/chunk_definition.hpp"
#include "language/live_compiler.hpp"
#include "module_kit/chunk_request.hpp"
#include "script/commands.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

Value define_type(Call& call) {
    LiveCompiler& compiler = script_of(call).compiler();
    compiler.keeps_constants = true;
    call.simulation.forbid_saving(call.command.name);
    // Another program gives one list.
    const bool listed = call.rest.size() == 1 && call.rest[0].size > 1 && !call.rest[0].items()[1].is_list();
    const std::map<Symbol, ChunkType>& types = call.simulation.revise().types;
    const std::size_t known = types.size();
    const Symbol name = compiler.types.define(call.whole, listed ? call.rest[0].items() : call.rest);
    if (compiler.errors() != 0 && types.size() > known) call.simulation.revise().types.erase(name);
    return name;
}

Value extend_slots(Call& call) {
    const Symbol slot = call.name(call["slot"]);
    if (is_keyword(call["slot"], call.names)) call.expect(call["slot"], "a slot's name");
    for (auto& [name, type] : call.simulation.revise().types) type.possible.insert(slot);
    ChunkTypes& types = script_of(call).compiler().types;
    if (!types.is_declared(slot)) {
        types.declare_slot(slot);
        return slot;
    }
    if (call.flag("warn", true))
        call.simulation.warn(fmt::format("{} is a slot already", call.names.text(slot)));
    return {};
}

std::optional<BufferId> buffer_holding(const Simulation& simulation, Symbol chunk) {
    const std::size_t index = index_of(simulation.buffers(), chunk, &Buffer::name);
    return index < simulation.buffers().size() ? std::optional<BufferId>(index) : std::nullopt;
}

bool is_fixed(const Simulation& simulation, Symbol chunk) {
    return simulation.module<Declarative>().memory().find(chunk) || simulation.model().is_built_in(chunk);
}

/// In the order in which the slots were first declared.
std::vector<Slot> ordered_slots(const Simulation& simulation, ChunkView chunk) {
    std::vector<Slot> slots(chunk.begin(), chunk.end());
    const auto& order = simulation.definitions().slot_order;
    std::ranges::stable_sort(slots, {}, [&](const Slot& slot) {
        return order.contains(slot.name) ? order.at(slot.name) : order.size();
    });
    return slots;
}

Value read_slot(Call& call) {
    // A name that nothing defines is a chunk with no slots to a production, and so to its !eval! too.
    const Value given = call["chunk"].atom;
    const Value chunk = !call.simulation.dispatcher().driven && call.simulation.names_chunk(given)
                            ? given
                            : call.chunk(call["chunk"]);
    return call.simulation.true_name(
        slot_value(call.simulation.find_chunk(chunk).value_or(ChunkView()), call.name(call["slot"])));
}

Symbol modify_chunk(const Call& call, Forms items) {
    Simulation& simulation = call.simulation;
    const Symbol name = call.chunk(call["chunk"]);
    if (is_fixed(simulation, name))
        call.refuse(call["chunk"], fmt::format("{} is in memory or built in, so it cannot be changed",
                                               call.names.text(name)));
    std::vector<Slot> changes;
    read_changes(read_modification(call, items), changes);
    if (const auto buffer = buffer_holding(simulation, name)) {
        simulation.modify_buffer(*buffer, changes);
        return name;
    }
    Chunk chunk = chunk_named(call, call["chunk"]);
    for (const Slot& change : changes) chunk.set(change.name, change.value);
    simulation.define_chunk(name, chunk);
    return name;
}

Value set_slot(Call& call) {
    const Form pair[] = {call["slot"], call["value"]};
    const Value value = pack(pair[1], call.names);
    if (!is_fixed(call.simulation, call.chunk(call["chunk"])) ||
        chunk_named(call, call["chunk"])[call.name(pair[0])] != value)
        modify_chunk(call, pair);
    return value;
}

Value copy_chunk(Call& call) {
    const Chunk chunk = chunk_named(call, call["chunk"]);
    const Symbol copy = call.names.generate_copy(call["chunk"].atom.symbol());
    call.simulation.define_chunk(copy, chunk);
    script_of(call).originals[copy] = call["chunk"].atom.symbol();
    return copy;
}

Value copied_from(Call& call) {
    const Symbol name = call.chunk(call["chunk"]);
    const auto buffer = buffer_holding(call.simulation, name);
    const auto& originals = script_of(call).originals;
    const Symbol original = buffer                     ? call.simulation.buffer(*buffer).copied_from()
                            : originals.contains(name) ? originals.at(name)
                                                       : symbols::nil;
    const bool alike = call.simulation.is_chunk(original) &&
                       chunk_named(call, {.atom = original}) == chunk_named(call, call["chunk"]);
    return alike ? original : symbols::nil;
}

Value equal_chunks(Call& call) {
    return Value::boolean(chunk_named(call, call["chunk"]) == chunk_named(call, call["other"]));
}

void make_alias(const Call& call, const Form& alias, Symbol name) {
    if (alias.atom.id() < call.simulation.model().names.symbol_count() ||
        is_fixed(call.simulation, alias.atom.symbol()) ||
        buffer_holding(call.simulation, alias.atom.symbol()))
        call.lack(alias, "only a new name that is outside memory and the buffers can become another chunk's");
    call.simulation.merge_names(alias.atom.symbol(), name);
}

Value merge_chunks(Call& call) {
    if (!equal_chunks(call)) return {};
    const Symbol name = call.chunk(call["chunk"]), other = call.chunk(call["other"]);
    if (other != name) make_alias(call, {.atom = other, .offset = call["other"].offset}, name);
    return call["chunk"].atom;
}

Value create_alias(Call& call) {
    const Symbol name = call.chunk(call["chunk"]), alias = call.name(call["alias"]);
    if (call.simulation.is_chunk(alias))
        call.refuse(call["alias"], fmt::format("{} is a chunk already", call.names.text(alias)));
    make_alias(call, call["alias"], name);
    return alias;
}

Value delete_chunk(Call& call) {
    const Symbol name = call.chunk(call["chunk"]);
    if (is_fixed(call.simulation, name) ||
        contains(call.simulation.definitions().buffers, name, &BufferInfo::reused_name))
        call.refuse(call["chunk"],
                    fmt::format("{} is in memory, built in or a buffer's own, so it cannot be deleted",
                                call.names.text(name)));
    if (buffer_holding(call.simulation, name) || call.simulation.defined_chunks().find(name) == nullptr)
        call.lack(call["chunk"],
                  "only a chunk that a command has defined, and that is in no buffer, can be deleted");
    call.simulation.forget_chunk(name);
    return call["chunk"].atom;
}

std::vector<Value> all_chunks(Simulation& simulation) {
    std::set<Symbol> found;
    for (const ChunkDefinition& chunk : simulation.model().chunks) found.insert(chunk.name);
    found.insert(simulation.model().implied_chunks.begin(), simulation.model().implied_chunks.end());
    for (const auto& [name, chunk] : simulation.defined_chunks().entries()) found.insert(name);
    for (const Value name : list_memory(simulation)) found.insert(name.symbol());
    for (const Buffer& buffer : simulation.buffers())
        if (buffer.full()) found.insert(buffer.name);
    return {found.begin(), found.end()};
}

Value pprint_chunks(Call& call) {
    return print_chunks(call,
                        call.rest.empty() ? all_chunks(call.simulation) : collect(call.rest, &Form::atom));
}

Value filled_slots(Call& call) {
    return call.names.list(collect(ordered_slots(call.simulation, chunk_named(call, call["chunk"])),
                                   [](const Slot& slot) { return Value(slot.name); }));
}

Value define_spec(Call& call) {
    if (call.rest.size() != 1) return script_of(call).define_spec(call.request("", call.rest));
    Request request;
    for (const Slot& slot : ordered_slots(call.simulation, chunk_named(call, call.rest[0])))
        request.tests.push_back({slot.name, Relation::equal, slot.value});
    return script_of(call).define_spec(request);
}

std::vector<Value> spec_tests(const Call& call, const Form& id) {
    const std::optional<Value> spec = script_of(call).find_spec(id.atom);
    if (!spec) call.refuse(id, fmt::format("{} is not the id of a chunk-spec", print_form(id, call.names)));
    return call.names.items(*spec);
}

Value slot_specs(Call& call) {
    std::vector<Value> tests = spec_tests(call, call["spec"]);
    if (call.flag("slot"))
        std::erase_if(tests, [&](Value test) { return call.names.items(test)[1] != call["slot"].atom; });
    return call.names.list(tests);
}

Value spec_to_definition(Call& call) {
    std::vector<Value> slots, items;
    for (const Value test : spec_tests(call, call["spec"])) {
        const std::vector<Value> parts = call.names.items(test);
        if (is_keyword({.atom = parts[1]}, call.names)) continue;
        if (call.names.print(parts[0]) != "=" || contains(slots, parts[1]))
            call.refuse(call["spec"], "a chunk has each slot once, with no modifier");
        slots.push_back(parts[1]);
        append(items, std::span(parts).subspan(1));
    }
    return items.empty() ? call.names.list({symbols::isa, symbols::chunk}) : call.names.list(items);
}

Value release_spec(Call& call) {
    const bool known = script_of(call).find_spec(call["spec"].atom).has_value();
    script_of(call).release_spec(call["spec"].atom);
    return Value::boolean(known);
}

Value define_outside_memory(Call& call) {
    return call.names.list(define_chunks(
        call, [&](Symbol name, ChunkView chunk) { call.simulation.define_chunk(name, chunk); }));
}

} // namespace

std::vector<Value> define_chunks(const Call& call, const std::function<void(Symbol, ChunkView)>& keep) {
    LiveCompiler& compiler = script_of(call).compiler();
    std::vector<Value> defined, values;
    Chunk chunk;
    for (const Form& definition : call.rest)
        unless_refused(call, {}, [&]() -> Value {
            const std::optional<Form> name = read_chunk_definition(definition, chunk, compiler);
            if (name && call.simulation.is_chunk(name->atom))
                compiler.malformed(*name,
                                   fmt::format("the chunk '{}' is defined already", compiler.word(*name)));
            compiler.require_sound();
            chunk.transform(
                [&](Value value) { return values.emplace_back(call.simulation.true_name(value)); });
            keep(defined.emplace_back(name.value().atom).symbol(), chunk);
            return {};
        });
    // A refusal has made the compiler forget those.
    if (defined.size() < call.rest.size())
        for (const Value value : values) compiler.imply_chunk(value);
    return defined;
}

Chunk chunk_named(const Call& call, const Form& name) {
    Chunk chunk(call.simulation.find_chunk(call.chunk(name)).value_or(ChunkView()));
    chunk.transform([&](Value value) { return call.simulation.true_name(value); });
    return chunk;
}

Value print_chunks(const Call& call, std::span<const Value> chunks) {
    Names& names = call.names;
    return names.list(collect(chunks, [&](Value name) -> Value {
        if (!call.simulation.is_chunk(name)) return names.symbol(":error");
        std::string text = names.print(name) + '\n';
        for (const Slot& slot : ordered_slots(call.simulation, chunk_named(call, {.atom = name})))
            text += fmt::format("   {}  {}\n", names.text(slot.name), names.print(slot.value));
        call.print(text);
        return name;
    }));
}

Forms spec_items(const Call& call, const Form& spec, FormArena& arena) {
    if (!spec.atom.is_number()) return call.list(spec);
    std::vector<Form> items;
    for (const Value test : spec_tests(call, spec)) {
        const Forms parts = arena.unpack(test, spec.offset, call.names).items();
        append(items, parts.subspan(call.names.print(parts[0].atom) == "=" ? 1 : 0));
    }
    return arena.list(items, spec.offset).items();
}

Commands chunk_commands() {
    constexpr unsigned macro = trait::macro, looks = trait::macro | trait::reads;
    return {
        {"chunk-type &rest name-and-slots", macro | trait::builds, define_type, "Declares a type of chunk"},
        {"chunk-type-p name", looks,
         [](Call& call) {
             return Value::boolean(call["name"].is_name() &&
                                   call.simulation.definitions().types.contains(call["name"].atom.symbol()));
         },
         "Whether that names a type"},
        {"extend-possible-slots slot &optional warn", trait::builds, extend_slots,
         "Declares a slot that no type has"},
        {"define-chunks &rest definitions", macro | trait::builds, define_outside_memory,
         "Makes chunks outside memory, and gives their names"},
        {"chunks", trait::reads, [](Call& call) { return call.names.list(all_chunks(call.simulation)); },
         "The names of all chunks"},
        {"chunk-p name", looks,
         [](Call& call) { return Value::boolean(call.simulation.is_chunk(call["name"].atom)); },
         "Whether that names a chunk"},
        {"chunk-slot-value chunk slot", looks, read_slot, "What a slot holds"},
        {"chunk-filled-slots-list chunk &optional sorted", looks, filled_slots,
         "The slots that hold something"},
        {"set-chunk-slot-value chunk slot value", macro, set_slot,
         "Changes one slot of a chunk that is not in memory"},
        {"mod-chunk chunk &rest slots-and-values", macro,
         [](Call& call) -> Value {
             modify_chunk(call, call.rest);
             return call["chunk"].atom;
         },
         "Changes several"},
        {"copy-chunk chunk", macro, copy_chunk, "Makes a copy outside memory, and gives its name"},
        {"chunk-copied-from chunk", looks, copied_from, "The original of an unchanged copy"},
        {"equal-chunks chunk other", looks, equal_chunks,
         "Whether two chunks have the same slots and values"},
        {"eq-chunks chunk other", looks,
         [](Call& call) { return Value::boolean(call.chunk(call["chunk"]) == call.chunk(call["other"])); },
         "Whether two names are of one chunk"},
        {"true-chunk-name name", looks,
         [](Call& call) { return call.simulation.true_name(pack(call["name"], call.names)); },
         "The name that a merged chunk goes by"},
        {"merge-chunks chunk other", macro, merge_chunks, "Makes two equal chunks one"},
        {"create-chunk-alias chunk alias", macro, create_alias, "Gives a chunk another name"},
        {"delete-chunk chunk", macro, delete_chunk, "Removes a chunk that is not in memory"},
        {"purge-chunk chunk", macro,
         [](Call& call) { return Value::boolean(static_cast<bool>(delete_chunk(call))); }, "The same"},
        {"pprint-chunks &rest chunks", looks, pprint_chunks, "Prints chunks"},
        {"new-name &optional $stem", macro,
         [](Call& call) -> Value {
             return call.names.generate(call.names.symbol(call.word(call["stem"], "chunk")));
         },
         "A name that no chunk has"},
        {"define-chunk-spec &rest tests", looks, define_spec,
         "Keeps slot tests as a chunk-spec, and gives its id"},
        {"chunk-spec-slot-spec spec &optional slot", trait::reads, slot_specs,
         "A chunk-spec's tests, each as (modifier slot value)"},
        {"chunk-spec-to-chunk-def spec", trait::reads, spec_to_definition,
         "A chunk-spec as a chunk's definition"},
        {"release-chunk-spec-id spec", trait::reads, release_spec, "Forgets a chunk-spec"},
    };
}

} // namespace cogspan
