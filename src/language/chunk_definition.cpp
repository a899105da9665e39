#include "language/chunk_definition.hpp"

#include "support/limits.hpp"

namespace cogspan {

std::optional<Form> read_chunk_definition(const Form& definition, Chunk& chunk, Compiler& compiler) {
    Forms items = definition.is_list() ? definition.items() : Forms(&definition, 1);
    const bool documented = items.size() > 2 && items[1].atom.is_string() && items[2].atom == symbols::isa;
    std::optional<Form> name;
    if (items[0].atom != symbols::isa &&
        (items.size() % 2 == 1 || documented || (items.size() > 1 && items[1].atom == symbols::isa))) {
        name = items[0];
        if (!name->atom || !name->atom.is_symbol() || compiler.is_keyword(*name) ||
            compiler.is_variable(*name)) {
            compiler.malformed(*name, fmt::format("{} cannot name a chunk", compiler.word(*name)));
            return {};
        }
        items = items.subspan(documented ? 2 : 1);
    }

    const ChunkType* type = nullptr;
    if (items.size() >= 2 && items[0].atom == symbols::isa) {
        type = compiler.types.find(items[1]);
        items = items.subspan(2);
    }
    chunk.assign(type != nullptr ? type->defaults.slots() : ChunkView());
    if (items.size() > limits::production_items) {
        compiler.error(definition,
                       fmt::format("over the limit of {} items in a chunk", limits::production_items));
        items = {};
    }
    for (; !items.empty(); items = items.subspan(2)) {
        if (!items[0].is_name() || items[0].atom == symbols::isa || items.size() == 1) {
            compiler.malformed(
                items[0],
                fmt::format(
                    fmt::runtime(items.size() == 1
                                     ? "'{}' has no value after it; slots and values come in pairs"
                                     : "{} is not a slot's name; is a slot or a value missing before it?"),
                    compiler.word(items[0])));
            break;
        }
        compiler.types.use_slot(items[0], type, SlotUse::set);
        chunk.set(items[0].atom.symbol(), compiler.slot_value(items[1], Mention::creates));
    }
    if (!name)
        name = {.atom = compiler.names().generate(type != nullptr ? type->name : symbols::chunk),
                .offset = definition.offset};
    return name;
}

} // namespace cogspan
