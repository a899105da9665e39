#include "harness/harness.hpp"

#include <doctest/doctest.h>

namespace cogspan::testing {
namespace {

constexpr const char* typing = R"((sgp :esc t :rt -5) (chunk-type fact n) (add-dm (one n 1))
    (p idle ?goal> buffer full ==> -goal>)
    (p ask ?retrieval> state free buffer empty ?manual> last-command none ==> +retrieval> n 1)
    (p press =retrieval> n 1 ?manual> state free ==> +manual> cmd press-key key "j" +retrieval> n 2))";

} // namespace

TEST_CASE("every listener hears every event, until it disconnects") {
    Harness model(typing);
    Signals& signals = model.simulation.signals();
    std::size_t lines = 0;
    std::vector<std::string> keys;
    model.simulation.trace_to([&](const TraceEvent&) { ++lines; });
    signals.responded.connect([&](const Response& response) { keys.push_back("first " + response.text); });
    signals.responded.connect([&](const Response& response) { keys.push_back("second " + response.text); });
    signals.responded.connect([&](const Response&) { keys.emplace_back("gone"); }).disconnect();
    model.run(1000);
    CHECK(lines == model.trace.size());
    CHECK(keys == std::vector<std::string>{"first j", "second j"});
}

TEST_CASE("a run makes no trace once its last listener has gone") {
    Simulation simulation(compile_body(typing));
    {
        const Listening listening = simulation.signals().traced.connect([](const TraceEvent&) {});
        CHECK(simulation.tracing());
    }
    CHECK_FALSE(simulation.tracing());
}

TEST_CASE("an event's type says what it is about") {
    Simulation simulation(compile_body(typing));
    std::vector<std::size_t> fired;
    std::vector<std::string> others;
    simulation.trace_to([&](const TraceEvent& event) {
        if (const auto* firing = event.as<traced::ProductionFired>()) fired.push_back(firing->production);
        if (const auto* set = event.as<traced::BufferSet>())
            others.push_back(simulation.model().buffers[set->buffer].name() + ' ' +
                             simulation.names().print(set->original));
        if (event.as<traced::Result>() || event.as<traced::Failure>()) others.emplace_back(event.event);
    });
    simulation.run_until(clock_ms(1000));
    CHECK(fired == std::vector<std::size_t>{1, 2});
    CHECK(others ==
          std::vector<std::string>{"retrieved-chunk", "retrieval ONE", "output-key", "retrieval-failure"});
}

TEST_CASE("steps add up to a run") {
    Harness whole(typing), stepped(typing);
    std::size_t steps = 0;
    for (; stepped.simulation.step(); ++steps) REQUIRE(steps < 1000);
    CHECK(steps > 10);
    CHECK(stepped.trace == whole.run(1000).trace);
    CHECK(stepped.simulation.now() == whole.simulation.now());
}

} // namespace cogspan::testing
