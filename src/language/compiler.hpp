#pragma once

#include "kernel/model.hpp"
#include "language/chunk_types.hpp"
#include "language/reader.hpp"
#include "support/ranges.hpp"

#include <fmt/format.h>
#include <functional>

namespace cogspan {

/// What using a name as a slot's value says about it.
enum class Mention {
    word,    ///< nothing: a module gives it its meaning
    refers,  ///< it should be a chunk by the time of the run
    creates, ///< ACT-R makes it a chunk at the end of the command, unless it is one by then
    given,   ///< a table of knowledge has it, so it needs no definition, though it may get one
};

/// What the readers of productions, chunks and expressions share: the definitions so far, and a way to report
/// problems. A FileCompiler builds a Model, and a LiveCompiler serves a command at run time.
class Compiler : public CompileContext {
public:
    Compiler(const Model& model, Names& names)
        : catalogue(model.catalogue), source(model.source), types(*this), names_(names) {}

    Names& names() override { return names_; }
    const Names& names() const { return names_; }
    virtual const Definitions& definitions() const = 0;
    virtual Definitions& revise() = 0;
    const Parameters& parameters() const override { return definitions().parameters; }

    virtual void report(Severity severity, const Form& where, std::string message) = 0;
    void error(const Form& where, std::string message) override {
        report(Severity::error, where, std::move(message));
    }
    void warning(const Form& where, std::string message) override {
        report(Severity::warning, where, std::move(message));
    }
    /// An error that ACT-R finds too, and for which it drops the definition.
    virtual void malformed(const Form& where, std::string message) { error(where, std::move(message)); }
    virtual std::size_t errors() const = 0;

    Request read_request(std::string_view buffer, Forms items) override;
    /// In lower case, as messages and the tables of commands have it. Long forms are cut short.
    std::string word(const Form& form) const;
    std::string word(Symbol symbol) const { return word(Form{.atom = symbol}); }
    bool is_keyword(const Form& form) const { return starts_with(form, ':'); }
    bool is_variable(const Form& form) const { return starts_with(form, '='); }
    /// Reports an error unless the form is a number within `range`.
    std::optional<double> number(const Form& form, std::string_view role, Range range = {});
    /// A constant for a slot.
    Value slot_value(const Form& form, Mention mention);

    /// Whether the name is defined by now, or used as a value.
    virtual bool is_chunk(Symbol name) const = 0;
    /// Whether a driver may be monitoring the commands.
    virtual bool is_driven() const { return false; }
    /// An index into Model::globals.
    virtual std::optional<std::uint32_t> find_global(Symbol /*name*/) { return {}; }
    /// The list that a global holds, if it is known before any run.
    virtual std::optional<Form> list_in(const Form& /*global*/) { return {}; }

    // The readers tell of what they meet.

    virtual void note_constant(Value /*value*/) {}
    virtual void note_function(std::string_view /*name*/) {}
    /// A value that a condition or a request tests a slot for.
    virtual void note_tested(const Form& /*value*/) {}
    /// A slot that no type has.
    virtual void note_undeclared(const Form& slot, SlotUse use) = 0;
    virtual void note_variable_slot(SlotUse /*use*/) {}
    /// A production uses the buffer's own variable.
    virtual void note_named(BufferId buffer) = 0;

    const Catalogue& catalogue;
    const SourceFile& source;
    FormArena arena;
    ChunkTypes types;
    /// While a module's prelude is compiled: a problem there is a bug.
    bool in_prelude = false;

protected:
    /// A name as a slot's value.
    virtual void note_value(const Form& name, Mention mention, bool is_sign) = 0;

private:
    bool starts_with(const Form& form, char mark) const;

    Names& names_;
};

} // namespace cogspan
