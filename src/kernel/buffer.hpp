#pragma once

#include "kernel/chunk.hpp"

#include <cstdint>
#include <vector>

namespace cogspan {

/// An index into Model::buffers.
using BufferId = std::uint16_t;

struct Buffer {
    Chunk chunk;
    Symbol name = symbols::nil;     ///< of the buffer's own copy; nil while there is none
    Symbol original = symbols::nil; ///< the chunk that it is a copy of, until a value changes
    Symbol ancestor = symbols::nil; ///< the same, changed or not
    bool requested = false;
    bool failure = false;
    bool touched = false; ///< modified, if only to the values that it had

    bool full() const { return name != symbols::nil; }
    /// The original, while no production has modified the copy at all.
    Symbol copied_from() const { return touched ? symbols::nil : original; }

    template <class Archive>
    void serialize(Archive& archive) {
        archive("chunk", chunk);
        archive("name", name);
        archive("original", original);
        archive("ancestor", ancestor);
        archive("requested", requested);
        archive("failure", failure);
        archive("touched", touched);
    }
};

/// What `+buffer>` or `*buffer>` sends to a module, with its variables filled in.
struct Request {
    BufferId buffer = 0;
    bool modification = false;        ///< `*buffer>`
    std::vector<SlotTest> tests;      ///< as written, with the defaults that `isa` adds
    std::vector<SlotTest> parameters; ///< such as :recently-retrieved

    /// The value that the request gives to `slot` with no modifier, or nil.
    Value operator[](Symbol slot) const {
        for (const SlotTest& test : tests)
            if (test.slot == slot && test.relation == Relation::equal) return test.value;
        return {};
    }
    const SlotTest* parameter(Symbol name) const {
        for (const SlotTest& test : parameters)
            if (test.slot == name) return &test;
        return nullptr;
    }

    /// The buffer is not saved: its module knows it.
    template <class Archive>
    void serialize(Archive& archive) {
        archive("modification", modification);
        archive("tests", tests);
        archive("parameters", parameters);
    }
};

} // namespace cogspan
