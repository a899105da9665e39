#pragma once

#include "language/compiler.hpp"

namespace cogspan {

/// Compiles the forms of one command at run time, against what one person has been told so far.
class LiveCompiler final : public Compiler {
public:
    explicit LiveCompiler(Simulation& simulation);

    const Definitions& definitions() const override;
    Definitions& revise() override;

    void report(Severity severity, const Form& where, std::string message) override;
    void malformed(const Form& where, std::string message) override;
    std::size_t errors() const override { return errors_.size(); }
    /// Throws the errors so far: as a Refusal if ACT-R finds them all too.
    void require_sound() override;

    std::optional<ChunkView> defined_chunk(Value name) const override;
    bool is_chunk(Symbol name) const override;
    bool is_driven() const override;
    void imply_chunk(Value name) override;
    /// Makes a chunk of each name that was put in a slot, as ACT-R does once a command is done.
    void define_implied();

    /// The host is asked only when a call is made.
    void require_host_function(const Form& /*where*/, const std::string& /*name*/) override {}
    void note_constant(Value value) override;
    void note_undeclared(const Form& slot, SlotUse use) override;
    void note_named(BufferId buffer) override;

    /// Set while something is compiled that lasts until the reset, such as a production.
    bool keeps_constants = false;
    /// Goes before each message that has no place in a file.
    std::string subject;

private:
    void note_value(const Form& name, Mention mention, bool is_sign) override;

    Simulation& simulation_;
    std::vector<Diagnostic> errors_;
    std::size_t malformed_ = 0; ///< of those
    std::vector<Symbol> implied_;
};

} // namespace cogspan
