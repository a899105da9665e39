// When two productions cannot be composed: where one production could not do what the two did, or might jam a
// module. ACT-R's manual tabulates these cases for each style of buffer.
#include "compilation/buffer_pair.hpp"
#include "kernel/simulation.hpp"
#include "support/ranges.hpp"

namespace cogspan {
namespace {

constexpr std::string_view none, harvests = "the buffer is harvested in between or after",
                                 different_queries = "the two query it differently";

bool is_mentioned(const std::string& variable, std::span<const RulePart> side) {
    return std::ranges::any_of(side, [&](const RulePart& part) { return part.mentions(variable); });
}

} // namespace

std::string_view BufferPair::obstacle() const {
    // ACT-R does not look at a buffer that is only queried.
    if (one_.test == nullptr && two_.test == nullptr && !one_.acts() && !two_.acts()) return none;
    if (one_.clear != nullptr || two_.clear != nullptr) return "one of them clears it";
    if (!suits_style(one_) || !suits_style(two_))
        return "one of them uses it in a way that its style cannot compile";
    if (!one_.any() || !two_.any()) return none;
    const std::string_view reason = one_.request    ? after_request()
                                    : one_.change() ? after_change()
                                                    : after_conditions();
    return reason.empty() ? contradiction() : reason;
}

bool BufferPair::suits_style(const BufferUse& use) const {
    if (!holds_built_chunks())
        return use.change() == nullptr && (style_ != BufferStyle::motor || use.test == nullptr);
    if (use.change() != nullptr && (use.test == nullptr || (use.modification && use.modification_request)))
        return false;
    return style_ == BufferStyle::goal ? use.query == nullptr : !(use.modification_request && use.request);
}

/// Each answer is to `state`, but for `buffer empty`.
bool BufferPair::second_queries_only(std::initializer_list<Symbol> answers) const {
    return two_.query == nullptr || std::ranges::all_of(two_.query->specs, [&](const SlotSpec& spec) {
               return std::ranges::any_of(answers, [&](Symbol answer) {
                   return spec == SlotSpec{{answer == symbols::empty ? symbols::buffer : symbols::state},
                                           Relation::equal,
                                           {answer}};
               });
           });
}

bool BufferPair::queries_differ() const {
    if (one_.query == nullptr || two_.query == nullptr) return false;
    std::vector<SlotSpec> distinct;
    for (const RulePart* query : {one_.query, two_.query})
        for (const SlotSpec& spec : query->specs)
            if (!contains(distinct, spec)) distinct.push_back(spec);
    return one_.query->specs.size() != distinct.size() || two_.query->specs.size() != distinct.size();
}

std::string_view BufferPair::after_request() const {
    if (two_.request != nullptr && style_ != BufferStyle::retrieval) return "both make a request to it";
    if (two_.test == nullptr) {
        const bool goes_on = style_ == BufferStyle::motor
                                 ? second_queries_only({symbols::busy})
                                 : second_queries_only({symbols::busy, symbols::empty});
        return goes_on ? none : "the second waits for the first's request";
    }
    if (style_ == BufferStyle::perceptual) return "the second uses what the first asked to perceive";
    if (style_ == BufferStyle::retrieval) return none;
    if (two_.change() == nullptr && harvested_) return harvests;
    if (!second_queries_only({symbols::free})) return "the second asks more of it than `state free`";
    // ACT-R leaves this out where the second queries the buffer and makes no modification request.
    const bool checks_name = two_.query == nullptr || two_.modification_request != nullptr;
    return checks_name && is_mentioned(buffer_variable(simulation_.model(), buffer_), second_.rule.right)
               ? "the second's actions name the chunk that the first asked for"
               : none;
}

std::string_view BufferPair::after_change() const {
    // A modification request to imaginal takes time, like any request.
    if (one_.modification_request != nullptr && style_ == BufferStyle::imaginal) {
        if (two_.request != nullptr) return "both make a request to it";
        if (two_.test == nullptr)
            return second_queries_only({symbols::busy, symbols::empty})
                       ? none
                       : "the second waits for the first's request";
        if (!second_queries_only({symbols::free})) return "the second asks more of it than `state free`";
    } else if (queries_differ()) {
        return different_queries;
    }
    if (one_.modification != nullptr && two_.modification_request != nullptr)
        return "a modification comes before a modification request";
    const bool only_keeps =
        one_.modification != nullptr && one_.modification->specs.empty() && !one_.modification->operand;
    return two_.test != nullptr && !two_.acts() && harvested_ && !only_keeps ? harvests : none;
}

std::string_view BufferPair::after_conditions() const {
    if (one_.test != nullptr && two_.test != nullptr) {
        if (harvested_ || style_ == BufferStyle::retrieval) return harvests;
        if (one_.query != nullptr && two_.query == nullptr && two_.modification_request != nullptr)
            return different_queries;
    }
    return queries_differ() ? different_queries : none;
}

/// Something else may have changed the buffer in between.
std::string_view BufferPair::contradiction() const {
    if (two_.test == nullptr || effect() == nullptr) return none;
    const auto differ = [&](const SlotSpec& set, const SlotSpec& tested) {
        return first_.instance(set.slot) == second_.instance(tested.slot) &&
               simulation_.true_name(first_.instance(set.value)) !=
                   simulation_.true_name(second_.instance(tested.value));
    };
    if (holds_built_chunks() && !simulation_.parameters().on(":ppm"))
        for (const SlotSpec& tested : two_.test->specs)
            for (const SlotSpec& set : effect()->specs)
                if (differ(set, tested)) return "the second did not find what the first put there";
    return one_.request != nullptr &&
                   is_mentioned(buffer_variable(simulation_.model(), buffer_), second_.rule.left)
               ? "the second's conditions name the chunk that the first asked for"
               : none;
}

} // namespace cogspan
