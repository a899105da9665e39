// What a host hears of the hands, and their noise. Their timings are pinned by tests/conformance.

#include "harness/harness.hpp"
#include "motor/keyboard.hpp"

#include <algorithm>
#include <doctest/doctest.h>

namespace cogspan::testing {
namespace {

std::vector<Response> responses(Harness& model) {
    std::vector<Response> heard;
    const Listening listening = model.simulation.signals().responded.connect(
        [&](const Response& response) { heard.push_back(response); });
    model.run();
    return heard;
}

std::string typist(const std::string& key) {
    return "(p type ?manual> state free - last-command press-key ==> +manual> cmd press-key key " + key + ")";
}

const std::string clicker = R"(
    (start-hand-at-mouse)
    (p point =visual-location> ==> +manual> cmd move-cursor loc =visual-location)
    (p click ?manual> state free last-command move-cursor ==> +manual> cmd click-mouse))";

const Screen one_button{{.kind = ScreenItem::Kind::button, .x = 100, .y = 40, .width = 30, .height = 30}};

TEST_CASE("a key reaches the host in lower case, with no device installed") {
    for (const auto& [written, heard] :
         {std::pair{"\"K\"", "k"}, {"k", "k"}, {"7", "7"}, {"space", "space"}, {"\"Newline\"", "return"}}) {
        Harness model(typist(written));
        const std::vector<Response> keys = responses(model);
        REQUIRE(keys.size() == 1);
        CHECK(keys[0].kind == Response::Kind::key);
        CHECK(keys[0].text == heard);
        CHECK(keys[0].time == model.times("output-key").at(0));
    }
}

TEST_CASE("every stroke lands on its own key") {
    int strokes = 0;
    for (const std::string& name : key_names()) {
        CAPTURE(name);
        const Point key = find_key(name).value();
        const std::optional<Stroke> stroke = stroke_for(key);
        if (!stroke) continue;
        ++strokes;
        const Movement& movement = stroke->movement;
        CHECK(polar_move(stroke->start.tip(movement.finger), movement.r, movement.theta) == key);
    }
    CHECK(strokes > 100);
}

TEST_CASE("a click names the item under it, and its place in the window") {
    Harness model(clicker);
    model.simulation.show(
        {{.kind = ScreenItem::Kind::button, .text = "OK", .x = 100, .y = 40, .width = 30, .height = 30}});
    const std::vector<Response> clicks = responses(model);
    REQUIRE(clicks.size() == 1);
    CHECK(clicks[0].kind == Response::Kind::click);
    CHECK(clicks[0].text == "OK");
    CHECK(clicks[0].x == 115);
    CHECK(clicks[0].y == 55);
}

TEST_CASE("under :cursor-noise a few movements miss the target") {
    Harness model("(sgp :cursor-noise t)" + clicker);
    int misses = 0;
    for (std::uint64_t seed = 0; seed < 2000; ++seed) {
        model.simulation.reset(Random(seed));
        model.simulation.show(one_button);
        const Response click = responses(model).at(0);
        // The cursor comes from (0, 0), so the width along its path is 30 / cos(atan(355 / 415)).
        misses += std::hypot(click.x - 115, click.y - 55) > 39.5 / 2 ? 1 : 0;
    }
    // 4% of 2000, within three standard deviations.
    CHECK(misses > 53);
    CHECK(misses < 107);
}

TEST_CASE(":randomize-time varies preparation by a third either way") {
    Harness model("(sgp :randomize-time t)" + typist("j"));
    std::vector<Time> preparations;
    for (std::uint64_t seed = 0; seed < 2000; ++seed) {
        model.simulation.reset(Random(seed));
        preparations.push_back(responses(model).at(0).time - 50 - 60);
    }
    CHECK(std::ranges::min(preparations) == 100);
    CHECK(std::ranges::max(preparations) == 200);
}

} // namespace
} // namespace cogspan::testing
