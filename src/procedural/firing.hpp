#pragma once

#include "kernel/trace.hpp"
#include "procedural/evaluator.hpp"

#include <string_view>
#include <vector>

namespace cogspan {

/// Carries out a production's actions. In ACT-R each is an event; here they run in the order of those
/// events' priorities, and give way to any event that a module schedules in between.
class Firing {
public:
    explicit Firing(Simulation& simulation) : simulation_(simulation) {}

    /// !bind!, !eval! and !output!, which come first.
    void run_expressions(const Production& production, Bindings bindings) {
        for (const Clause& action : production.actions) {
            if (!action.has_expression()) return;
            run_expression(action, production.expressions[action.expression], bindings);
        }
    }
    /// The rest, but for !stop!, which waits for the end of the instant.
    void act(const Production& production, Bindings bindings);

private:
    void run_expression(const Clause& action, const Expression& expression, Bindings bindings);
    bool modify_plainly(const Clause& action);
    void change(const Clause& action, std::size_t& copies_used);
    void send(const Clause& action, std::size_t& copies_used);
    ChunkView named_chunk(const Operand& operand) const;
    void copy_named_chunks();
    Symbol slot_of(const Pattern& pattern) const;
    [[noreturn]] void fail(const Operand& operand, std::string_view role) const;
    void trace(std::string_view event, BufferId buffer, const traced::Type& type = {}) const;

    Simulation& simulation_;
    const Production* production_ = nullptr;
    Bindings bindings_;
    std::vector<Chunk> copies_; ///< what the indirect modifications name, as it was before any of them
    std::vector<Slot> changes_;
    Chunk chunk_;
    Request request_;
};

} // namespace cogspan
