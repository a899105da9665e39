#pragma once

#include "language/file_compiler.hpp"

namespace cogspan {

/// The commands that define chunks and say how they start in memory. Each takes its form's arguments.
class MemoryCommands {
public:
    explicit MemoryCommands(FileCompiler& compiler) : compiler_(compiler), model_(compiler.model) {}

    /// Returns their names.
    std::vector<Form> define_chunks(Forms definitions, bool in_memory);
    void add_to_memory(const Form& name, ChunkView slots);
    void set_base_levels(const Form& form, Forms settings);
    void set_all_base_levels(const Form& form, Forms arguments);
    void set_similarities(const Form& form, Forms triples);
    void add_strengths(const Form& form, Forms triples);
    void set_chunk_parameters(const Form& form, Forms arguments);

    /// Once the productions are known.
    void warn_of_idle_commands();

private:
    std::optional<Form> define_chunk(const Form& definition, bool in_memory);
    void add_definition(const Form& name, bool in_memory);
    bool require_in_memory(const Form& name);
    ChunkHistory& history_of(Symbol chunk);
    void note_levels_set(std::vector<Symbol> chunks);
    void set_chunk_parameter(Symbol chunk, const Form& name, const Form& value);
    std::optional<ChunkPair> read_pair(const Form& triple);

    FileCompiler& compiler_;
    Model& model_;
    Chunk chunk_;
    std::vector<std::uint32_t> history_index_; ///< by symbol: an index into Model::histories, plus 1
    std::optional<Form> first_level_, first_similarity_, first_strength_;
};

/// The shape that spp and sdp share: names, then `:parameter value` pairs; or a list of each such group.
/// No names means everything. A group that only asks for values is left out, with a warning.
struct ParameterGroup {
    Forms names;
    Forms pairs;
};
std::vector<ParameterGroup> read_parameter_groups(const Form& form, Forms arguments, FileCompiler& compiler);

} // namespace cogspan
