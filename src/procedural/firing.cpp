#include "procedural/firing.hpp"

#include "kernel/simulation.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {

void Firing::run_expression(const Clause& action, const Expression& expression, Bindings bindings) {
    using Kind = Clause::Kind;
    if (action.kind == Kind::output && !simulation_.tracing()) return;
    const Value result = evaluate(expression, bindings, simulation_);
    if (action.kind == Kind::output) simulation_.output(simulation_.names().display(result));
    if (action.kind != Kind::bind) return;
    bindings[action.operand->variable] = result ? result : symbols::t;
    if (!result)
        simulation_.warn(fmt::format("!bind! gave {} nil, which a variable cannot hold; as in ACT-R, it is t",
                                     lower_case(simulation_.names().print(action.operand->constant))));
}

/// Most modifications name a few slots outright. False for any other.
inline bool Firing::modify_plainly(const Clause& action) {
    constexpr std::size_t few = 16;
    if (action.operand || action.patterns.size() > few) return false;
    if (changes_.size() < few) changes_.resize(few);
    Slot* end = changes_.data();
    for (const Pattern& pattern : action.patterns) {
        if (pattern.slot.is_variable()) return false;
        *end++ = {pattern.slot.constant.symbol(), value_of(pattern.value, bindings_)};
    }
    simulation_.yield_to(priority::modification + 1);
    simulation_.modify_buffer(action.buffer, {changes_.data(), end});
    return true;
}

void Firing::act(const Production& production, Bindings bindings) {
    using Kind = Clause::Kind;
    production_ = &production;
    bindings_ = bindings;
    for (const Clause& action : production.actions) {
        if (!action.operand || action.kind == Kind::bind) continue;
        copy_named_chunks();
        break;
    }
    std::size_t copies_used = 0;
    for (const Clause& action : production.actions) {
        switch (action.kind) {
        case Kind::modify:
            if (modify_plainly(action)) break;
            [[fallthrough]];
        case Kind::overwrite: change(action, copies_used); break;
        case Kind::modification_request:
        case Kind::request: send(action, copies_used); break;
        case Kind::clear:
            simulation_.yield_to(priority::clearing + 1);
            if (simulation_.tracing()) trace("clear-buffer", action.buffer);
            simulation_.clear_buffer(action.buffer);
            break;
        default: break;
        }
    }
}

ChunkView Firing::named_chunk(const Operand& operand) const {
    const Value name = value_of(operand, bindings_);
    if (!simulation_.names_chunk(name)) fail(operand, "a chunk");
    // A name that nothing defines is a chunk with no slots.
    return simulation_.find_chunk(name).value_or(ChunkView());
}

void Firing::copy_named_chunks() {
    std::size_t count = 0;
    for (const Clause& action : production_->actions) {
        if (!action.operand ||
            (action.kind != Clause::Kind::modify && action.kind != Clause::Kind::modification_request))
            continue;
        if (count == copies_.size()) copies_.emplace_back();
        copies_[count++].assign(named_chunk(*action.operand));
    }
}

void Firing::change(const Clause& action, std::size_t& copies_used) {
    const bool overwrite = action.kind == Clause::Kind::overwrite;
    simulation_.yield_to((overwrite ? priority::overwrite : priority::modification) + 1);
    changes_.resize(action.patterns.size());
    bool dynamic = false;
    for (std::size_t i = 0; i < changes_.size(); ++i) {
        changes_[i] = {slot_of(action.patterns[i]), value_of(action.patterns[i].value, bindings_)};
        dynamic |= action.patterns[i].slot.is_variable();
    }
    for (std::size_t i = 0; dynamic && !overwrite && i < changes_.size(); ++i)
        if (action.patterns[i].slot.is_variable() &&
            std::ranges::count(changes_, changes_[i].name, &Slot::name) > 1)
            return simulation_.warn("as in ACT-R, a modification did nothing, since it named a slot twice");
    ChunkView slots = changes_;
    if (action.operand) slots = overwrite ? named_chunk(*action.operand) : copies_[copies_used++].slots();
    if (!overwrite) return simulation_.modify_buffer(action.buffer, slots);

    trace("overwrite-buffer-chunk", action.buffer);
    if (!action.operand && slots.empty()) return simulation_.erase_buffer(action.buffer);
    chunk_.clear();
    for (const Slot& slot : slots) chunk_.set(slot.name, slot.value);
    const Symbol original = action.operand ? value_of(*action.operand, bindings_).symbol() : symbols::nil;
    simulation_.overwrite_buffer(action.buffer, chunk_, {.requested = false, .original = original});
}

void Firing::send(const Clause& action, std::size_t& copies_used) {
    request_.buffer = action.buffer;
    request_.modification = action.kind == Clause::Kind::modification_request;
    simulation_.yield_to((request_.modification ? priority::modification_request : priority::request) + 1);
    const auto fill = [&](std::vector<SlotTest>& tests, const std::vector<Pattern>& patterns) {
        tests.clear();
        for (const Pattern& pattern : patterns) {
            const Symbol slot = slot_of(pattern);
            SlotTest& test = tests.emplace_back();
            test = {slot, pattern.relation, simulation_.true_name(value_of(pattern.value, bindings_))};
        }
    };
    fill(request_.tests, action.patterns);
    fill(request_.parameters, action.parameters);
    if (action.operand)
        for (const Slot& slot :
             request_.modification ? copies_[copies_used++].slots() : named_chunk(*action.operand))
            request_.tests.push_back({slot.name, Relation::equal, slot.value});
    if (request_.modification)
        trace("module-mod-request", action.buffer);
    else if (simulation_.tracing())
        trace("module-request", action.buffer, traced::RequestMade{action.buffer});
    try {
        simulation_.send(request_);
    } catch (const InputError& error) {
        // A module does not know which production asked.
        if (error.diagnostics().size() != 1 || !error.diagnostics().front().file.empty()) throw;
        throw InputError(locate(simulation_.model().source, production_->offset,
                                fmt::format("at {:.3f} s, {}", to_seconds(simulation_.now()),
                                            error.diagnostics().front().message)));
    }
}

inline Symbol Firing::slot_of(const Pattern& pattern) const {
    const Value slot = value_of(pattern.slot, bindings_);
    if (!slot.is_name()) fail(pattern.slot, "a slot");
    return slot.symbol();
}

void Firing::fail(const Operand& operand, std::string_view role) const {
    const Names& names = simulation_.names();
    throw InputError(
        locate(simulation_.model().source, production_->offset,
               fmt::format("at {:.3f} s, {} is {}, which cannot name {}", to_seconds(simulation_.now()),
                           lower_case(names.print(operand.constant)),
                           names.print(value_of(operand, bindings_)), role)));
}

void Firing::trace(std::string_view event, BufferId buffer, const traced::Type& type) const {
    if (simulation_.tracing())
        simulation_.trace("procedural", event, upper_case(simulation_.buffer_info(buffer).name()), type);
}

} // namespace cogspan
