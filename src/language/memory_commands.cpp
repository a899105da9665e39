#include "language/memory_commands.hpp"

#include "declarative/retrieval.hpp"
#include "language/chunk_definition.hpp"
#include "language/histories.hpp"
#include "support/interrupt.hpp"
#include "support/limits.hpp"
#include "support/ranges.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

constexpr const char* empty_memory = "this has no effect, since memory is empty so far; move it after add-dm";

} // namespace

std::vector<Form> MemoryCommands::define_chunks(Forms definitions, bool in_memory) {
    std::vector<Form> names;
    for (const Form& definition : definitions)
        if (const auto name = define_chunk(definition, in_memory)) names.push_back(*name);
    return names;
}

std::optional<Form> MemoryCommands::define_chunk(const Form& definition, bool in_memory) {
    InterruptWatch::poll();
    const std::optional<Form> name = read_chunk_definition(definition, chunk_, compiler_);
    if (name) add_definition(*name, in_memory);
    return name;
}

void MemoryCommands::add_to_memory(const Form& name, ChunkView slots) {
    chunk_.assign(slots);
    add_definition(name, true);
}

void MemoryCommands::add_definition(const Form& name, bool in_memory) {
    const ChunkDefinition* first = model_.find_chunk(name.atom.symbol());
    const bool built_in = model_.is_built_in(name.atom.symbol());
    const bool says_nothing = chunk_.slots().empty() && !in_memory;
    if (first != nullptr && (compiler_.in_prelude || says_nothing)) return;
    if (first != nullptr || (compiler_.was_created(name.atom.symbol()) && !says_nothing)) {
        const bool repeated = first != nullptr && !built_in;
        // The rules that learn links would miss a chunk that is left out of memory, even one with no slots.
        const bool missed = in_memory && !repeated && model_.parameters.text(":association") != "fan";
        const bool harmless = !missed && (chunk_.slots().empty() ||
                                          (first != nullptr && (repeated || !in_memory) &&
                                           std::ranges::equal(chunk_.slots(), model_.slots_of(*first))));
        const char* cause = repeated   ? "is defined already"
                            : built_in ? "is built in"
                                       : "was made by an earlier use of its name";
        const char* outcome = harmless           ? "as in ACT-R, this definition is ignored"
                              : first != nullptr ? "give this one another name"
                                                 : "move this definition above that use";
        return compiler_.report(harmless ? Severity::warning : Severity::error, name,
                                fmt::format("the chunk '{}' {}; {}", compiler_.word(name), cause, outcome));
    }
    model_.chunks.push_back({name.atom.symbol(), static_cast<std::uint32_t>(model_.slots.size()),
                             static_cast<std::uint32_t>(chunk_.slots().size()), in_memory});
    append(model_.slots, chunk_.slots());
    model_.chunk_of_symbol.resize(model_.names.symbol_count());
    model_.chunk_of_symbol[name.atom.id()] = model_.chunks.size();
}

bool MemoryCommands::require_in_memory(const Form& name) {
    if (!compiler_.require_chunk(name)) return false;
    const ChunkDefinition* definition = model_.find_chunk(name.atom.symbol());
    const bool in_memory = definition != nullptr && definition->in_memory;
    if (!in_memory)
        compiler_.error(name,
                        fmt::format("'{}' is not in memory; define it with add-dm", compiler_.word(name)));
    return in_memory;
}

ChunkHistory& MemoryCommands::history_of(Symbol chunk) {
    history_index_.resize(model_.names.symbol_count());
    std::uint32_t& index = history_index_[static_cast<std::size_t>(chunk)];
    if (index == 0) {
        model_.histories.push_back({.chunk = chunk});
        index = model_.histories.size();
    }
    return model_.histories[index - 1];
}

void MemoryCommands::note_levels_set(std::vector<Symbol> chunks) {
    if (!model_.parameters.on(":pas") || !model_.parameters.draws_as_act_r()) return;
    model_.setup.emplace_back([chunks = std::move(chunks)](Simulation& simulation) {
        simulation.module<DeclarativeModule>().competition().note_levels_set(chunks);
    });
}

void MemoryCommands::set_base_levels(const Form& form, Forms settings) {
    first_level_ = first_level_.value_or(form);
    for (const Form& setting : settings) {
        if (setting.size != 2 && setting.size != 3) {
            compiler_.error(setting, "write (chunk level) or (chunk level creation-time)");
        } else if (const auto level = read_level(setting.arguments(), compiler_);
                   require_in_memory(setting.items()[0]) && level) {
            set_level(history_of(setting.head()), *level, model_.parameters, 0);
            note_levels_set({setting.head()});
        }
    }
}

void MemoryCommands::set_all_base_levels(const Form& form, Forms arguments) {
    first_level_ = first_level_.value_or(form);
    if (arguments.empty() || arguments.size() > 2)
        return compiler_.error(form,
                               "write (set-all-base-levels level), with a creation time if it needs one");
    std::vector<Form> values;
    for (const Form& argument : arguments)
        if (const auto value = compiler_.evaluate(argument)) values.push_back(*value);
    const auto level = values.size() == arguments.size() ? read_level(values, compiler_) : std::nullopt;
    if (!level) return;
    if (std::ranges::none_of(model_.chunks, &ChunkDefinition::in_memory))
        compiler_.warning(form, empty_memory);
    model_.histories.reserve(model_.chunks.size());
    std::vector<Symbol> chunks;
    for (const ChunkDefinition& chunk : model_.chunks)
        if (chunk.in_memory) chunks.push_back(chunk.name);
    for (const Symbol chunk : chunks) set_level(history_of(chunk), *level, model_.parameters, 0);
    note_levels_set(std::move(chunks));
}

std::optional<ChunkPair> MemoryCommands::read_pair(const Form& triple) {
    if (triple.size != 3) {
        compiler_.error(triple, "write (chunk chunk value)");
        return {};
    }
    const Forms items = triple.items();
    const auto known = [&](const Form& name) {
        return (name.is_name() && compiler_.is_chunk(name.atom.symbol())) || compiler_.require_chunk(name);
    };
    const bool source = known(items[0]);
    const bool target = known(items[1]);
    const auto value = compiler_.number(items[2], "the value", activation_range);
    if (!source || !target || !value) return {};
    for (const Form& name : items.first(2)) {
        if (compiler_.is_chunk_yet(name.atom.symbol())) continue;
        compiler_.warning(name, fmt::format("as in ACT-R, this pair is ignored, since a request does not "
                                            "make '{0}' a chunk; add (define-chunks {0}) above",
                                            compiler_.word(name)));
        return {};
    }
    return ChunkPair{items[0].atom.symbol(), items[1].atom.symbol(), static_cast<float>(*value)};
}

void MemoryCommands::set_similarities(const Form& form, Forms triples) {
    if (!triples.empty()) first_similarity_ = first_similarity_.value_or(form);
    for (const Form& triple : triples)
        if (auto pair = read_pair(triple)) {
            pair->mutual = form.is_list(); // sdp gives only :similarities, and sets only the chunk's own side
            model_.similarities.push_back(*pair);
        }
}

void MemoryCommands::add_strengths(const Form& form, Forms triples) {
    if (!triples.empty()) first_strength_ = first_strength_.value_or(form);
    for (const Form& triple : triples)
        if (const auto pair = read_pair(triple)) model_.strengths.push_back(*pair);
}

void MemoryCommands::set_chunk_parameters(const Form& form, Forms arguments) {
    for (const auto& [names, pairs] : read_parameter_groups(form, arguments, compiler_)) {
        std::vector<Symbol> chunks;
        for (const Form& name : names)
            if (require_in_memory(name)) chunks.push_back(name.atom.symbol());
        for (const ChunkDefinition& chunk :
             names.empty() ? model_.chunks : std::span<const ChunkDefinition>())
            if (chunk.in_memory) chunks.push_back(chunk.name);
        if (names.empty() && chunks.empty()) compiler_.warning(form, empty_memory);
        for (std::size_t i = 0; i < pairs.size(); i += 2) {
            const std::size_t earlier_errors = compiler_.errors();
            for (std::size_t c = 0; c < chunks.size() && compiler_.errors() == earlier_errors; ++c)
                set_chunk_parameter(chunks[c], pairs[i], pairs[i + 1]);
        }
    }
}

void MemoryCommands::set_chunk_parameter(Symbol chunk, const Form& name, const Form& value) {
    const std::string parameter = compiler_.word(name);
    const std::vector<std::string> known = {
        ":base-level",   ":creation-time", ":reference-count", ":reference-list", ":references",
        ":similarities", ":sjis"};
    if (!contains(known, parameter))
        return compiler_.error(name,
                               fmt::format("sdp cannot set {}{}", parameter, suggest(parameter, known)));
    if (parameter == ":similarities" || parameter == ":sjis") {
        for (const Form& pair : value.is_list() || value.is_nil() ? value.items() : Forms(&value, 1)) {
            if (pair.size < 2)
                return compiler_.error(pair, fmt::format("{} takes a list of (chunk value)", parameter));
            const Form parts[] = {
                pair.items()[0], {.atom = chunk, .offset = name.offset}, pair.items().back()};
            const Form triple = compiler_.arena.list(parts, pair.offset);
            parameter == ":sjis" ? add_strengths(name, {&triple, 1}) : set_similarities(name, {&triple, 1});
        }
        return;
    }

    const bool counts_needs = parameter == ":creation-time" && model_.parameters.find(":eal") != nullptr &&
                              model_.parameters.on(":eal");
    if (model_.parameters.on(":bll") == (parameter == ":base-level") && !counts_needs)
        return compiler_.warning(name, fmt::format("{} has no effect while :bll is {}", parameter,
                                                   model_.parameters.text(":bll")));
    first_level_ = first_level_.value_or(name);
    ChunkHistory& history = history_of(chunk);
    if (parameter == ":base-level")
        history.base_level = compiler_.number(value, parameter, activation_range);
    else
        set_history(history, name, value, 0, compiler_);
}

void MemoryCommands::warn_of_idle_commands() {
    const Parameters& parameters = model_.parameters;
    const auto warn_unless = [&](const std::optional<Form>& where, bool met, std::string_view need) {
        if (where && !(met && parameters.on(":esc")))
            compiler_.warning(*where, fmt::format("this has no effect unless {} is on",
                                                  parameters.on(":esc") ? need : ":esc"));
    };
    warn_unless(first_level_, true, "");
    warn_unless(first_similarity_,
                parameters.on(":mp") || parameters.on(":ppm") || model_.names.find(":mp-value") ||
                    model_.names.find("+blending>"),
                ":mp");
    const std::string& rule = parameters.text(":association");
    warn_unless(first_strength_, parameters.on(":mas") || rule != "fan", ":mas");
    if (first_strength_ && parameters.find(":eal") != nullptr && parameters.on(":eal") && rule == "fan")
        compiler_.warning(*first_strength_, "this has no effect, since :eal learns all the strengths");
    if (first_strength_ && rule == "attention-network")
        compiler_.warning(*first_strength_,
                          "this has no effect, since the attention network learns all its links");
}

std::vector<ParameterGroup> read_parameter_groups(const Form& form, Forms arguments, FileCompiler& compiler) {
    const auto is_keyword = [&](const Form& item) { return compiler.is_keyword(item); };
    const auto is_group = [&](const Form& item) { return std::ranges::any_of(item.items(), is_keyword); };
    std::vector<ParameterGroup> groups;
    const auto add = [&](const Form& where, Forms items) {
        const std::size_t split = std::ranges::find_if(items, is_keyword) - items.begin();
        const Forms pairs = items.subspan(split);
        const Parameters& parameters = compiler.parameters();
        if (std::ranges::all_of(pairs, is_keyword) && compiler.word(form.head()).starts_with("sdp") &&
            parameters.draws_as_act_r() && (parameters.on(":ans") || parameters.on(":pas")))
            return compiler.error(where, "in ACT-R, printing a chunk's parameters draws its noise, which "
                                         ":rng mt19937 cannot follow; remove this for both programs");
        if (std::ranges::all_of(pairs, is_keyword))
            return compiler.warning(where, "this only prints in ACT-R, and is ignored");
        for (std::size_t i = 0; i < pairs.size(); i += 2)
            if (!is_keyword(pairs[i]) || i + 1 == pairs.size())
                return compiler.error(pairs[i], "parameters and values come in pairs, such as :name 1");
        groups.push_back({split == 1 && items[0].is_list() ? items[0].items() : items.first(split), pairs});
    };
    if (arguments.empty() || !std::ranges::all_of(arguments, is_group))
        add(form, arguments);
    else
        for (const Form& group : arguments) add(group, group.items());
    return groups;
}

} // namespace cogspan
