// What the new production does with one buffer.
#include "compilation/buffer_pair.hpp"

#include "kernel/simulation.hpp"
#include "support/ranges.hpp"

namespace cogspan {

Value Parent::instance(const Term& term) const {
    const auto found = term.is_variable() ? values.find(term.variable) : values.end();
    return found != values.end() ? found->second : term.value;
}

bool is_fixed(const Term& term, const Model& model) {
    return !term.is_variable() || model.find_buffer(std::string_view(term.variable).substr(1)).has_value();
}

BufferUse::BufferUse(const Rule& rule, BufferId buffer)
    : test(find_part(rule.left, RulePart::Kind::match, buffer)),
      query(find_part(rule.left, RulePart::Kind::query, buffer)),
      modification(find_part(rule.right, RulePart::Kind::modify, buffer)),
      modification_request(find_part(rule.right, RulePart::Kind::modification_request, buffer)),
      request(find_part(rule.right, RulePart::Kind::request, buffer)),
      clear(find_part(rule.right, RulePart::Kind::clear, buffer)) {}

BufferPair::BufferPair(const Simulation& simulation, BufferId buffer, BufferStyle style, const Parent& first,
                       const Parent& second)
    : simulation_(simulation), buffer_(buffer), style_(style),
      harvested_(simulation.buffer_info(buffer).harvested), first_(first), second_(second),
      one_(first.rule, buffer), two_(second.rule, buffer) {}

Value BufferPair::instance(const Term& term) const {
    const Value value = first_.instance(term);
    return value ? value : second_.instance(term);
}

/// The first's tests, and those of the second that are not of what the first did.
std::optional<RulePart> BufferPair::joint_test() const {
    if (one_.request != nullptr || two_.test == nullptr)
        return one_.test ? std::optional(*one_.test) : std::nullopt;
    RulePart test = one_.test != nullptr ? *one_.test : RulePart{RulePart::Kind::match, buffer_};
    const auto slot_of = [&](const SlotSpec& spec) { return instance(spec.slot); };
    for (const SlotSpec& spec : two_.test->specs) {
        if (one_.change() != nullptr && contains(one_.change()->specs, slot_of(spec), slot_of)) continue;
        std::erase_if(test.specs, [&](const SlotSpec& known) { return known.identical(spec); });
        test.specs.push_back(spec);
    }
    return test;
}

std::optional<RulePart> BufferPair::joint_query() const {
    if (style_ == BufferStyle::goal) return {};
    if (one_.query != nullptr) return *one_.query;
    if (two_.query == nullptr || one_.request != nullptr || (one_.modification_request && two_.test))
        return {};
    RulePart query = *two_.query;
    // The first may have emptied the buffer by harvesting it.
    if (harvested_ && one_.change() == nullptr && (one_.test != nullptr || style_ == BufferStyle::imaginal))
        std::erase(query.specs, SlotSpec{{symbols::buffer}, Relation::equal, {symbols::empty}});
    return query.specs.empty() ? std::nullopt : std::optional(query);
}

/// The earlier action, with the later one's slots in place of its own.
RulePart BufferPair::overlay(const RulePart& earlier, const RulePart* later) const {
    RulePart action = earlier;
    if (later == nullptr) return action;
    const auto slot_of = [&](const SlotSpec& spec) { return instance(spec.slot); };
    std::erase_if(action.specs, [&](const SlotSpec& spec) {
        return spec.relation == Relation::equal && contains(later->specs, slot_of(spec), slot_of);
    });
    append(action.specs, later->specs);
    return action;
}

void BufferPair::compose(Rule& rule) const {
    for (const std::optional<RulePart>& condition : {joint_test(), joint_query()})
        if (condition) rule.left.push_back(*condition);
    const auto add = [&](const RulePart* action) {
        if (action != nullptr) rule.right.push_back(*action);
    };

    if (one_.request == nullptr) {
        // A bare =buffer> only put off the harvest that the second then made.
        const bool only_kept = harvested_ && one_.modification != nullptr &&
                               one_.modification->specs.empty() && two_.test != nullptr && !two_.acts();
        if (one_.change() == nullptr)
            add(two_.change());
        else if (!only_kept)
            rule.right.push_back(overlay(*one_.change(), two_.change()));
        add(two_.request);
    } else if (holds_built_chunks()) {
        add(one_.change());
        rule.right.push_back(overlay(*one_.request, two_.change()));
    } else {
        // A retrieval drops out once it has been used or cancelled.
        add(two_.test != nullptr || two_.request != nullptr ? two_.request : one_.request);
    }
}

} // namespace cogspan
