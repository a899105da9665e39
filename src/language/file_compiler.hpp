#pragma once

#include "language/compiler.hpp"

namespace cogspan {

/// Builds a Model. It sees the whole file, so it can also tell of names that nothing defines or fills.
class FileCompiler final : public Compiler {
public:
    FileCompiler(Model& model, Diagnostics& diagnostics)
        : Compiler(model, model.names), model(model), diagnostics_(diagnostics) {}

    const Definitions& definitions() const override { return model; }
    Definitions& revise() override { return model; }

    void report(Severity severity, const Form& where, std::string message) override;
    /// For what comes from the user's settings or from the file as a whole.
    void report(Severity severity, std::string subject, std::string message);
    /// Runs `action`, and reports what it throws as an error of that form or setting.
    void attempt(const Form& where, const std::function<void()>& action);
    void attempt(const Setting& setting, const std::function<void()>& action);
    std::size_t errors() const override { return diagnostics_.errors(); }

    /// An argument as Lisp would evaluate it: without its quote, or a global's value, or a backquoted or
    /// (list ...) form filled in, or constant arithmetic done. Reports an error and is empty otherwise.
    std::optional<Form> evaluate(const Form& argument);
    /// Reports an error unless `name` names a chunk that the model has defined by this point.
    bool require_chunk(const Form& name);
    std::optional<ChunkView> defined_chunk(Value name) const override;
    void require_host_function(const Form& where, const std::string& name) override;

    void start_command() { ++command_; }
    /// Whether an earlier command has made it a chunk by using it.
    bool was_created(Symbol name) const;
    /// Whether ACT-R has a chunk of that name by now. It makes none for a name that only requests have used.
    bool is_chunk_yet(Symbol name) const;
    bool is_chunk(Symbol name) const override;
    /// "; did you mean ...?" among the chunks.
    std::string suggest_chunk(Symbol name) const;
    std::optional<std::uint32_t> find_global(Symbol name) override;
    std::optional<Form> list_in(const Form& global) override;

    void note_function(std::string_view name) override { used_functions.emplace(name); }
    void note_tested(const Form& value) override;
    void note_undeclared(const Form& slot, SlotUse use) override;
    void note_variable_slot(SlotUse use) override { sets_variable_slots_ |= use != SlotUse::tested; }
    void note_named(BufferId buffer) override { named_buffers.insert(buffer); }

    // Once the whole file is compiled

    void settle_undeclared_slots();
    /// Each becomes a chunk with no slots, with a warning, unless it is a sign.
    void settle_undefined_names();
    /// Values that cannot mean what they seem to.
    void report_mistaken_values(Forms file);

    Model& model;
    /// What defvar and defparameter gave a value that is known before any run. Lists are only here.
    std::map<Symbol, Form> constants;
    /// Each value that the file gives a global, in order, for the commands that stand between them.
    struct Assignment {
        std::uint32_t offset = 0;
        std::optional<Form> value; ///< empty if only Lisp could compute it
        bool read = false;
    };
    std::map<Symbol, std::vector<Assignment>> assignments;
    std::set<Symbol> used_globals;
    std::size_t copied_forms = 0;     ///< out of constants
    std::set<BufferId> named_buffers; ///< whose variables some production uses
    /// Defines chunks for (goal-focus-fct (car (define-chunks ...))) and the like, and returns their names.
    std::function<std::vector<Form>(Forms definitions, bool in_memory)> define_chunks;
    std::set<std::string> used_functions; ///< built in, and called by some expression
    /// While forms from a setting are compiled: they have no place in the file, so an error is thrown.
    bool in_setting = false;

private:
    struct Use {
        std::uint32_t offset = 0; ///< of the first, plus 1
        std::uint32_t creating_command = 0;
        bool given = false;
    };
    struct Undeclared {
        Form first;
        std::size_t uses = 0;
        bool filled = false;
    };
    static constexpr std::uint32_t from_prelude = ~std::uint32_t{0};

    void note_value(const Form& name, Mention mention, bool is_sign) override;
    bool is_given(Symbol name) const;

    Diagnostics& diagnostics_;
    std::set<std::string> host_functions_;
    std::vector<Use> uses_;  ///< by symbol
    std::set<Symbol> signs_; ///< see Model::signs
    std::uint32_t command_ = 0;
    std::map<Symbol, std::vector<Form>> tested_nothings_; ///< the tests for `none` and its like
    std::map<Symbol, Undeclared> undeclared_;
    bool sets_variable_slots_ = false;
};

} // namespace cogspan
