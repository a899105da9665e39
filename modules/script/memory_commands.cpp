// What is in declarative memory, and what a retrieval makes of it.
#include "declarative/retrieval.hpp"
#include "script/commands.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

Value add_to_memory(Call& call) {
    return call.names.list(
        define_chunks(call, [&](Symbol name, ChunkView chunk) { declarative_of(call).add(name, chunk); }));
}

Value add_defined(Call& call) {
    std::vector<Value> added;
    for (const Form& name : call.rest) {
        if (!call.simulation.is_chunk(name.atom) || declarative_of(call).memory().find(call.chunk(name)))
            continue;
        if (contains(call.simulation.buffers(), call.chunk(name), &Buffer::name) ||
            contains(call.simulation.definitions().buffers, call.chunk(name), &BufferInfo::reused_name))
            call.lack(name, "a buffer's own chunk cannot go to memory so; clear the buffer, or add a copy");
        declarative_of(call).add(call.chunk(name), chunk_named(call, name));
        added.push_back(name.atom);
    }
    return call.names.list(added);
}

/// A chunk goes after those that it holds, since their merging may make it equal to another.
Value merge_into_memory(Call& call) {
    Simulation& simulation = call.simulation;
    std::vector<Value> merged;
    std::vector<Value> left =
        define_chunks(call, [&](Symbol name, ChunkView chunk) { simulation.define_chunk(name, chunk); });
    std::set<Symbol> waiting;
    for (const Value name : left) waiting.insert(name.symbol());
    const std::function<void(Symbol, std::size_t)> merge = [&](Symbol name, std::size_t depth) {
        if (depth > limits::nesting || waiting.erase(name) == 0) return;
        const Chunk written = chunk_named(call, {.atom = name});
        for (const Slot& slot : written.slots())
            if (slot.value.is_name()) merge(slot.value.symbol(), depth + 1);
        const Chunk chunk = chunk_named(call, {.atom = name});
        const Symbol equal = declarative_of(call).merge(name, chunk);
        if (equal == symbols::nil)
            declarative_of(call).add(name, chunk);
        else if (Value(name).id() >= simulation.model().names.symbol_count())
            simulation.merge_names(name, equal);
        merged.emplace_back(name);
    };
    for (const Value name : left) merge(name.symbol(), 0);
    return call.names.list(merged);
}

Value show_memory(Call& call) {
    if (call.rest.empty()) return print_chunks(call, list_memory(call.simulation));
    std::vector named = collect(call.rest, &Form::atom);
    std::erase_if(named, [&](Value name) {
        return !declarative_of(call).memory().find(call.simulation.true_name(name));
    });
    return print_chunks(call, named);
}

Value search_memory(Call& call) {
    Request request = call.request("", call.rest);
    for (SlotTest& test : request.tests) test.value = call.simulation.true_name(test.value);
    std::vector<Value> found = list_memory(call.simulation, request.tests);
    // ACT-R's search turns each shape's chunks round.
    const Memory& memory = declarative_of(call).memory();
    if (!call.rest.empty())
        std::ranges::stable_sort(found, {}, [&](Value name) {
            const auto [shape, id] = memory.recency(memory.find(name).value());
            return std::pair(-std::int64_t{shape}, id);
        });
    return print_chunks(call, found);
}

Value print_finsts(Call& call) {
    return call.names.list(
        collect(declarative_of(call).finsts().current(call.simulation.now()), [&](const auto& finst) {
            call.print(fmt::format("{:<20} {:8.3f}", call.names.text(finst.chunk), to_seconds(finst.time)));
            return call.names.list({finst.chunk, seconds_value(finst.time)});
        }));
}

Value reset_finsts(Call& call) {
    declarative_of(call).finsts().clear();
    return {};
}

Value candidate_names(const Call& call, const Retrieval& retrieval) {
    return call.names.list(
        collect(retrieval.candidates, [](const Retrieval::Candidate& each) { return Value(each.name); }));
}

/// It leaves the random stream and the finsts as they were.
Value simulate_retrieval(Call& call) {
    DeclarativeModule& module = declarative_of(call);
    Request request = call.request("retrieval", call.rest);
    for (const SlotTest& parameter : request.parameters)
        if (const auto fault = retrieval_parameter_fault(parameter, call.names))
            call.refuse(call.whole, *fault);
    const Random random = call.simulation.random();
    const RetrievalFinsts finsts = module.finsts();
    const Probe probe = module.read_probe(request);
    std::vector<Activation> scored;
    const auto best = module.competition().run(probe, &scored);
    call.simulation.random() = random;
    module.finsts() = finsts;
    if (call.simulation.parameters().on(":esc"))
        for (const Activation& each : scored) script_of(call).retrievals.note_assessed(each);
    const Time latency =
        call.simulation.parameters().on(":esc") ? module.latency(best ? best->total() : probe.threshold) : 0;
    const Retrieval retrieval =
        script_of(call).retrievals.describe({&request, latency, probe.threshold, scored, true,
                                             best ? module.memory().name(best->chunk) : symbols::nil},
                                            0);
    call.print(retrieval.text(call.simulation));
    return candidate_names(call, retrieval);
}

Value why_not_retrieved(Call& call) {
    const std::optional<Retrieval> retrieval = script_of(call).retrievals.last();
    if (!retrieval) {
        call.print("No retrieval request has been made.");
        return {};
    }
    call.print(retrieval->text(call.simulation));
    if (retrieval->subsymbolic) {
        // ACT-R prints each chunk's parameters too, and so draws its noise.
        std::vector<Value> chunks =
            call.rest.empty() ? list_memory(call.simulation) : collect(call.rest, &Form::atom);
        std::erase_if(chunks, [&](Value name) {
            return !declarative_of(call).memory().find(call.simulation.true_name(name));
        });
        for (const Value name : chunks) assess_chunk(call, chunk_in_memory(call, {.atom = name}));
    }
    for (const Form& name : call.rest)
        if (!contains(retrieval->candidates, name.atom, &Retrieval::Candidate::name))
            call.print(fmt::format("{} was not a candidate.", print_form(name, call.names)));
    return candidate_names(call, *retrieval);
}

const Retrieval& saved_retrieval(const Call& call) {
    const double given = call.number(call["time"], non_negative);
    const auto& saved = script_of(call).retrievals.saved();
    const auto found = saved.find(clock_ms(call.flag("time-in-ms", true) ? given / 1000 : given));
    if (found == saved.end()) call.refuse(call["time"], "no retrieval started at that time under :sact");
    return found->second;
}

Value print_saved_retrieval(Call& call) {
    call.print(saved_retrieval(call).text(call.simulation));
    return {};
}

Value print_saved_activation(Call& call) {
    Retrieval retrieval = saved_retrieval(call);
    std::erase_if(retrieval.candidates,
                  [&](const Retrieval::Candidate& each) { return each.name != call["chunk"].atom; });
    if (retrieval.candidates.empty()) {
        call.print(fmt::format("{} was not a candidate.", print_form(call["chunk"], call.names)));
        return {};
    }
    call.print(retrieval.text(call.simulation));
    if (!retrieval.subsymbolic) return {};
    const Activation& a = retrieval.candidates.front().activation;
    const Parameters& parameters = call.simulation.parameters();
    return call.names.list({Value::real(a.total()), Value::real(a.base),
                            declarative_of(call).spreading() != nullptr ? Value::real(a.spread) : Value(),
                            parameters.on(":mp") ? Value::real(a.mismatch) : Value(), Value::real(a.noise)});
}

Value saved_history(Call& call) {
    if (!call.simulation.parameters().on(":sact"))
        call.refuse(call.whole, "no history is kept unless :sact is on");
    return call.names.list(collect(script_of(call).retrievals.saved(), [&](const auto& entry) {
        std::vector<Retrieval::Candidate> scored =
            entry.second.subsymbolic ? entry.second.candidates : std::vector<Retrieval::Candidate>();
        std::ranges::sort(scored, {}, &Retrieval::Candidate::turn);
        std::vector<Value> items = {milliseconds_value(entry.first)};
        append(items, collect(scored, &Retrieval::Candidate::name));
        return call.names.list(items);
    }));
}

} // namespace

ChunkId chunk_in_memory(const Call& call, const Form& name) {
    const auto id = declarative_of(call).memory().find(call.simulation.true_name(name.atom));
    if (!id) call.refuse(name, fmt::format("{} is not a chunk in memory", print_form(name, call.names)));
    return *id;
}

std::vector<Value> list_memory(Simulation& simulation, std::span<const SlotTest> tests) {
    auto& module = simulation.module<DeclarativeModule>();
    return collect(module.competition().candidates({.tests = tests}),
                   [&](ChunkId id) { return Value(module.memory().name(id)); });
}

Commands memory_commands() {
    constexpr unsigned macro = trait::macro, looks = trait::macro | trait::reads;
    return {
        {"add-dm &rest definitions", macro | trait::builds, add_to_memory,
         "Makes chunks in memory, and gives their names"},
        {"add-dm-chunks &rest chunks", macro, add_defined, "Puts chunks that exist in memory"},
        {"merge-dm &rest definitions", macro, merge_into_memory,
         "As add-dm, but a chunk that memory has already gains a reference"},
        {"dm &rest chunks", looks, show_memory, "Prints chunks in memory, and gives their names"},
        {"sdm &rest tests", looks, search_memory, "The same for those that pass some tests"},
        {"print-dm-finsts", trait::reads, print_finsts, "Prints the chunks that count as recently retrieved"},
        {"reset-declarative-finsts", 0, reset_finsts, "Has no chunk count as recently retrieved"},
        {"simulate-retrieval-request &rest tests", macro, simulate_retrieval,
         "Prints how a retrieval would go, and gives its candidates"},
        {"whynot-dm &rest chunks", macro, why_not_retrieved, "The same for the last retrieval"},
        {"saved-activation-history", trait::reads, saved_history,
         "The time and the candidates of each retrieval under :sact"},
        {"print-activation-trace time &optional time-in-ms", trait::reads, print_saved_retrieval,
         "Prints one of those retrievals"},
        {"print-chunk-activation-trace chunk time &optional time-in-ms", looks | trait::many_values,
         print_saved_activation,
         "Prints one of its candidates, and gives its activation, base level, spread, mismatch and noise"},
    };
}

} // namespace cogspan
