#pragma once

#include "language/outline.hpp"

namespace cogspan {

/// What a model and its user say of parameters and globals. Parameters hold for the whole model, wherever in
/// the file they stand, so they are settled before anything else is compiled.
class ParameterCommands {
public:
    ParameterCommands(Compiler& compiler, std::span<const Setting> settings);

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
    /// Once everything is compiled: completes Compiler::used_globals, and reports what has no effect.
    void finish();

private:
    void set_parameter(const Form& name, const Form& value);
    std::string listed_buffers(const std::string& name, const Form& value);
    void apply_implications();
    void exempt_buffers();
    void check_order(const Form& name, const std::string& before);
    void check_override(const Form& name, const Form& in_file);
    std::string value_text(const Form& value) const;
    void check_combinations();
    void compile_formula(const ParameterDeclaration& parameter);
    void trace_used_globals();
    void check_globals();
    void report(Severity severity, const std::string& parameter, std::string message);

    Compiler& compiler_;
    Parameters& parameters_;
    std::span<const Setting> settings_;
    std::set<Symbol> declared_;
    std::set<Symbol> overridden_;
    std::map<Symbol, std::set<Symbol>> sources_; ///< the globals from which each was computed
    std::vector<Form> late_globals_;             ///< those that are assigned after define-model
    std::set<std::string> precedents_;           ///< the commands so far, and the parameters that spp has set
    /// Each parameter that comes after a command that reads it, with that command.
    std::map<std::string, std::pair<Form, std::string>> late_parameters_;
    std::map<std::string, std::optional<Form>>
        given_; ///< where each parameter was last set; empty for a setting
    /// The buffers that :do-not-harvest and :do-not-query start with, and that the file has taken off them.
    std::map<std::string, std::set<std::string>> unlisted_;
    std::map<std::string, Form> values_; ///< that the file last gave each
};

/// Whether a setting is PRODUCTION:PARAMETER, as opposed to :PARAMETER or a global.
bool sets_production(const Setting& setting);

} // namespace cogspan
