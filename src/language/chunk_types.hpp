#pragma once

#include "kernel/chunk.hpp"
#include "kernel/form.hpp"

#include <map>
#include <set>
#include <span>
#include <vector>

namespace cogspan {

class Compiler;

/// A type exists only in the compiler: it says which slots may be named, and brings default values.
struct ChunkType {
    Symbol name = symbols::nil;
    std::set<Symbol> ancestors;
    std::set<Symbol> slots;    ///< its own and its ancestors'
    std::set<Symbol> possible; ///< those and its descendants'
    Chunk defaults;
    Symbol mark = symbols::nil; ///< the hidden slot that ACT-R 6's `isa` tests, which subtypes inherit
};

enum class SlotUse {
    tested,    ///< by a condition
    requested, ///< by a request, which may either look for it or set it
    set,
};

class ChunkTypes {
public:
    explicit ChunkTypes(Compiler& compiler) : compiler_(compiler) {
        types_[symbols::chunk].name = symbols::chunk;
    }

    /// The arguments of (chunk-type ...).
    void define(const Form& form, std::span<const Form> arguments);
    void declare_slot(Symbol slot) { declared_.insert(slot); }
    bool is_declared(Symbol slot) const { return declared_.contains(slot); }
    /// Reports an error and returns null if there is no such type.
    const ChunkType* find(const Form& name);

    /// `type` may be null.
    void use_slot(const Form& slot, const ChunkType* type, SlotUse use);
    void use_variable_slot(SlotUse use) { sets_variable_slots_ |= use != SlotUse::tested; }
    /// Once the whole file has been read.
    void report_undeclared_slots();

private:
    struct Undeclared {
        Form first;
        std::size_t uses = 0;
        bool filled = false;
    };

    void inherit(ChunkType& type, const Form& option, std::set<Symbol>& disputed);
    /// Returns its name.
    Symbol add_slot(ChunkType& type, const Form& slot);

    Compiler& compiler_;
    std::map<Symbol, ChunkType> types_;
    std::set<Symbol> declared_;
    std::set<Symbol> own_; ///< those that the model's own types have
    std::map<Symbol, Undeclared> undeclared_;
    std::set<std::pair<Symbol, Symbol>> misplaced_;
    bool sets_variable_slots_ = false;
};

} // namespace cogspan
