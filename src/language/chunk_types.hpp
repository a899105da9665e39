#pragma once

#include "kernel/model.hpp"

#include <map>
#include <set>
#include <span>
#include <vector>

namespace cogspan {

class Compiler;

enum class SlotUse {
    tested,    ///< by a condition
    requested, ///< by a request, which may either look for it or set it
    set,
};

/// Reads chunk types into the Compiler's definitions, and checks slots against them.
class ChunkTypes {
public:
    explicit ChunkTypes(Compiler& compiler) : compiler_(compiler) {}

    /// The arguments of (chunk-type ...). Returns its name, or nil if it defined none.
    Symbol define(const Form& form, Forms arguments);
    void declare_slot(Symbol slot);
    bool is_declared(Symbol slot) const;
    /// Those that the types read here have, but for the modules' own.
    const std::set<Symbol>& own_slots() const { return own_; }
    /// Reports an error and returns null if there is no such type.
    const ChunkType* find(const Form& name);
    /// `type` may be null.
    void use_slot(const Form& slot, const ChunkType* type, SlotUse use);

private:
    void inherit(ChunkType& type, const Form& option, std::set<Symbol>& disputed);
    /// Returns its name.
    Symbol add_slot(ChunkType& type, const Form& slot);

    Compiler& compiler_;
    std::set<Symbol> own_;
    std::set<std::pair<Symbol, Symbol>> misplaced_;
};

} // namespace cogspan
