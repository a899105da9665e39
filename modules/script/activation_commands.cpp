// The parameters of chunks: base levels, similarities and strengths.
#include "declarative/retrieval.hpp"
#include "language/histories.hpp"
#include "language/live_compiler.hpp"
#include "language/unsupported.hpp"
#include "script/commands.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

/// A state holds references, but not what these commands give.
void note_told(const Call& call) { call.simulation.forbid_saving(call.command.name); }

Value level_of(const Call& call, ChunkId id) {
    const float level = declarative_of(call).competition().base_level(id);
    script_of(call).retrievals.of(id).base_level = level;
    return Value::real(level);
}

Value give_level(const Call& call, ChunkId id, Forms level_and_time) {
    LiveCompiler& compiler = script_of(call).compiler();
    const std::optional<LevelSetting> setting = read_level(level_and_time, compiler);
    compiler.require_sound();
    note_told(call);
    DeclarativeModule& module = declarative_of(call);
    ChunkHistory history = module.base_levels().history(id);
    set_level(history, setting.value(), call.simulation.parameters(), call.simulation.now());
    module.set_history(id, history);
    const Symbol name = module.memory().name(id);
    module.competition().note_levels_set({&name, 1});
    return call.simulation.parameters().on(":bll") ? level_of(call, id) : level_and_time[0].atom;
}

Value set_levels(Call& call) {
    return for_each_form(call, call.rest, [&](const Form& setting) {
        if (setting.size < 2) call.expect(setting, "(chunk level) or (chunk level creation-time)");
        return give_level(call, chunk_in_memory(call, setting.items()[0]), setting.arguments());
    });
}

Value set_all_levels(Call& call) {
    const Form setting[] = {call["level"], call["creation-time"]};
    call.number(setting[0]);
    for (const Value name : list_memory(call.simulation))
        give_level(call, chunk_in_memory(call, {.atom = name}), setting);
    return symbols::t;
}

ChunkPair read_pair(const Call& call, const Form& source, const Form& target, const Form& value) {
    note_told(call);
    const Symbol from = call.chunk(source), to = call.chunk(target);
    return {from, to, static_cast<float>(call.number(value, activation_range))};
}

template <bool similarities>
Value set_pairs(Call& call) {
    return for_each_form(call, call.rest, [&](const Form& triple) {
        if (triple.size != 3) call.expect(triple, "(chunk chunk value)");
        ChunkPair pair = read_pair(call, triple.items()[0], triple.items()[1], triple.items()[2]);
        pair.mutual = similarities;
        if (similarities)
            declarative_of(call).competition().similarities().table().set(pair);
        else
            declarative_of(call).give_strength(pair);
        return triple.items()[2].atom;
    });
}

Value similarity(Call& call) {
    const auto value = [&](const Form& form) { return call.simulation.true_name(pack(form, call.names)); };
    return Value::real(declarative_of(call).competition().similarities().similarity(value(call["wanted"]),
                                                                                    value(call["held"])));
}

Value strength(Call& call) {
    const Symbol source = call.chunk(call["source"]);
    if (!declarative_of(call).memory().find(call.chunk(call["target"])))
        call.lack(call["target"], "only a chunk in memory has strengths");
    return Value::real(declarative_of(call).strength(source, chunk_in_memory(call, call["target"])));
}

/// sdp, for one chunk.
class ChunkParameters {
public:
    ChunkParameters(const Call& call, const Form& chunk)
        : call_(call), names_(call.names), module_(declarative_of(call)), id_(chunk_in_memory(call, chunk)),
          name_(module_.memory().name(id_)) {}

    Value show(Forms parameters) {
        std::vector<Form> usual;
        for (const char* name : parameters.empty() ? usual_parameters() : std::vector<const char*>())
            usual.push_back({.atom = names_.symbol(name)});
        const Forms asked = parameters.empty() ? usual : parameters;
        call_.print(fmt::format("Declarative parameters for chunk {}:", names_.text(name_)));
        if (std::ranges::any_of(asked, [&](const Form& each) {
                return is_listed(call_.word(each), " :activation :base-level ");
            }))
            assess_chunk(call_, id_);
        const Value values = for_each_form(call_, asked, [&](const Form& parameter) {
            const Value value = get(parameter);
            const bool is_real = value.is_number() && !value.is_integer();
            call_.print(fmt::format(" {} {}", names_.print(parameter.atom),
                                    is_real ? fmt::format("{:6.3f}", value.number()) : names_.print(value)));
            return value;
        });
        return parameters.empty() ? name_ : values;
    }

    Value set(Forms pairs) {
        std::vector<Value> results;
        for (; !pairs.empty(); pairs = pairs.subspan(2))
            results.push_back(
                unless_refused(call_, names_.symbol(":error"), [&] { return set(pairs[0], pairs[1]); }));
        return names_.list(results);
    }

private:
    bool on(std::string_view parameter) const { return call_.simulation.parameters().on(parameter); }
    bool lists_references() const { return call_.simulation.parameters().text(":ol") != "t"; }

    std::vector<const char*> usual_parameters() const {
        if (!on(":esc")) return {};
        std::vector<const char*> names = {":activation", ":permanent-noise", ":base-level"};
        if (on(":bll")) names.push_back(":creation-time");
        if (on(":bll") && on(":ol")) names.push_back(":reference-count");
        if (on(":bll") && lists_references()) names.push_back(":reference-list");
        if (on(":mas")) names.insert(names.end(), {":source-spread", ":sjis"});
        if (on(":mp")) names.push_back(":similarities");
        return names;
    }

    Value reference_times() const {
        std::vector<Value> times;
        const double most = call_.simulation.parameters().optional_number(":ol").value_or(limits::references);
        module_.base_levels().list_times(id_, [&](double time) {
            times.push_back(seconds_value(std::llrint(time)));
            return static_cast<double>(times.size()) < most;
        });
        return names_.list(times);
    }

    Value reference_count() const {
        const double count = module_.base_levels().history(id_).reference_count;
        return count == std::trunc(count) ? Value::integer(static_cast<std::int64_t>(count))
                                          : Value::real(static_cast<float>(count));
    }

    Value strengths() const {
        std::vector<Value> sources = {name_};
        for (const Slot& slot : module_.memory().chunk(id_))
            if (call_.simulation.names_chunk(slot.value) && !contains(sources, slot.value))
                sources.push_back(slot.value);
        for (const ChunkPair& pair : module_.given_strengths())
            if (pair.target == name_ && !contains(sources, Value(pair.source)))
                sources.emplace_back(pair.source);
        return names_.list(collect(sources, [&](Value source) {
            return names_.list({source, Value::real(module_.strength(source.symbol(), id_))});
        }));
    }

    Value similarities() const {
        std::vector<Value> pairs;
        PairTable& table = module_.competition().similarities().table();
        if (!table.find(name_, name_))
            pairs.push_back(names_.list(
                {name_, Value::real(static_cast<float>(call_.simulation.parameters().number(":ms")))}));
        for (std::uint32_t other = 0; !table.empty() && other < names_.symbol_count(); ++other)
            if (const auto likeness = table.find(Symbol{other}, name_))
                pairs.push_back(names_.list({Symbol{other}, Value::real(*likeness)}));
        return names_.list(pairs);
    }

    Value get(const Form& parameter) const {
        const std::string word = call_.word(parameter);
        RetrievalLog& log = script_of(call_).retrievals;
        const RetrievalLog::OfChunk& last = log.of(id_);
        if (word == ":name") return name_;
        if (word == ":activation") return Value::real(last.activation);
        if (word == ":base-level") return Value::real(last.base_level);
        if (word == ":source-spread") return Value::real(last.spread);
        if (word == ":permanent-noise") return Value::real(module_.competition().permanent_noise().of(id_));
        if (word == ":creation-time") return seconds_value(module_.base_levels().creation(id_));
        if (word == ":reference-count") return reference_count();
        if (word == ":reference-list") return reference_times();
        if (word == ":sjis") return strengths();
        if (word == ":similarities") return similarities();
        if (word == ":references") {
            std::vector<Value> items = {reference_count()};
            if (lists_references()) append(items, names_.items(reference_times()));
            return names_.list(items);
        }
        if (word != ":last-retrieval-activation" && word != ":last-retrieval-time")
            call_.refuse(parameter, fmt::format("a chunk has no parameter {}", word));
        if (!log.is_whole())
            call_.lack(parameter,
                       "not every candidate's activation has been kept; set :sact t before the run");
        if (!last.retrieval_time) return {};
        return word == ":last-retrieval-time" ? seconds_value(*last.retrieval_time)
                                              : Value::real(last.retrieval_activation);
    }

    Value set(const Form& parameter, const Form& value) {
        const std::string word = call_.word(parameter);
        note_told(call_);
        if (word == ":permanent-noise") {
            module_.competition().permanent_noise().set(
                name_, static_cast<float>(call_.number(value, activation_range)));
            return value.atom;
        }
        if (word == ":sjis" || word == ":similarities") {
            for (const Form& pair : call_.list(value)) {
                if (pair.size < 2) call_.expect(pair, "(chunk value)");
                const ChunkPair given =
                    read_pair(call_, pair.items().front(), {.atom = name_}, pair.items().back());
                if (word == ":sjis")
                    module_.give_strength(given);
                else
                    module_.competition().similarities().table().set(given);
            }
            return get(parameter);
        }
        const bool applies = word == ":base-level"        ? !on(":bll")
                             : word == ":reference-count" ? on(":bll") && on(":ol")
                             : word == ":reference-list"  ? on(":bll") && lists_references()
                                                          : word == ":references" || word == ":creation-time";
        if (!applies)
            call_.refuse(parameter,
                         fmt::format("{} cannot be set, at least with :bll and :ol as they are", word));
        LiveCompiler& compiler = script_of(call_).compiler();
        ChunkHistory history = module_.base_levels().history(id_);
        if (word == ":base-level")
            history.base_level = call_.number(value, activation_range);
        else
            set_history(history, parameter, value, call_.simulation.now(), compiler);
        compiler.require_sound();
        module_.set_history(id_, history);
        return word == ":references" || word == ":reference-list" ? get(parameter) : value.atom;
    }

    const Call& call_;
    Names& names_;
    DeclarativeModule& module_;
    ChunkId id_;
    Symbol name_;
};

Value chunk_parameters(Call& call) {
    return for_each_described(
        call, [&] { return list_memory(call.simulation); },
        [&](const Form& name, Forms parameters, bool sets) {
            ChunkParameters chunk(call, name);
            return sets ? chunk.set(parameters) : chunk.show(parameters);
        });
}

Value get_levels(Call& call) {
    return for_each_form(call, call.rest,
                         [&](const Form& name) { return level_of(call, chunk_in_memory(call, name)); });
}

} // namespace

void assess_chunk(const Call& call, ChunkId chunk) {
    RetrievalLog& log = script_of(call).retrievals;
    if (!call.simulation.parameters().on(":esc") || log.of(chunk).retrieval_time == call.simulation.now())
        return;
    std::vector<Activation> scored;
    declarative_of(call).competition().score({&chunk, 1}, {}, scored);
    log.note_assessed(scored.front());
}

Commands activation_commands() {
    constexpr unsigned macro = trait::macro;
    return {
        {"sdp &rest chunks-and-parameters", macro | trait::builds, chunk_parameters,
         "Sets parameters of chunks in memory or, given no values, prints and gives them"},
        {"get-base-level &rest chunks", macro | trait::reads, get_levels, "The chunks' base levels"},
        {"set-base-levels &rest settings", macro | trait::builds, set_levels,
         "Sets base levels or, under :bll, counts of references"},
        {"set-all-base-levels level &optional creation-time", trait::builds, set_all_levels,
         "The same for all of memory"},
        {"similarity wanted held", macro | trait::reads, similarity, "The similarity of two values"},
        {"set-similarities &rest settings", macro | trait::builds, set_pairs<true>, "Sets similarities"},
        {"sji source target", macro | trait::reads, strength,
         "The strength of association from one chunk to another; learned ones are summed over the buffers "
         "that are sources"},
        {"add-sji &rest settings", macro | trait::builds, set_pairs<false>, "Sets strengths of association"},
    };
}

} // namespace cogspan
