#pragma once

#include "language/compile.hpp"
#include "language/memory_commands.hpp"

namespace cogspan {

const Knowledge& shipped_tables();

/// add-dm-from, which makes a chunk of each row of a table.
class KnowledgeCommands {
public:
    KnowledgeCommands(FileCompiler& compiler, MemoryCommands& memory, const Knowledge& supplied,
                      Diagnostics& diagnostics)
        : compiler_(compiler), memory_(memory), supplied_(supplied), diagnostics_(diagnostics) {}

    /// Throws InputError if a table cannot be loaded, since every use of its slots would be an error too.
    void add_tables(const Form& form, Forms names);
    /// Once the whole file has been read.
    void report_unused_tables();

private:
    const SourceFile* find_table(const Form& name);
    void add_table(const Form& name, const SourceFile& source);
    Symbol chunk_name(std::string_view table, std::string_view item);

    FileCompiler& compiler_;
    MemoryCommands& memory_;
    const Knowledge& supplied_;
    Diagnostics& diagnostics_;
    std::set<std::string> loaded_;
    std::map<std::string, std::size_t> chunk_names_; ///< with how many rows have wanted each
};

} // namespace cogspan
