// Which variables of two productions stand for the same thing, and which become constants.
#include "compilation/buffer_pair.hpp"
#include "kernel/simulation.hpp"
#include "support/ranges.hpp"

namespace cogspan {
namespace {

std::span<const SlotSpec> specs_of(const RulePart* part) {
    return part != nullptr ? std::span<const SlotSpec>(part->specs) : std::span<const SlotSpec>();
}

/// With the slots that its variables named.
std::vector<SlotSpec> named_slots(const RulePart* part, const Parent& parent) {
    std::vector<SlotSpec> specs;
    for (const SlotSpec& spec : specs_of(part))
        if (spec.relation == Relation::equal)
            specs.push_back({{parent.instance(spec.slot)}, spec.relation, spec.value});
    return specs;
}

Value slot_name(const SlotSpec& spec) { return spec.slot.value; }

/// The ways in which some parts write one slot.
struct SlotSpellings {
    SlotSpellings(Value slot, const Parent& parent, std::initializer_list<const RulePart*> parts) {
        for (const RulePart* part : parts) {
            for (const SlotSpec& spec : specs_of(part)) {
                if (parent.instance(spec.slot) != slot) continue;
                constant |= !spec.slot.is_variable();
                if (spec.slot.is_variable() && !contains(variables, spec.slot))
                    variables.push_back(spec.slot);
            }
        }
    }

    bool constant = false;
    std::vector<Term> variables;
};

} // namespace

std::vector<Replacement> BufferPair::replacements() const {
    std::vector<Replacement> found;
    if (two_.test == nullptr) return found;
    if (style_ == BufferStyle::retrieval && one_.request != nullptr) drop_retrieval(found);
    // ACT-R has no case for a goal that is not changed, or whose modification request meets a modification.
    const bool overlooked = style_ == BufferStyle::goal && one_.request == nullptr &&
                            (one_.change() == nullptr || (one_.modification_request && two_.modification));
    if (holds_built_chunks() && !overlooked && (one_.test != nullptr || one_.request != nullptr))
        match_slots(found);
    std::ranges::reverse(found);
    return found;
}

/// All that went into the request or came out of it becomes constant.
void BufferPair::drop_retrieval(std::vector<Replacement>& found) const {
    const Buffer& retrieved = simulation_.buffer(buffer_);
    if (!retrieved.full()) return;
    found.push_back({{.variable = buffer_variable(simulation_.model(), buffer_)}, {retrieved.name}});
    for (const SlotSpec& spec : one_.request->specs) {
        if (spec.slot.is_variable()) found.push_back({spec.slot, {first_.instance(spec.slot)}, true});
        if (spec.relation == Relation::equal && spec.value.is_variable())
            found.push_back({spec.value, {first_.instance(spec.value)}, true});
    }
    for (const SlotSpec& spec : two_.test->specs) {
        const Value slot = second_.instance(spec.slot);
        if (spec.slot.is_variable()) found.push_back({spec.slot, {slot}, true});
        if (spec.value.is_variable()) found.push_back({spec.value, {retrieved.chunk[slot.symbol()]}});
    }
}

/// Pairs what the first is known to leave in each slot with what the second tests there.
void BufferPair::match_slots(std::vector<Replacement>& found) const {
    const std::vector<SlotSpec> set = named_slots(effect(), first_), tested = named_slots(two_.test, second_);
    std::vector<SlotSpec> left = named_slots(one_.request != nullptr ? nullptr : one_.test, first_);
    std::erase_if(left, [&](const SlotSpec& spec) { return contains(set, slot_name(spec), slot_name); });
    append(left, set);

    std::vector<Value> slots = collect(left, slot_name);
    if (effect() != nullptr) {
        append(slots, collect(tested, slot_name));
        append(slots, collect(named_slots(two_.change(), second_), slot_name));
    } else {
        std::ranges::reverse(slots);
    }
    const Model& model = simulation_.model();
    for (auto slot = slots.begin(); slot != slots.end(); ++slot) {
        if (std::find(slot + 1, slots.end(), *slot) != slots.end()) continue;
        if (effect() != nullptr) match_slot_names(*slot, found);
        for (const SlotSpec& earlier : left) {
            for (const SlotSpec& later : tested) {
                if (slot_name(earlier) != *slot || slot_name(later) != *slot) continue;
                if (!is_fixed(later.value, model))
                    found.push_back({later.value, earlier.value});
                else if (simulation_.parameters().on(":ppm") && !is_fixed(earlier.value, model))
                    found.push_back({earlier.value, {first_.instance(earlier.value)}, true});
                else
                    found.push_back({earlier.value, later.value});
            }
        }
    }
}

/// Variables that named the same slot become one, or become that slot's name if the other production has it.
void BufferPair::match_slot_names(Value slot, std::vector<Replacement>& found) const {
    const std::pair<SlotSpellings, SlotSpellings> meetings[] = {
        {{slot, first_, {one_.request != nullptr ? nullptr : one_.test, effect()}},
         {slot, second_, {two_.test}}},
        {{slot, first_, {effect()}}, {slot, second_, {two_.change()}}}};
    for (const auto& [earlier, later] : meetings)
        for (const Term& one : earlier.variables)
            for (const Term& other : later.variables) found.push_back({one, other});
    for (const auto& [earlier, later] : meetings)
        for (const Term& variable : earlier.variables)
            if (later.constant) found.push_back({variable, {slot}});
    for (const auto& [earlier, later] : meetings)
        for (const Term& variable : later.variables)
            if (earlier.constant) found.push_back({variable, {slot}});
}

} // namespace cogspan
