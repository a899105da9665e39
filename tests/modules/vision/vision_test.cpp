// How vision meets a host's screen. Its timings are pinned by tests/conformance.

#include "harness/harness.hpp"

#include <doctest/doctest.h>
#include <set>

namespace cogspan::testing {
namespace {

const std::string reader = R"(
    (p look =visual-location> ==> +visual> cmd move-attention screen-pos =visual-location)
    (p read =visual> value =text ==> !output! ("~a" =text)))";

ScreenItem text_at(std::string text, int x) { return {.text = std::move(text), .x = x}; }

TEST_CASE("an item that stays on the screen is not seen again") {
    Harness model(reader);
    model.simulation.show({text_at("first", 10)});
    model.run();
    model.simulation.show({text_at("second", 200), text_at("first", 10)});
    model.run();
    model.simulation.show({text_at("first", 10), text_at("second", 200)});
    CHECK(model.run().details("output") == "first second");
}

TEST_CASE("an item that is blanked and shown in one instant is encoded again") {
    Harness model(reader);
    model.simulation.show({text_at("3", 10)});
    model.simulation.advance_to(1000);
    model.simulation.show({});
    model.simulation.show({text_at("3", 10)});
    CHECK(model.run().times("output") == std::vector<Time>{185, 1135});
}

TEST_CASE("one of two equal items can go") {
    Harness model(R"((p gone ?visual> scene-change-value 0.5 - scene-change-value 0.6 ==> !stop!))");
    model.simulation.show({text_at("x", 10), text_at("x", 10)});
    model.simulation.advance_to(1000);
    model.simulation.show({text_at("x", 10)});
    CHECK(model.run().times("production-fired") == std::vector<Time>{1050});
}

TEST_CASE("a character is one character wide, however many bytes it has") {
    Harness model(R"((p look =visual-location> width =width ==> !output! ("~a" =width)))");
    model.simulation.show({text_at("Größe", 0)});
    CHECK(model.run().details("output") == "35");
}

TEST_CASE("add-word-characters keeps punctuation within a word") {
    Harness model("(add-word-characters #\\- \"'\")" + reader);
    model.simulation.show({text_at("will-o'-the-wisp", 0)});
    CHECK(model.run().details("output") == "will-o'-the-wisp");
}

TEST_CASE("a tie between locations is broken by the seed") {
    std::set<std::string> first_seen;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        Harness model("(set-visloc-default)" + reader, {}, seed);
        model.simulation.show({text_at("a b c", 0)});
        first_seen.insert(model.run().details("output"));
    }
    CHECK(first_seen == std::set<std::string>{"a", "b", "c"});
}

TEST_CASE("attention that starts at a place encodes what appears there") {
    Harness model("(attend-visual-coordinates 305 306) (set-visloc-default kind oval)" + reader);
    model.simulation.show({text_at("A", 0)});
    CHECK(model.run().times("output") == std::vector<Time>{135});
}

} // namespace
} // namespace cogspan::testing
