#pragma once

#include "language/outline.hpp"

namespace cogspan {

/// What a model and its user say of parameters and globals. They are settled before anything else is
/// compiled, since most hold for the whole model wherever they stand. The few others are rewound and
/// replayed.
class ParameterCommands {
public:
    ParameterCommands(FileCompiler& compiler, std::span<const Setting> settings);

    /// defvar, defparameter, defconstant or setf. Returns false if it has a value that only Lisp could
    /// compute.
    bool define_global(const Form& form, bool after_model);
    /// (require-extra "name")
    void require_extra(const Form& form);
    /// The arguments of sgp.
    void set_parameters(const Form& form, Forms arguments);
    /// Told of every command in turn, since some read a parameter where they stand.
    void note_command(const Command& command);

    /// Applies the user's settings, checks the parameters against one another and fills in the model's
    /// globals.
    void settle();
    /// Takes back the changes that come after a command that reads the parameter.
    void rewind();
    /// Makes those of one sgp again.
    void replay(const Form& command);
    /// Once everything is compiled: completes FileCompiler::used_globals, and reports what has no effect.
    void finish();

private:
    /// A parameter that changes after a command that reads it.
    struct LateChange {
        std::uint32_t command = 0; ///< the offset of its sgp
        Form where;
        Setting setting;
        std::string before;
        std::string precedent; ///< that command
        bool at_reset = false;
    };

    void set_parameter(const Form& command, const Form& name, const Form& value);
    void apply_implications();
    void check_order(const Form& command, const Form& name, const std::string& before);
    void forget_changes(const std::string& name);
    void set_for_now(const Setting& setting, bool at_reset);
    void check_override(const Form& name, const Form& in_file);
    void compile_formula(const ParameterDeclaration& parameter);
    void trace_used_globals();
    void check_globals();
    void report(Severity severity, const std::string& parameter, std::string message);

    FileCompiler& compiler_;
    Parameters& parameters_;
    std::span<const Setting> settings_;
    std::set<Symbol> declared_;
    std::set<Symbol> overridden_;
    std::map<Symbol, std::set<Symbol>> sources_; ///< the globals from which each was computed
    std::vector<Form> late_globals_;             ///< those that are assigned after define-model
    std::set<std::string> precedents_;           ///< the commands so far, and the parameters that spp has set
    std::vector<LateChange> late_changes_;
    std::map<std::string, std::optional<Form>>
        given_;                          ///< where each parameter was last set; empty for a setting
    std::map<std::string, Form> values_; ///< that the file last gave each
};

/// Whether a setting is PRODUCTION:PARAMETER, as opposed to :PARAMETER or a global.
bool sets_production(const Setting& setting);

} // namespace cogspan
