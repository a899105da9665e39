#include "module_kit/chunk_request.hpp"

#include "kernel/simulation.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {

void check_chunk_request(const RequestOutline& outline, CompileContext& context) {
    const std::vector<SlotTest>& tests = outline.request.tests;
    for (auto test = tests.begin(); test != tests.end(); ++test) {
        const std::string slot = lower_case(context.names().text(test->slot));
        if (test->relation != Relation::equal)
            context.error(outline.where,
                          fmt::format("this request makes a chunk, so '{}{}' cannot have a modifier",
                                      modifier_text(test->relation), slot));
        else if (std::ranges::find(tests.begin(), test, test->slot, &SlotTest::slot) != test)
            context.error(outline.where,
                          fmt::format("this request gives the slot '{}' twice; keep one", slot));
    }
}

Request read_modification(const Call& call, Forms items) {
    if (items.size() % 2 != 0) call.expect(items.back(), "a slot and its value");
    Request changes{.modification = true};
    changes.tests.reserve(items.size() / 2);
    for (; !items.empty(); items = items.subspan(2)) {
        const Symbol slot = call.name(items[0]);
        const auto text = [&] { return lower_case(call.names.text(slot)); };
        if (!call.simulation.definitions().slot_order.contains(slot))
            call.refuse(items[0], fmt::format("no chunk type has the slot '{}'", text()));
        if (contains(changes.tests, slot, &SlotTest::slot))
            call.refuse(items[0], fmt::format("the slot '{}' is named twice", text()));
        changes.tests.push_back({slot, Relation::equal, pack(items[1], call.names)});
    }
    for (const SlotTest& change : changes.tests)
        if (change.value.is_name() && !call.simulation.is_chunk(change.value))
            call.simulation.dispatcher().context().imply_chunk(change.value);
    return changes;
}

void read_changes(const Request& request, std::vector<Slot>& changes) {
    changes.clear();
    for (const SlotTest& test : request.tests) changes.push_back({test.slot, test.value});
}

bool make_chunk(std::span<const Slot> changes, Chunk& chunk, Simulation& simulation) {
    chunk.clear();
    for (auto change = changes.begin(); change != changes.end(); ++change) {
        if (std::ranges::find(changes.begin(), change, change->name, &Slot::name) != change) {
            simulation.warn(fmt::format("a request gave the slot '{}' twice, so it made no chunk",
                                        lower_case(simulation.names().text(change->name))));
            return false;
        }
        chunk.set(change->name, change->value);
    }
    return true;
}

} // namespace cogspan
