#include "harness/harness.hpp"

#include <algorithm>
#include <doctest/doctest.h>
#include <utility>

using namespace cogspan;

TEST_CASE("events run by time, then by descending priority, then in the order they were added") {
    constexpr Priority priorities[] = {priority::min, -1000, 0, 0, 50, priority::max};
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Random random(seed);
        Scheduler scheduler;
        std::vector<Event> plain;
        for (int serial = 0; serial < 100; ++serial) {
            const Event event{.time = static_cast<Time>(random.below(4)),
                              .priority = priorities[random.below(std::size(priorities))],
                              .argument = Value::integer(serial)};
            scheduler.add(event);
            plain.push_back(event);
            while (!plain.empty() && random.below(3) == 0) {
                const auto first = std::ranges::min_element(
                    plain, {}, [](const Event& e) { return std::pair(e.time, -std::int64_t{e.priority}); });
                REQUIRE(scheduler.pop().argument == first->argument);
                plain.erase(first);
            }
        }
    }
}

TEST_CASE("a run includes events at its limit, and its clock stops with the last event") {
    testing::Harness run("(chunk-type count n) (goal-focus (n 1)) (p one =goal> n 1 ==> =goal> n 2) (p two "
                         "=goal> n 2 ==> -goal>)");
    CHECK(run.simulation.run_until(50) == StopReason::time_limit);
    CHECK(run.details("production-fired") == "ONE");
    CHECK(run.simulation.run_until(1000) == StopReason::no_events);
    CHECK(run.simulation.now() == 100);
    CHECK(run.simulation.advance_to(1000) == StopReason::time_limit);
    CHECK(run.simulation.now() == 1000);
}

TEST_CASE("what the host does to a buffer wakes conflict resolution, between runs or during one") {
    testing::Harness run("(chunk-type count n) (p one =goal> n 1 ==> -goal>)");
    Simulation& simulation = run.simulation;
    const auto fill = [&] {
        simulation.set_buffer(simulation.buffer_id("goal"),
                              Chunk{{simulation.names().symbol("n"), Value::integer(1)}});
    };
    simulation.advance_to(1000);
    fill();
    simulation.call_at(2000, fill);
    run.run();
    CHECK(run.times("production-fired") == std::vector<Time>{1050, 2050});
    CHECK_THROWS_WITH_AS(simulation.call_at(0, fill), doctest::Contains("it is already 2.050 s"), InputError);
}

TEST_CASE("a reset gives the run that a new simulation would") {
    testing::Harness run(R"(
        (sgp :esc t :bll 0.5 :ol nil :ans 0.4 :pas 0.2 :mas 2 :ga 1 :rt -5 :lf 0.1 :ul t :egs 1)
        (defvar *count* 0) (chunk-type link to n) (add-dm (a to b) (b to a)) (goal-focus (to a))
        (p ask =goal> ?retrieval> state free buffer empty ==> +retrieval> - to nil)
        (p keep =goal> =retrieval> ==> !bind! =n (incf *count*) +goal> to =retrieval n =n !output! (=n))
        (p drop =goal> =retrieval> ==>) (spp keep :reward 1))");
    const auto first = std::exchange(run.run().trace, {});
    REQUIRE(first.size() > 200);
    run.simulation.reset(Random(2));
    CHECK(std::exchange(run.run().trace, {}) != first);
    run.simulation.reset(Random(1));
    CHECK(run.run().trace == first);
}

TEST_CASE("a host that steps the clock itself does not reach the limit on events within one instant") {
    Simulation simulation(testing::compile_body(""));
    std::int64_t calls = 0;
    for (Time time = 1; time <= 1100; ++time) {
        for (int i = 0; i < 1000; ++i) {
            simulation.call_at(simulation.now(), [&] { ++calls; });
            simulation.run_until(simulation.now());
        }
        simulation.advance_to(time);
    }
    CHECK(calls > limits::events_per_instant);
}
