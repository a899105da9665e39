#include "harness/harness.hpp"
#include "procedural/matching.hpp"
#include "procedural/procedural.hpp"
#include "support/ranges.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

using namespace cogspan;

TEST_CASE("matching through the index agrees with trying every production") {
    constexpr const char* buffers[] = {"goal", "imaginal", "retrieval"};
    constexpr const char* slots[] = {"a", "b", "c"};
    constexpr const char* values[] = {"1", "2.0", "3", "\"x\"", "nil", "=v"};
    std::size_t matches = 0;
    std::size_t tried = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        Random random(seed);
        std::string text = "(chunk-type any a b c)";
        for (int i = 0; i < 80; ++i) {
            text += fmt::format("(p rule{}", i);
            for (const char* buffer : buffers) {
                if (random.below(3) == 0) continue;
                text += fmt::format(" ={}>", buffer);
                for (const char* slot : slots)
                    if (const std::size_t value = random.below(12); value < std::size(values))
                        text += fmt::format(" {} {} {}", value < 5 && random.below(5) == 0 ? "-" : "", slot,
                                            values[value]);
            }
            text += " ==>)";
        }
        Simulation simulation(testing::compile_body(text));
        const std::vector<Production>& productions = simulation.model().productions;
        ProductionIndex index(collect(productions, [](const Production& each) { return &each; }),
                              ProductionIndex::Matching::exact);
        const Value held[] = {
            Value::real(1), Value::integer(2), Value::integer(3), simulation.names().string("X"), {}};
        for (int state = 0; state < 50; ++state) {
            for (const char* buffer : buffers) {
                Chunk chunk;
                for (const char* slot : slots)
                    chunk.set(simulation.names().symbol(slot), held[random.below(std::size(held))]);
                simulation.overwrite_buffer(simulation.buffer_id(buffer), chunk);
                if (random.below(5) == 0) simulation.erase_buffer(simulation.buffer_id(buffer));
            }
            const auto candidates = index.candidates(simulation.buffers());
            REQUIRE(std::ranges::is_sorted(candidates));
            tried += candidates.size();
            for (std::uint32_t i = 0; i < productions.size(); ++i) {
                Value binding;
                const bool plainly = first_failure(productions[i].conditions, productions[i], {&binding, 1},
                                                   simulation) == nullptr;
                const bool indexed =
                    std::ranges::count(candidates, i) == 1 &&
                    first_failure(index.untested(i), productions[i], {&binding, 1}, simulation) == nullptr;
                REQUIRE(indexed == plainly);
                matches += plainly ? 1 : 0;
            }
        }
    }
    CHECK(matches > 1000);
    CHECK(tried < 30 * 50 * 80 * 2 / 3);
}

namespace {

/// How often `left` beats `right`, in 20,000 cycles.
double share_of_left(const std::string& settings) {
    Simulation simulation(testing::compile_body(
        "(defvar *left* 0) (p left ==> !eval! (incf *left*)) (p right ==>)" + settings));
    simulation.run_until(Time{50} * 20'000);
    return simulation.globals()[0].number() / 20'000;
}

} // namespace

TEST_CASE("a tie goes to the last production, or with :er to either") {
    CHECK(share_of_left("") == 0);
    CHECK(std::abs(share_of_left("(sgp :er t)") - 0.5) < 0.012);
}

TEST_CASE("utility noise needs :esc, and gives the chance that two logistic draws do") {
    CHECK(share_of_left("(sgp :egs 1) (spp left :u 1)") == 1);
    // The distribution function of the difference of two standard logistic variables, at 1.
    const double e = std::exp(1.0);
    CHECK(std::abs(share_of_left("(sgp :esc t :egs 1) (spp left :u 1)") - e * (e - 2) / ((e - 1) * (e - 1))) <
          0.012);
}

TEST_CASE("the host's reward credits each selection since the last, and a bare mark credits none") {
    testing::Harness run("(sgp :esc t :ul t :alpha 0.5) (chunk-type task n) (goal-focus (n 1))"
                         "(p one =goal> n 1 ==> =goal> n 2) (p two =goal> n 2 ==> -goal>)");
    auto& procedural = run.simulation.module<Procedural>();
    run.simulation.call_at(25, [&] { procedural.reward({}); });
    run.simulation.call_at(1050, [&] { procedural.reward(5); });
    run.run();
    CHECK(procedural.utility(0) == 0);
    CHECK(procedural.utility(1) == 2);
}

TEST_CASE("a conflict-set hook may choose a weaker production, which fires with its own bindings") {
    testing::Harness run(R"((sgp :conflict-set-hook choose) (chunk-type task a b) (goal-focus (a 1 b 2))
        (p weak =goal> a =x ==> -goal> !output! =x) (p strong =goal> b =x ==> -goal> !output! =x) (spp strong :u 1))");
    run.simulation.bind("choose", [](Simulation& simulation, std::span<const Value> matched) {
        return matched[0] ? simulation.names().items(matched[0]).back() : Value();
    });
    CHECK(run.run().details("output") == "1");
}

TEST_CASE("host functions get their arguments and give their results") {
    testing::Harness run(R"((chunk-type task a) (goal-focus (a 20))
        (p call =goal> a =x !bind! =y ("Double" =x) ==> -goal> !bind! =z (double (+ =y 1)) !output! (=y =z)))");
    REQUIRE(run.simulation.model().host_functions.size() == 1);
    run.simulation.bind("double", [](Simulation&, std::span<const Value> x) {
        return Value::integer(2 * std::llround(x[0].number()));
    });
    CHECK(run.run().details("output") == "40 82 ");
    CHECK_THROWS_WITH_AS(run.simulation.bind("duoble", {}), doctest::Contains("did you mean 'double'"),
                         InputError);
}
