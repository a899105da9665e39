#include "language/live_compiler.hpp"

#include "kernel/simulation.hpp"

namespace cogspan {

LiveCompiler::LiveCompiler(Simulation& simulation)
    : Compiler(simulation.model(), simulation.names()), simulation_(simulation) {}

const Definitions& LiveCompiler::definitions() const { return simulation_.definitions(); }

Definitions& LiveCompiler::revise() { return simulation_.revise(); }

void LiveCompiler::report(Severity severity, const Form& where, std::string message) {
    if (severity != Severity::error) return simulation_.warn(subject + message);
    if (errors_.size() < limits::diagnostics)
        errors_.push_back(locate(source, where.offset, (where.offset == nowhere ? subject : "") + message));
}

void LiveCompiler::malformed(const Form& where, std::string message) {
    error(where, std::move(message));
    ++malformed_;
}

void LiveCompiler::require_sound() {
    if (errors_.empty()) return;
    implied_.clear();
    if (std::exchange(malformed_, 0) >= errors_.size()) throw BadArgument(std::exchange(errors_, {}));
    throw InputError(std::exchange(errors_, {}));
}

std::optional<ChunkView> LiveCompiler::defined_chunk(Value name) const {
    // A driver may yet change it.
    return is_driven() ? std::nullopt : simulation_.find_chunk(name);
}

bool LiveCompiler::is_chunk(Symbol name) const {
    return simulation_.is_chunk(name) || contains(implied_, name);
}

bool LiveCompiler::is_driven() const { return simulation_.dispatcher().driven; }

void LiveCompiler::imply_chunk(Value name) {
    if (name.is_name()) slot_value({.atom = name}, Mention::creates);
}

void LiveCompiler::note_value(const Form& name, Mention mention, bool is_sign) {
    const Symbol symbol = name.atom.symbol();
    if (!is_sign) {
        if (mention == Mention::creates && !simulation_.is_chunk(symbol)) implied_.push_back(symbol);
    } else if (simulation_.names_chunk(symbol) && !simulation_.is_chunk(symbol)) {
        if (!simulation_.is_setting_up()) simulation_.forbid_saving("a command that stores a sign");
        std::vector<Symbol>& signs = revise().signs;
        signs.insert(std::ranges::lower_bound(signs, symbol), symbol);
    }
}

void LiveCompiler::define_implied() {
    for (const Symbol name : std::exchange(implied_, {})) {
        if (simulation_.is_chunk(name)) continue;
        simulation_.define_chunk(name, {});
        if (is_driven()) simulation_.warn(fmt::format("Creating chunk {} with no slots", names().text(name)));
    }
}

void LiveCompiler::note_constant(Value value) {
    if (keeps_constants) simulation_.keep(value);
}

void LiveCompiler::note_undeclared(const Form& slot, SlotUse /*use*/) {
    types.declare_slot(slot.atom.symbol());
    warning(slot, fmt::format("no chunk type has the slot '{}'; it is added, as in ACT-R", word(slot)));
}

void LiveCompiler::note_named(BufferId buffer) {
    if (definitions().buffers[buffer].reused_name != symbols::nil)
        revise().buffers[buffer].reused_name = symbols::nil;
}

} // namespace cogspan
