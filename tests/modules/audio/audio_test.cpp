// How hearing and the voice meet a host. Their timings are pinned by tests/conformance.

#include "harness/harness.hpp"

#include <doctest/doctest.h>

namespace cogspan::testing {
namespace {

const std::string listener = R"(
    (p listen =aural-location> ==> +aural> event =aural-location)
    (p hear =aural> kind =kind content =content ==> !output! ("~a ~s" =kind =content)))";

TEST_CASE("a host's sounds are heard after their delays") {
    Harness model(listener);
    model.simulation.play({.kind = Sound::Kind::tone, .number = 440, .duration = 100});
    model.simulation.advance_to(5000);
    model.simulation.play({.kind = Sound::Kind::digit, .number = 8});
    model.simulation.advance_to(10000);
    model.simulation.play({.kind = Sound::Kind::word, .word = "Tide", .duration = 650});
    CHECK(model.run().details("output") == "TONE 440 DIGIT 8 WORD \"Tide\"");
    CHECK(model.times("output") == std::vector<Time>{435, 5900, 10900});
}

TEST_CASE("a host hears speech as it was spelt, and not inner speech") {
    Harness model(R"(
        (p mutter ?vocal> state free last-command none ==> +vocal> cmd subvocalize string "private")
        (p say ?vocal> state free last-command subvocalize ==> +vocal> cmd speak string "Aloud"))");
    std::vector<Response> heard;
    model.simulation.signals().responded.connect(
        [&](const Response& response) { heard.push_back(response); });
    model.run();
    REQUIRE(heard.size() == 1);
    CHECK(heard[0].kind == Response::Kind::speech);
    CHECK(heard[0].text == "Aloud");
    CHECK(heard[0].time == 850);
}

} // namespace
} // namespace cogspan::testing
