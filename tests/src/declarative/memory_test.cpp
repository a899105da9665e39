#include "declarative/declarative.hpp"
#include "harness/harness.hpp"

#include <doctest/doctest.h>

using namespace cogspan;

TEST_CASE("memory's indexes agree with a plain search, as chunks come and go") {
    Random random(11);
    const auto any_slot = [&] {
        return Slot{Symbol{static_cast<std::uint32_t>(20 + random.below(3))},
                    Symbol{static_cast<std::uint32_t>(30 + random.below(4))}};
    };
    Memory memory;
    std::vector<Chunk> plain;
    for (int step = 0; step < 3000; ++step) {
        if (random.below(40) == 0) {
            plain.resize(random.below(plain.size() + 1));
            memory.truncate(plain.size());
        }
        const Chunk chunk{any_slot(), any_slot(), any_slot()};
        const auto newest = std::find(plain.rbegin(), plain.rend(), chunk);
        REQUIRE(memory.find_equal(chunk) ==
                (newest == plain.rend() ? std::nullopt : std::optional<ChunkId>(plain.rend() - newest - 1)));
        memory.add(Symbol{static_cast<std::uint32_t>(100 + plain.size())}, chunk);
        plain.push_back(chunk);

        const Slot sought = any_slot();
        std::vector<ChunkId> holders;
        std::size_t holding = 0;
        for (ChunkId id = 0; id < plain.size(); ++id) {
            if (plain[id][sought.name] == sought.value) holders.push_back(id);
            holding += std::ranges::count(plain[id].slots(), sought.value, &Slot::value);
        }
        REQUIRE(std::ranges::equal(memory.holders(sought), holders));
        REQUIRE(memory.holding_count(sought.value.symbol()) == holding);
        REQUIRE(!memory.find(Symbol{static_cast<std::uint32_t>(100 + plain.size())}));
    }
}

TEST_CASE("when a named copy merges, chunks that hold its name hold the merged chunk's") {
    testing::Harness run(R"((chunk-type task step about) (add-dm (done step 3)) (goal-focus (step 1))
        (p note =goal> step 1 ==> =goal> step 2 +imaginal> about =goal)
        (p store =goal> step 2 =imaginal> ==> =goal> step 3)
        (p merge =goal> step 3 ==> -goal> +retrieval> about done)
        (p report =retrieval> about =what ==> !output! =what))");
    CHECK(run.run().details("output") == "DONE");
}
