#pragma once

#include "compilation/rule.hpp"

namespace cogspan {

class Simulation;

/// A production that has fired.
struct Parent {
    Rule rule; ///< sorted
    Instantiation values;

    /// Its value if it is a variable.
    Value instance(const Term& term) const;
};

/// A variable that is to give way to a constant or to another variable.
struct Replacement {
    Term from, to;
    bool by_own_value = false; ///< `to` is what its production bound it to
};

/// What one production does with one buffer. Each is null if it does not.
struct BufferUse {
    BufferUse(const Rule& rule, BufferId buffer);

    const RulePart *test, *query, *modification, *modification_request, *request, *clear;

    const RulePart* change() const { return modification != nullptr ? modification : modification_request; }
    bool acts() const { return change() != nullptr || request != nullptr || clear != nullptr; }
    bool any() const { return acts() || test != nullptr || query != nullptr; }
};

/// What two productions in a row do with one buffer, and what one production must do in their place. It
/// points into the two rules, and sees the replacements that are made in them.
class BufferPair {
public:
    BufferPair(const Simulation& simulation, BufferId buffer, BufferStyle style, const Parent& first,
               const Parent& second);

    /// Why this buffer keeps the two from being composed; empty if it does not.
    std::string_view obstacle() const;
    /// What follows from the second's conditions having met the first's actions. The last comes first.
    std::vector<Replacement> replacements() const;
    /// Adds this buffer's conditions and actions to the new production.
    void compose(Rule& rule) const;

private:
    bool holds_built_chunks() const { return style_ == BufferStyle::goal || style_ == BufferStyle::imaginal; }
    /// The action whose effect the second production sees.
    const RulePart* effect() const { return one_.request != nullptr ? one_.request : one_.change(); }

    // obstacles.cpp
    bool suits_style(const BufferUse& use) const;
    std::string_view after_request() const;
    std::string_view after_change() const;
    std::string_view after_conditions() const;
    std::string_view contradiction() const;
    bool second_queries_only(std::initializer_list<Symbol> answers) const;
    bool queries_differ() const;

    // replacements.cpp
    void drop_retrieval(std::vector<Replacement>& found) const;
    void match_slots(std::vector<Replacement>& found) const;
    void match_slot_names(Value slot, std::vector<Replacement>& found) const;

    // buffer_pair.cpp
    std::optional<RulePart> joint_test() const;
    std::optional<RulePart> joint_query() const;
    RulePart overlay(const RulePart& earlier, const RulePart* later) const;
    Value instance(const Term& term) const;

    const Simulation& simulation_;
    BufferId buffer_;
    BufferStyle style_;
    bool harvested_;
    const Parent &first_, &second_;
    BufferUse one_, two_;
};

/// Whether it is a constant, as ACT-R counts them in composing: a buffer's own variable is one.
bool is_fixed(const Term& term, const Model& model);

} // namespace cogspan
