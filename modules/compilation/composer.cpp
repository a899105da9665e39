#include "compilation/composer.hpp"

#include "kernel/archive.hpp"
#include "kernel/simulation.hpp"
#include "support/ranges.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

using PartKind = RulePart::Kind;

/// Whether a !safe-bind! of that side gives the variable its value.
bool is_computed(const Term& term, std::span<const RulePart> side) {
    return std::ranges::any_of(
        side, [&](const RulePart& part) { return part.kind == PartKind::bind && part.operand == term; });
}

struct SavedSuffix {
    std::string variable;
    std::int64_t next = 0;

    void serialize(Archive& archive) {
        archive("variable", variable);
        archive("next", next);
    }
};

} // namespace

Composer::Composer(const Simulation& simulation)
    : simulation_(simulation), model_(simulation.model()), styles_(model_.buffers.size()) {}

bool Composer::configure() {
    const Parameters& parameters = simulation_.parameters();
    const bool before = std::exchange(compiles_indirect_, parameters.on(":cia"));
    retains_retrievals_ = compiles_indirect_ && parameters.on(":rir");
    partial_ = parameters.on(":ppm");
    sorts_ = parameters.on(":pct");
    return before != compiles_indirect_;
}

void Composer::reset_styles() {
    if (!std::exchange(restyled_, false)) return;
    for (std::size_t id = 0; id < styles_.size(); ++id) styles_[id] = model_.buffers[id].declaration->style;
}

void Composer::reset() { next_suffix_.clear(); }

void Composer::serialize(Archive& archive) {
    std::vector saved = collect(next_suffix_, [](const auto& entry) {
        return SavedSuffix{entry.first, entry.second};
    });
    archive("suffixes", saved);
    for (const auto& [variable, next] : saved) next_suffix_[variable] = next;
}

std::string_view Composer::flaw(const Rule& rule) const {
    for (const std::vector<RulePart>* side : {&rule.left, &rule.right}) {
        for (const RulePart& part : *side) {
            if (part.kind <= PartKind::bind && !part.written->safe)
                return "it has an !eval! or a !bind! that is not marked safe";
            if (part.kind == PartKind::overwrite) return "it overwrites a buffer";
            const auto has_modifier = [](const SlotSpec& spec) { return spec.relation != Relation::equal; };
            if (side == &rule.left && std::ranges::any_of(part.specs, has_modifier))
                return "a condition has a modifier, such as - or <";
            const auto is_nested = [&](const Term& argument) { return is_computed(argument, *side); };
            if (part.kind == PartKind::bind && std::ranges::any_of(part.arguments, is_nested))
                return "one !safe-bind! uses the result of another";
            if (!part.is_indirect()) continue;
            if (!compiles_indirect_ || !part.specs.empty()) return "it has an indirect action";
            if ((is_computed(*part.operand, rule.left) || is_computed(*part.operand, rule.right)) &&
                !(retains_retrievals_ && styles_[part.buffer] == BufferStyle::retrieval))
                return "an indirect action uses the result of a !safe-bind!";
        }
    }
    return {};
}

std::string_view Composer::flaw_as_first(const Rule& rule) {
    for (const RulePart& part : rule.right) {
        if (part.kind == PartKind::stop) return "it has a !stop!";
        if (part.has_buffer() && part.kind != PartKind::clear &&
            find_part(rule.right, part.kind, part.buffer) != &part)
            return "it has two actions of one kind for one buffer";
    }
    return {};
}

bool Composer::spell_out(Parent& first, Parent& second) const {
    // Under :rir, the retrieval that the new production will make stays indirect.
    std::vector<BufferId> of_first, of_second;
    for (BufferId id = 0; id < styles_.size() && retains_retrievals_; ++id) {
        if (styles_[id] != BufferStyle::retrieval) continue;
        const BufferUse later(second.rule, id);
        if (later.request != nullptr)
            of_second.push_back(id);
        else if (later.test == nullptr)
            of_first.push_back(id);
    }
    return spell_out(first, of_first) && spell_out(second, of_second);
}

bool Composer::spell_out(Parent& parent, std::span<const BufferId> retained) const {
    std::vector<Term> variables;
    for (RulePart& part : parent.rule.right) {
        if (!part.is_indirect() || contains(retained, part.buffer)) continue;
        const Value name = parent.instance(*part.operand);
        if (!simulation_.names_chunk(name) || is_computed(*part.operand, parent.rule.left)) return false;
        for (const Slot& slot : simulation_.find_chunk(name).value_or(ChunkView()))
            part.specs.push_back({{slot.name}, Relation::equal, {slot.value}});
        if (part.operand->is_variable()) variables.push_back(*part.operand);
        part.operand.reset();
    }
    for (const Term& term : variables) parent.rule.replace(term.variable, {parent.instance(term)});
    return true;
}

/// By name.
std::vector<BufferId> Composer::buffers_of(const Rule& rule) const {
    std::vector<BufferId> buffers;
    for (const std::vector<RulePart>* side : {&rule.left, &rule.right})
        for (const RulePart& part : *side)
            if (part.has_buffer() && !contains(buffers, part.buffer)) buffers.push_back(part.buffer);
    std::ranges::sort(buffers, {}, [&](BufferId id) { return std::string_view(model_.buffers[id].name()); });
    return buffers;
}

/// The new production's requests go out in this order, which is that of a union in SBCL.
std::vector<BufferPair> Composer::buffer_pairs(const Parent& first, const Parent& second) const {
    std::vector<BufferId> more = buffers_of(first.rule), order = buffers_of(second.rule);
    if (more.size() < order.size()) more.swap(order);
    for (const BufferId id : more)
        if (!contains(order, id)) order.insert(order.begin(), id);
    return collect(order,
                   [&](BufferId id) { return BufferPair(simulation_, id, styles_[id], first, second); });
}

std::string Composer::obstacle(const Parent& first, const Parent& second) const {
    for (std::size_t id = 0; id < styles_.size(); ++id)
        if (const auto reason = BufferPair(simulation_, id, styles_[id], first, second).obstacle();
            !reason.empty())
            return fmt::format("because of the {} buffer: {}", model_.buffers[id].name(), reason);
    return {};
}

std::string Composer::dropped_chunks(const Parent& first, const Parent& second) const {
    std::string text;
    for (const RulePart& test : second.rule.left) {
        if (test.kind != PartKind::match || styles_[test.buffer] != BufferStyle::retrieval ||
            find_part(first.rule.right, PartKind::request, test.buffer) == nullptr)
            continue;
        const Buffer& buffer = simulation_.buffer(test.buffer);
        text += " - ";
        text +=
            simulation_.names().text(buffer.copied_from() != symbols::nil ? buffer.original : buffer.name);
    }
    return text;
}

void Composer::list_retrieved(const Rule& second, std::vector<Value>& values) const {
    for (const RulePart& test : second.left) {
        if (test.kind != PartKind::match || styles_[test.buffer] != BufferStyle::retrieval) continue;
        const Buffer& buffer = simulation_.buffer(test.buffer);
        for (const Slot& slot : buffer.chunk.slots())
            append(values, std::array<Value, 2>{slot.name, slot.value});
        append(values, std::array<Value, 2>{symbols::nil, buffer.name});
    }
}

std::vector<std::string> Composer::own_variables(const Parent& parent) const {
    std::vector<std::string> variables;
    for (const auto& [variable, value] : parent.values) {
        const auto buffer = model_.find_buffer(std::string_view(variable).substr(1));
        if (!buffer || (find_part(parent.rule.left, PartKind::match, *buffer) == nullptr &&
                        model_.buffers[*buffer].declaration->style != BufferStyle::retrieval))
            variables.push_back(variable);
    }
    return variables;
}

/// The new names follow ACT-R's, since they can decide whether two productions count as the same.
Renaming Composer::keep_apart(std::span<const std::string> earlier, std::span<const std::string> later) {
    Renaming renaming;
    for (const std::string& variable : later) {
        if (!contains(earlier, variable)) continue;
        std::string& name = renaming[variable];
        do name = variable + std::to_string(next_suffix_[variable]++);
        while (contains(earlier, name) || contains(later, name));
    }
    return renaming;
}

std::vector<Replacement> Composer::replacements(std::span<const BufferPair> pairs,
                                                const Parent& first) const {
    std::vector<Replacement> all;
    for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair) append(all, pair->replacements());
    // What the first's actions computed is computed no longer.
    for (const RulePart& part : first.rule.right) {
        if (part.kind != PartKind::bind) continue;
        all.push_back({*part.operand, {first.instance(*part.operand)}, true});
        for (const Term& term : part.arguments)
            if (term.is_variable()) all.push_back({term, {first.instance(term)}, true});
    }
    std::vector<Replacement> distinct;
    for (const Replacement& each : all) {
        std::erase_if(distinct, [&](const Replacement& known) {
            return each.by_own_value && known.by_own_value && known.from == each.from;
        });
        distinct.push_back(each);
    }
    std::ranges::stable_sort(distinct, {}, [&](const Replacement& each) {
        return !is_fixed(each.to, model_) ? 0 : is_fixed(each.from, model_) ? 1 : 2;
    });
    return distinct;
}

void Composer::apply(std::vector<Replacement> replacements, Parent& first, Parent& second) const {
    for (auto next = replacements.begin(); next != replacements.end(); ++next) {
        Term &from = next->from, &to = next->to;
        if (is_computed(from, first.rule.left) || is_computed(from, second.rule.left)) continue;
        // Under :ppm, a variable need not have held what it was compared with.
        for (const Parent* parent : {&second, &first})
            if (partial_ && is_fixed(to, model_) && parent->values.contains(from.variable))
                to = {parent->instance(from)};
        if (from.is_variable())
            for (Parent* parent : {&first, &second}) parent->rule.replace(from.variable, to);
        for (auto later = next + 1; later != replacements.end(); ++later)
            if (later->from == from) later->from = to;
    }
}

/// Each goes before those that are there already.
void Composer::add_lisp(const Rule& first, const Rule& second, Rule& rule) const {
    const Names& names = simulation_.names();
    const auto add = [](std::vector<RulePart>& side, const RulePart& part) {
        side.insert(side.begin(), part);
    };
    const auto twin = [&](std::span<const RulePart> side, const RulePart& part) -> const RulePart* {
        for (const RulePart& other : side)
            if (other.kind == part.kind && other.lisp(names) == part.lisp(names)) return &other;
        return nullptr;
    };
    for (const bool binds : {false, true}) {
        for (const RulePart& part : second.left)
            if (!part.has_buffer() && (part.kind == PartKind::bind) == binds) add(rule.left, part);
        for (const RulePart& part : second.right)
            if (!part.has_buffer() && (part.kind == PartKind::bind) == binds) add(rule.right, part);
    }

    // What both compute alike is computed once.
    Rule earlier = first;
    for (const RulePart& part : first.left) {
        if (part.kind != PartKind::bind) continue;
        if (const RulePart* same = twin(second.left, part)) {
            for (Rule* each : {&rule, &earlier}) each->replace(part.operand->variable, *same->operand);
        } else {
            add(rule.left, part);
        }
    }
    for (const RulePart& part : earlier.left)
        if (part.kind == PartKind::eval && twin(rule.left, part) == nullptr) add(rule.left, part);
    for (const RulePart& part : earlier.right)
        if (part.kind == PartKind::output ||
            (part.kind == PartKind::eval && twin(rule.right, part) == nullptr))
            add(rule.right, part);
}

void Composer::finish(Rule& rule, const Parent& second) const {
    // An action's variable that nothing binds any longer keeps the value that it had.
    for (RulePart& part : rule.right) {
        part.for_each_term([&](Term& term) {
            const auto has_it = [&](const RulePart& condition) { return condition.mentions(term.variable); };
            if (!is_fixed(term, model_) && !is_computed(term, rule.right) &&
                std::ranges::none_of(rule.left, has_it) && second.values.contains(term.variable))
                term = {second.instance(term)};
        });
    }

    // ACT-R sorts the parts to print them under :pct, and then keeps that order.
    const auto marker = [&](const RulePart& part) { return part.marker(model_); };
    if (sorts_) std::ranges::stable_sort(rule.right, std::greater(), marker);
    std::ranges::stable_sort(rule.left, {}, [&](const RulePart& part) {
        return !part.has_buffer() ? "z" : sorts_ ? marker(part) : "";
    });

    for (const RulePart& part : rule.right)
        if ((part.kind == PartKind::request || part.kind == PartKind::modification_request) &&
            simulation_.buffer_info(part.buffer).implicitly_queried &&
            find_part(rule.left, PartKind::query, part.buffer) == nullptr)
            rule.left.push_back(
                {PartKind::query, part.buffer, {{{symbols::state}, Relation::equal, {symbols::free}}}});
}

Rule Composer::compose(Parent first, Parent second, const Renaming& renaming) const {
    for (const auto& [variable, name] : renaming)
        second.values[name] = second.values.extract(variable).mapped();
    second.rule.rename(renaming);
    const std::vector<BufferPair> pairs = buffer_pairs(first, second);
    apply(replacements(pairs, first), first, second);

    Rule rule;
    for (const BufferPair& pair : pairs) pair.compose(rule);
    add_lisp(first.rule, second.rule, rule);
    finish(rule, second);
    return rule;
}

} // namespace cogspan
