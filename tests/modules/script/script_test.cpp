#include "harness/harness.hpp"

#include <doctest/doctest.h>

namespace cogspan::testing {
namespace {

TEST_CASE("a scheduled name that is no command is the host's to bind") {
    Harness model(R"((schedule-event 1500 "show-cue" :params '(7 "left") :time-in-ms t))");
    CHECK_THROWS_WITH_AS(model.run(), doctest::Contains("needs 'show-cue'"), InputError);

    std::string calls;
    model.simulation.bind("show-cue", [&](Simulation& simulation, std::span<const Value> arguments) {
        calls += std::to_string(simulation.now());
        for (const Value argument : arguments) calls += " " + simulation.names().print(argument);
        return Value();
    });
    model.run();
    CHECK(calls == "1500 7 \"left\"");
}

} // namespace
} // namespace cogspan::testing
