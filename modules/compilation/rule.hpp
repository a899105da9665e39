#pragma once

#include "kernel/model.hpp"

#include <map>

/// A production in the form in which it is composed. Its variables are texts and not symbols, since composing
/// makes new ones all the time and most are thrown away.
namespace cogspan {

class Archive;

/// A constant, or a variable such as =X.
struct Term {
    Value value;
    std::string variable;

    bool is_variable() const { return !variable.empty(); }
    std::string text(const Names& names) const { return is_variable() ? variable : names.print(value); }
    friend bool operator==(const Term&, const Term&) = default;
    void serialize(Archive& archive);
};

struct SlotSpec {
    Term slot;
    Relation relation = Relation::equal;
    Term value;
    bool parameter = false; ///< such as :attended

    /// Unlike ==, it tells 2 from 2.0 and "a" from "A".
    bool identical(const SlotSpec& other) const {
        return *this == other && value.value.identical(other.value.value);
    }
    friend bool operator==(const SlotSpec&, const SlotSpec&) = default;
    void serialize(Archive& archive);
};

/// A condition or an action.
struct RulePart {
    using Kind = Clause::Kind;

    Kind kind = Kind::clear;
    BufferId buffer = 0;
    std::vector<SlotSpec> specs;
    std::optional<Term> operand;

    // Lisp stays as a production of the Model has it, with these in place of its variables.
    const Production* home = nullptr;
    const Clause* written = nullptr;
    std::vector<Term> arguments;

    bool has_buffer() const { return written == nullptr && kind != Kind::stop; }
    bool is_indirect() const { return operand && kind != Kind::bind; }
    /// Such as "=GOAL>" or "!SAFE-EVAL!".
    std::string marker(const Model& model) const;
    std::string lisp(const Names& names) const;

    /// Calls visit(term) for each but the variable of a !safe-bind!.
    template <class Visit>
    void for_each_term(Visit visit) {
        for (SlotSpec& spec : specs) {
            visit(spec.slot);
            visit(spec.value);
        }
        for (Term& argument : arguments) visit(argument);
        if (operand && kind != Kind::bind) visit(*operand);
    }

    bool mentions(const std::string& variable) const;
};

/// Null if that side has no such part.
const RulePart* find_part(std::span<const RulePart> side, RulePart::Kind kind, BufferId buffer);

/// The value of each of a production's variables when it fired.
using Instantiation = std::map<std::string, Value>;

/// Such as =GOAL.
std::string buffer_variable(const Model& model, BufferId buffer);

struct Rule {
    std::vector<RulePart> left, right;

    /// Of one of the Model's productions.
    static Rule of(const Production& production, const Names& names);

    /// Puts its parts and their slots in the order in which ACT-R composes them.
    void sort(const Model& model, const Names& names);
    void replace(const std::string& variable, const Term& by);
    /// Renames variables all at once, in !safe-bind! too.
    void rename(const std::map<std::string, std::string>& new_names);

    /// Its lines within (p ...).
    std::string text(const Model& model, const Names& names) const;
    void serialize(Archive& archive, const Model& model);
};

/// The same for two sorted rules just when ACT-R takes them for one production.
std::string equivalence_key(Rule rule, const Model& model, const Names& names);

} // namespace cogspan
