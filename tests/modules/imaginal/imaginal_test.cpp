#include "harness/harness.hpp"

#include <doctest/doctest.h>

using namespace cogspan;

namespace {

testing::Harness::Traced outcome_of(const std::string& action, const Function& function) {
    testing::Harness run(R"((chunk-type task step size) (set-buffer-chunk 'imaginal '(step 1))
        (define-chunks (turned size 9)) (goal-focus (step 1))
        (p act =goal> step 1 ==> =goal> step 2 +imaginal-action> )" +
                         action + R"()
        (p done =goal> step 2 ?imaginal> state free - state error =imaginal> step 1 ==> -goal> !output! free)
        (p made =goal> step 2 =imaginal> size =s ==> -goal> !output! =s)
        (p failed =goal> step 2 ?imaginal> state error ==> -goal> !output! error))");
    run.simulation.bind("turn", function);
    run.run();
    return {run.times("output").at(0), "output", run.details("output")};
}

} // namespace

TEST_CASE("a generic imaginal action gets the slots' names, and is busy until set-imaginal-free") {
    const auto outcome = outcome_of("action turn slots (size step)", [](Simulation& simulation,
                                                                        std::span<const Value> slots) {
        CHECK(simulation.names().print(slots[1]) == "STEP");
        simulation.call_at(800, [&] { simulation.call(simulation.names().symbol("set-imaginal-free"), {}); });
        return Value();
    });
    CHECK(outcome == testing::Harness::Traced{850, "output", "FREE"});
}

TEST_CASE("a simple imaginal action puts the host's chunk in the buffer, or fails") {
    const auto turned = [](Simulation& simulation, std::span<const Value>) {
        return Value(simulation.names().symbol("turned"));
    };
    CHECK(outcome_of("isa simple-action action \"turn\"", turned) ==
          testing::Harness::Traced{300, "output", "9"});
    CHECK(outcome_of("isa simple-action action turn", [](Simulation&, std::span<const Value>) {
              return Value();
          }).detail == "ERROR");
}
