#pragma once

#include "language/file_compiler.hpp"

namespace cogspan {

/// The commands that define productions and set their parameters. Each takes its form's arguments.
class ProductionCommands {
public:
    explicit ProductionCommands(FileCompiler& compiler) : compiler_(compiler) {}

    void define(const Form& form, Forms arguments);
    void set_parameters(const Form& form, Forms arguments);
    void set_disabled(Forms names, bool disabled);
    /// A user's PRODUCTION:PARAMETER=VALUE.
    void apply(const Setting& setting);
    /// Removes the productions that later ones replaced.
    void finish();

private:
    /// Reports it and returns null if there is none.
    Production* find(const Form& name);
    std::string suggest_production(const std::string& name);

    FileCompiler& compiler_;
    std::map<Symbol, std::size_t> index_;
    std::size_t suggestions_ = 0;
};

/// One of spp's pairs. Throws InputError.
void set_production_parameter(Production& production, const std::string& parameter, const Form& written,
                              const Compiler& compiler);

} // namespace cogspan
