#pragma once

#include "kernel/declaration.hpp"
#include "kernel/names.hpp"
#include "kernel/production.hpp"
#include "kernel/scheduler.hpp"
#include "support/diagnostics.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace cogspan {

struct BufferInfo {
    const BufferDeclaration* declaration = nullptr;
    ModuleId module = 0;
    float activation = 0; ///< its weight as a source of spreading activation
    /// GOAL-CHUNK0, which all the buffer's chunks are called; nil if a production uses the buffer's variable
    /// as a value, so that each needs a name of its own.
    Symbol reused_name = symbols::nil;
    /// The same name, for a chunk that the file put there before any such production.
    Symbol early_name = symbols::nil;
    bool stored = true;             ///< false under :ignore-buffers
    bool harvested = true;          ///< false under :do-not-harvest
    bool implicitly_queried = true; ///< false under :do-not-query

    const std::string& name() const { return declaration->name; }
};

/// A chunk that the model's file defines.
struct ChunkDefinition {
    Symbol name = symbols::nil;
    std::uint32_t first_slot = 0; ///< in Model::slots
    std::uint32_t slot_count = 0;
    bool in_memory = false;
};

/// How a chunk starts in memory, where that is not with one reference at time 0.
struct ChunkHistory {
    Symbol chunk = symbols::nil;
    std::optional<float> base_level; ///< used without :bll
    Time creation = 0;
    double reference_count = 1;
    double spaced = 1; ///< how many of them lie evenly from `spaced_since` to `spaced_until`
    Time spaced_since = 0;
    Time spaced_until = 0;
    std::vector<Time> references; ///< the times of the others, as far as they are known; the oldest first
    bool assessed = false;        ///< set-base-levels set it, and so worked out its level at once

    void space_evenly(double count, Time now) {
        reference_count = spaced = count;
        spaced_until = now;
        spaced_since = creation;
        references.clear();
    }
};

/// A similarity or a strength of association, from source to target.
struct ChunkPair {
    Symbol source = symbols::nil;
    Symbol target = symbols::nil;
    float value = 0;
    bool mutual = false; ///< it holds from target to source too
};

struct Global {
    Symbol name = symbols::nil;
    Value initial;
    bool from_setting = false;
};

/// A function that the model calls and that the host program must bind.
struct HostFunction {
    std::string name;                    ///< in lower case
    std::optional<std::uint32_t> offset; ///< of its first use in the file
};

/// The value of a parameter that has variables, where that is not simply a number.
struct Formula {
    std::string parameter;
    Expression expression;
    std::size_t bindings = 0;  ///< the parameter's variables, in order, and then those of let
    bool from_setting = false; ///< so its offsets are not in the model's file
};

/// A type says which slots may be named, and brings default values. Chunks themselves have no type.
struct ChunkType {
    Symbol name = symbols::nil;
    std::set<Symbol> ancestors;
    std::set<Symbol> slots;    ///< its own and its ancestors'
    std::set<Symbol> possible; ///< those and its descendants'
    Chunk defaults;
    Symbol mark = symbols::nil; ///< the hidden slot that ACT-R 6's `isa` tests, which subtypes inherit
};

/// The part of a Model that commands can change at run time. They change a Simulation's own copy.
struct Definitions {
    Parameters parameters;
    std::vector<BufferInfo> buffers;
    std::map<Symbol, ChunkType> types;
    std::map<Symbol, std::size_t> slot_order; ///< every slot's name, with its place among them
    std::vector<Symbol>
        signs; ///< undefined values of slots that start with a sign, such as + or :left; sorted
    std::vector<Formula> formulas;

    /// Brings the buffers into line with the parameters.
    void configure_buffers();
    std::optional<BufferId> find_buffer(std::string_view buffer) const;
    const Formula* find_formula(std::string_view parameter) const;
};

/// A compiled model. It never changes, so any number of Simulations and threads may share it.
struct Model : Definitions {
    std::string name;
    SourceFile source;
    std::string knowledge_hash; ///< of the chunks that add-dm-from made; empty if there are none
    Catalogue catalogue;
    Names names;

    std::vector<Slot> slots;
    std::vector<ChunkDefinition> chunks;
    std::size_t built_in_chunks = 0;            ///< the first so many are the modules' own, such as red
    std::vector<std::uint32_t> chunk_of_symbol; ///< an index into chunks, plus 1; or 0
    std::vector<Symbol> implied_chunks;         ///< names that are chunks only by being used; sorted
    std::size_t chunks_before_fan = 0;          ///< those that were in memory before the file set :mas
    std::vector<ChunkHistory> histories;
    std::vector<ChunkPair> similarities; ///< from a requested value to a held one; the later of two wins
    std::vector<ChunkPair> strengths;    ///< from add-sji; the later of two wins

    std::vector<Production> productions;
    std::vector<Global> globals;
    std::vector<HostFunction> host_functions;
    /// Globals that the file uses as it loads and leaves to another to define. It cannot run without settings
    /// for them.
    std::vector<HostFunction> missing_globals;
    std::vector<SetupStep> setup;

    ChunkView slots_of(const ChunkDefinition& chunk) const {
        return ChunkView(slots).subspan(chunk.first_slot, chunk.slot_count);
    }
    const ChunkDefinition* find_chunk(Symbol chunk) const {
        const auto index = static_cast<std::size_t>(chunk);
        return index < chunk_of_symbol.size() && chunk_of_symbol[index] != 0
                   ? &chunks[chunk_of_symbol[index] - 1]
                   : nullptr;
    }
    bool is_built_in(Symbol chunk) const {
        const ChunkDefinition* definition = find_chunk(chunk);
        return definition != nullptr && definition < chunks.data() + built_in_chunks;
    }
    /// Any name but a sign does, since one that nothing defines is a chunk with no slots; t only if the
    /// model defines it.
    bool names_chunk(Value value) const { return names_chunk(value, *this); }
    bool names_chunk(Value value, const Definitions& definitions) const {
        if (value.is_name()) return !std::ranges::binary_search(definitions.signs, value.symbol());
        return value == symbols::t && find_chunk(symbols::t) != nullptr;
    }
    /// The seed that the model's :seed gives, if it has one.
    std::optional<std::uint64_t> seed() const;
};

} // namespace cogspan
