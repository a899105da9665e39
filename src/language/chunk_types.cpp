#include "language/chunk_types.hpp"

#include "language/compiler.hpp"
#include "support/limits.hpp"

#include <fmt/core.h>

namespace cogspan {

void ChunkTypes::declare_slot(Symbol slot) {
    if (!is_declared(slot))
        compiler_.revise().slot_order.emplace(slot, compiler_.definitions().slot_order.size());
}

bool ChunkTypes::is_declared(Symbol slot) const { return compiler_.definitions().slot_order.contains(slot); }

Symbol ChunkTypes::define(const Form& form, Forms arguments) {
    const Form& name = arguments.empty()        ? form
                       : arguments[0].is_list() ? arguments[0].items()[0]
                                                : arguments[0];
    if (!name.is_name()) {
        compiler_.malformed(name, "a chunk type needs a name: (chunk-type name slot ...)");
        return symbols::nil;
    }

    ChunkType type{.name = name.atom.symbol()};
    std::set<Symbol> disputed;
    for (const Form& option : arguments[0].arguments()) inherit(type, option, disputed);
    for (const Form& slot : arguments.subspan(arguments.size() > 1 && arguments[1].atom.is_string() ? 2 : 1))
        disputed.erase(add_slot(type, slot));
    for (const Symbol slot : disputed)
        compiler_.malformed(
            name, fmt::format("its parents have different defaults for '{}'; give it one of its own",
                              compiler_.word(slot)));
    if (!compiler_.in_prelude && compiler_.parameters().number(":act-r-version") == 6) {
        type.mark = compiler_.names().symbol("isa " + compiler_.word(name));
        type.defaults.set(type.mark, Value::integer(1));
    }

    std::map<Symbol, ChunkType>& types = compiler_.revise().types;
    if (types.contains(type.name)) {
        types[type.name].possible.insert(type.slots.begin(), type.slots.end());
        compiler_.warning(name,
                          fmt::format("the chunk type '{}' exists already, and keeps its first definition",
                                      compiler_.word(name)));
        return symbols::nil;
    }
    type.possible = type.slots;
    for (const Symbol ancestor : type.ancestors)
        types[ancestor].possible.insert(type.slots.begin(), type.slots.end());
    types[type.name] = std::move(type);
    return name.atom.symbol();
}

void ChunkTypes::inherit(ChunkType& type, const Form& option, std::set<Symbol>& disputed) {
    if (option.size != 2 || compiler_.word(option.items()[0]) != ":include")
        return compiler_.malformed(option, "only (:include parent) can follow a chunk type's name here");
    const ChunkType* parent = find(option.items()[1]);
    if (parent == nullptr) return;
    if (parent->ancestors.size() >= limits::nesting)
        return compiler_.malformed(option,
                                   fmt::format("over the nesting limit of {} types", limits::nesting));
    type.ancestors.insert(parent->name);
    type.ancestors.insert(parent->ancestors.begin(), parent->ancestors.end());
    type.slots.insert(parent->slots.begin(), parent->slots.end());
    for (const Slot& slot : parent->defaults.slots()) {
        if (const Value other = type.defaults[slot.name]; other && other != slot.value)
            disputed.insert(slot.name);
        type.defaults.set(slot.name, slot.value);
    }
}

Symbol ChunkTypes::add_slot(ChunkType& type, const Form& slot) {
    const Form& name = slot.size == 2 ? slot.items()[0] : slot;
    if (!name.is_name() || name.atom == symbols::isa || compiler_.is_keyword(name) ||
        compiler_.is_variable(name)) {
        compiler_.malformed(slot, fmt::format("'{}' cannot be a slot; write a name, or (name default)",
                                              compiler_.word(slot)));
        return symbols::nil;
    }
    type.slots.insert(name.atom.symbol());
    declare_slot(name.atom.symbol());
    if (!compiler_.in_prelude) own_.insert(name.atom.symbol());
    // Naming an inherited slot without a default takes its default away.
    type.defaults.set(name.atom.symbol(),
                      slot.size == 2 ? compiler_.slot_value(slot.items()[1], Mention::refers) : Value());
    return name.atom.symbol();
}

const ChunkType* ChunkTypes::find(const Form& name) {
    const std::map<Symbol, ChunkType>& types = compiler_.definitions().types;
    if (const auto type = types.find(name.is_name() ? name.atom.symbol() : symbols::nil); type != types.end())
        return &type->second;
    std::vector<std::string> known;
    if (compiler_.errors() < limits::diagnostics)
        for (const auto& [other, type] : types) known.push_back(compiler_.word(other));
    const std::string hint = suggest(compiler_.word(name), known);
    compiler_.malformed(name, fmt::format("there is no chunk type '{}'{}", compiler_.word(name),
                                          hint.empty() ? "; declare it with chunk-type" : hint));
    return nullptr;
}

void ChunkTypes::use_slot(const Form& slot, const ChunkType* type, SlotUse use) {
    const Symbol name = slot.atom.symbol();
    if (type != nullptr && type->possible.contains(name)) return;
    if (compiler_.in_prelude) return declare_slot(name);
    if (!is_declared(name)) {
        compiler_.note_undeclared(slot, use);
    } else if (type != nullptr && type->name != symbols::chunk &&
               misplaced_.emplace(type->name, name).second) {
        compiler_.warning(slot, fmt::format("the type '{}' has no slot '{}'; it is used all the same",
                                            compiler_.word(type->name), compiler_.word(slot)));
    }
}

} // namespace cogspan
