#pragma once

#include "kernel/model.hpp"
#include "language/chunk_types.hpp"
#include "language/reader.hpp"
#include "support/ranges.hpp"

#include <map>
#include <set>

namespace cogspan {

using Forms = std::span<const Form>;

/// What using a name as a slot's value says about it.
enum class Mention {
    word,    ///< nothing: a module gives it its meaning
    refers,  ///< it should be a chunk by the time of the run
    creates, ///< ACT-R makes it a chunk at the end of the command, unless it is one by then
    given,   ///< a table of knowledge has it, so it needs no definition, though it may get one
};

/// What the parts of the compiler share: the model so far, and a way to report problems.
class Compiler : public CompileContext {
public:
    Compiler(Model& model, Diagnostics& diagnostics)
        : model(model), types(*this), diagnostics_(diagnostics) {}

    Names& names() override { return model.names; }
    const Parameters& parameters() const override { return model.parameters; }
    void error(const Form& where, std::string message) override {
        report(Severity::error, where, std::move(message));
    }
    void warning(const Form& where, std::string message) override {
        report(Severity::warning, where, std::move(message));
    }
    void report(Severity severity, const Form& where, std::string message);
    /// For what comes from the user's settings or from the file as a whole.
    void report(Severity severity, std::string subject, std::string message);
    /// Runs `action`, and reports what it throws as an error of that form or setting.
    void attempt(const Form& where, const std::function<void()>& action);
    void attempt(const Setting& setting, const std::function<void()>& action);
    std::size_t errors() const { return diagnostics_.errors(); }

    std::optional<Form> evaluate(const Form& argument) override;
    Request read_request(std::string_view buffer, Forms items) override;
    bool require_chunk(const Form& name) override;
    std::optional<ChunkView> defined_chunk(Value name) const override;

    /// In lower case, as messages and the tables of commands have it. Long forms are cut short.
    std::string word(const Form& form) const;
    std::string word(Symbol symbol) const { return word(Form{.atom = symbol}); }
    bool is_keyword(const Form& form) const { return starts_with(form, ':'); }
    bool is_variable(const Form& form) const { return starts_with(form, '='); }
    /// Reports an error unless the form is a number within `range`.
    std::optional<double> number(const Form& form, std::string_view role, Range range = {});

    /// A constant for a slot.
    Value slot_value(const Form& form, Mention mention);
    void start_command() { ++command_; }
    /// Whether an earlier command has made it a chunk by using it.
    bool was_created(Symbol name) const;
    /// Whether ACT-R has a chunk of that name by now. It makes none for a name that only requests have used.
    bool is_chunk_yet(Symbol name) const;
    /// Whether the name is defined by now, or used as a value.
    bool is_chunk(Symbol name) const;
    /// "; did you mean ...?" among the chunks.
    std::string suggest_chunk(Symbol name) const;
    /// An index into Model::host_functions.
    std::uint32_t host_function(const std::string& name, std::optional<std::uint32_t> offset);
    void require_host_function(const Form& where, const std::string& name) override {
        host_function(name, where.offset);
    }
    /// Each becomes a chunk with no slots, with a warning, unless it is a sign.
    void settle_undefined_names();
    /// Told of each value that a condition or a request tests a slot for.
    void note_tested(const Form& value);
    /// Once the whole `file` is compiled: values that cannot mean what they seem to.
    void report_mistaken_values(Forms file);

    Model& model;
    FormArena arena;
    ChunkTypes types;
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
    /// While a module's prelude is compiled: a problem there is a bug.
    bool in_prelude = false;
    /// While forms from a setting are compiled: they have no place in the file, so an error is thrown.
    bool in_setting = false;

private:
    Value list_value(const Form& list, Mention mention);
    bool starts_with(const Form& form, char mark) const;
    bool is_given(Symbol name) const;

    Diagnostics& diagnostics_;
    std::map<std::string, std::uint32_t> host_index_;
    struct Use {
        std::uint32_t offset = 0; ///< of the first, plus 1
        std::uint32_t creating_command = 0;
        bool given = false;
    };
    static constexpr std::uint32_t from_prelude = ~std::uint32_t{0};
    std::vector<Use> uses_;  ///< by symbol
    std::set<Symbol> signs_; ///< see Model::signs
    std::uint32_t command_ = 0;
    std::optional<Form> first_list_;                      ///< that is a slot's value
    std::map<Symbol, std::vector<Form>> tested_nothings_; ///< the tests for `none` and its like
};

} // namespace cogspan
