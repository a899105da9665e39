// Reading and changing buffers, at once or later.
#include "declarative/retrieval.hpp"
#include "language/live_compiler.hpp"
#include "language/patterns.hpp"
#include "module_kit/chunk_request.hpp"
#include "script/commands.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

const Buffer& buffer_of(const Call& call) { return call.simulation.buffer(call.buffer(call["buffer"])); }

BufferId full_buffer(const Call& call) {
    if (!buffer_of(call).full())
        call.refuse(call["buffer"], fmt::format("the {} buffer is empty", call.word(call["buffer"])));
    return call.buffer(call["buffer"]);
}

/// A chunk's name, a list of slots and values, or a chunk-spec.
Chunk read_contents(const Call& call) {
    const Form& given = call["chunk"];
    if (given.is_name()) return chunk_named(call, given);
    FormArena arena;
    LiveCompiler& compiler = script_of(call).compiler();
    Chunk chunk;
    for (const Pattern& slot :
         read_patterns(spec_items(call, given, arena), {SlotUse::set, std::nullopt, false}, nullptr, compiler)
             .slots)
        chunk.set(slot.slot.constant.symbol(), slot.value.constant);
    compiler.require_sound();
    return chunk;
}

/// A copy takes nothing from what its original is given later.
bool has_settings(Simulation& simulation, Symbol original) {
    auto& declarative = simulation.module<DeclarativeModule>();
    const auto id = declarative.memory().find(original);
    const auto has_it = [&](const ChunkPair& pair) {
        return pair.source == original || pair.target == original;
    };
    return (id && declarative.base_levels().history(*id).base_level) ||
           !declarative.competition().similarities().table().from(original).empty() ||
           std::ranges::any_of(declarative.given_strengths(), has_it);
}

template <bool overwrites>
Value fill_buffer(Call& call) {
    const BufferId id = call.buffer(call["buffer"]);
    const Chunk chunk = read_contents(call);
    Placement placement{.requested = call.flag("requested", !overwrites),
                        .original = call["chunk"].is_name() ? call.chunk(call["chunk"]) : symbols::nil};
    placement.inherits = has_settings(call.simulation, placement.original);
    if (overwrites)
        call.simulation.overwrite_buffer(id, chunk, placement);
    else
        call.simulation.set_buffer(id, chunk, placement);
    return call.simulation.buffer(id).name;
}

template <void (Simulation::*empty)(BufferId)>
Value empty_buffer(Call& call) {
    const Symbol held = buffer_of(call).name;
    (call.simulation.*empty)(call.buffer(call["buffer"]));
    return held;
}

Request read_buffer_changes(const Call& call) {
    FormArena arena;
    const Forms items = spec_items(call, call["changes"], arena);
    Request request = !items.empty() && items[0].atom == symbols::isa ? call.request("", items)
                                                                      : read_modification(call, items);
    request.buffer = full_buffer(call);
    request.modification = true;
    return request;
}

Value modify_buffer(Call& call) {
    const BufferId id = full_buffer(call);
    std::vector<Slot> changes;
    read_changes(read_buffer_changes(call), changes);
    call.simulation.modify_buffer(id, changes);
    return call.simulation.buffer(id).name;
}

Value send_request(const Call& call, const Request& request) {
    const BufferDeclaration& buffer = *call.simulation.buffer_info(request.buffer).declaration;
    if (request.modification && !buffer.takes_modifications)
        call.refuse(call["buffer"], fmt::format("the {} buffer takes no modification requests", buffer.name));
    CompileContext& context = script_of(call).context();
    if (buffer.check_request != nullptr) buffer.check_request({call.whole, request}, context);
    context.require_sound();
    call.simulation.send(request);
    return symbols::t;
}

Value module_request(Call& call) {
    FormArena arena;
    const std::string buffer = call.simulation.buffer_info(call.buffer(call["buffer"])).name();
    return send_request(call, call.request(buffer, spec_items(call, call["spec"], arena)));
}

Value set_failure(Call& call) {
    if (buffer_of(call).full() && call.flag("ignore-if-full")) return {};
    if (buffer_of(call).full())
        call.refuse(call["buffer"], "a buffer that holds a chunk cannot show a failure");
    call.simulation.fail_buffer(call.buffer(call["buffer"]), call.flag("requested", true));
    return symbols::t;
}

bool answer_query(const Call& call, BufferId id, const Form& query, const Form& value) {
    const std::string name = call.word(query), word = lower_case(call.names.display(value.atom));
    std::vector<QueryDeclaration> known = {
        {"buffer", {"empty", "full", "failure", "requested", "unrequested"}},
        {"state", {"free", "busy", "error"}},
        {"error", {}}};
    append(known, call.simulation.buffer_info(id).declaration->queries);
    const auto found = std::ranges::find(known, name, &QueryDeclaration::name);
    if (found == known.end() || (!found->values.empty() && !contains(found->values, word)))
        call.refuse(query, fmt::format("the {} buffer has no query '{} {}'",
                                       call.simulation.buffer_info(id).name(), name, word));
    return call.simulation.query(id, query.atom.is_name() ? query.atom.symbol() : call.names.symbol(name),
                                 value.atom);
}

Value query_buffer(Call& call) {
    const BufferId id = call.buffer(call["buffer"]);
    FormArena arena;
    bool all_hold = true;
    for (Forms items = spec_items(call, call["queries"], arena); !items.empty();) {
        const auto relation = read_modifier(items[0], script_of(call).compiler());
        const std::size_t length = relation ? 3 : 2;
        if (items.size() < length || relation > Relation::unequal)
            call.expect(items[0], "a query and its value");
        all_hold &=
            answer_query(call, id, items[length - 2], items[length - 1]) == (relation != Relation::unequal);
        items = items.subspan(length);
    }
    return Value::boolean(all_hold);
}

std::vector<Value> buffer_names(const Call& call) {
    std::vector names = collect(call.simulation.model().buffers, &BufferInfo::name);
    std::ranges::sort(names);
    return collect(names, [&](const std::string& name) { return Value(call.names.symbol(name)); });
}

/// Those that the call names, or else all.
std::vector<Form> chosen_buffers(const Call& call) {
    if (!call.rest.empty()) return {call.rest.begin(), call.rest.end()};
    return collect(buffer_names(call), [](Value name) { return Form{.atom = name}; });
}

Value buffer_chunk(Call& call) {
    return for_each_form(call, chosen_buffers(call), [&](const Form& name) {
        const Buffer& buffer = call.simulation.buffer(call.buffer(name));
        const Value held = buffer.name, original = buffer.copied_from();
        call.print(fmt::format("{}: {} {}", upper_case(call.word(name)), call.names.print(held),
                               original ? '[' + call.names.print(original) + ']' : ""));
        if (call.rest.empty())
            return held ? call.names.list({name.atom, held}) : call.names.list({name.atom});
        print_chunks(call, {&held, 1});
        return held;
    });
}

Value buffer_status(Call& call) {
    return for_each_form(call, chosen_buffers(call), [&](const Form& name) {
        const BufferId id = call.buffer(name);
        std::string text = upper_case(call.word(name)) + ':';
        const auto add = [&](Symbol query, std::initializer_list<Symbol> values) {
            for (const Symbol value : values)
                text += fmt::format(
                    "\n  {:<22}: {}",
                    lower_case(fmt::format("{} {}", call.names.text(query), call.names.text(value))),
                    call.simulation.query(id, query, value) ? "T" : "NIL");
        };
        add(symbols::buffer,
            {symbols::empty, symbols::full, symbols::failure, symbols::requested, symbols::unrequested});
        add(symbols::state, {symbols::free, symbols::busy, symbols::error});
        call.print(text);
        return name.atom;
    });
}

/// Schedules the command whose name is this one's less "schedule-". A chunk-spec may be released before its
/// time, so it goes as a list.
Value schedule_change(const Call& call, std::string_view argument, std::optional<bool> requested = {}) {
    Names& names = call.names;
    std::vector<Value> arguments = {
        names.symbol(call.simulation.buffer_info(call.buffer(call["buffer"])).name())};
    FormArena arena;
    if (const Form& given = call[argument]; !argument.empty())
        arguments.push_back(given.is_name() ? call.chunk(given)
                                            : pack(spec_items(call, given, arena), names));
    if (requested) arguments.push_back(Value::boolean(call.flag("requested", *requested)));
    Cue cue = read_cue(call, call.simulation.now() + call.time(call["delay"]),
                       argument == "spec" ? "medium" : "low");
    const std::string command = upper_case(call.command.name.substr(std::string_view("schedule-").size()));
    cue.action = command;
    cue.arguments = names.preserve(names.list(arguments));
    if (cue.details.empty()) cue.details = command + ' ' + names.print(arguments[0]);
    if (command == "SET-BUFFER-CHUNK") cue.detail = 3; // it has its own line
    return script_of(call).cues.add(std::move(cue));
}

Value schedule_modification(Call& call) {
    read_buffer_changes(call);
    return schedule_change(call, "changes");
}

} // namespace

Commands buffer_commands() {
    constexpr unsigned reads = trait::reads;
    const std::string when = " delay &key module priority output time-in-ms";
    return {
        {"buffers &optional sorted", reads, [](Call& call) { return call.names.list(buffer_names(call)); },
         "The buffers' names"},
        {"buffer-read buffer", reads, [](Call& call) -> Value { return buffer_of(call).name; },
         "The name of a buffer's chunk"},
        {"buffer-slot-value buffer slot", reads,
         [](Call& call) { return buffer_of(call).chunk[call.name(call["slot"])]; },
         "What a slot of that chunk holds"},
        {"buffer-chunk &rest buffers", trait::macro | reads, buffer_chunk,
         "Prints the buffers' chunks, and gives their names"},
        {"buffer-status &rest buffers", trait::macro | reads, buffer_status,
         "Prints the answers to the usual queries"},
        {"query-buffer buffer queries", reads, query_buffer, "Whether the queries all hold"},
        {"set-buffer-chunk buffer chunk &optional requested", 0, fill_buffer<false>,
         "Clears a buffer, and puts a copy of a chunk in it"},
        {"overwrite-buffer-chunk buffer chunk &optional requested", 0, fill_buffer<true>,
         "The same, but the old chunk does not go to memory"},
        {"mod-buffer-chunk buffer changes", 0, modify_buffer, "Changes slots of a buffer's chunk"},
        {"clear-buffer buffer", 0, empty_buffer<&Simulation::clear_buffer>,
         "Sends a buffer's chunk to memory"},
        {"erase-buffer buffer", 0, empty_buffer<&Simulation::erase_buffer>,
         "Empties a buffer, and stores nothing"},
        {"set-buffer-failure buffer &key ignore-if-full requested", 0, set_failure,
         "Makes `buffer failure` true of an empty buffer"},
        {"module-request buffer spec", 0, module_request,
         "Makes a request, as +buffer> does, but clears nothing"},
        {"module-mod-request buffer changes", 0,
         [](Call& call) { return send_request(call, read_buffer_changes(call)); },
         "Makes a request as *buffer> does"},
        {"schedule-set-buffer-chunk buffer chunk" + when + " requested", 0,
         [](Call& call) { return schedule_change(call, "chunk", true); }, "set-buffer-chunk, after a delay"},
        {"schedule-overwrite-buffer-chunk buffer chunk" + when + " requested", 0,
         [](Call& call) { return schedule_change(call, "chunk", false); },
         "overwrite-buffer-chunk, after a delay"},
        {"schedule-mod-buffer-chunk buffer changes" + when, 0, schedule_modification,
         "mod-buffer-chunk, after a delay"},
        {"schedule-clear-buffer buffer" + when, 0, [](Call& call) { return schedule_change(call, ""); },
         "clear-buffer, after a delay"},
        {"schedule-module-request buffer spec" + when + " $details", 0,
         [](Call& call) { return schedule_change(call, "spec"); }, "module-request, after a delay"},
        {"schedule-module-mod-request buffer changes" + when, 0, schedule_modification,
         "module-mod-request, after a delay"},
        {"declare-buffer-usage buffer type &rest slots", trait::macro | reads | trait::builds,
         [](Call& call) -> Value {
             call.buffer(call["buffer"]);
             return symbols::t;
         },
         "Does nothing, since it quiets warnings that cogspan does not give"},
    };
}

} // namespace cogspan
