#include "declarative/declarative.hpp"
#include "kernel/files.hpp"
#include "language/compile.hpp"
#include "standard/catalogue.hpp"

#include <cstdlib>
#include <doctest/doctest.h>
#include <fmt/core.h>
#include <rapidcheck.h>

using namespace cogspan;

namespace {

/// Six chunks that refer to one another, and a model that wanders among them at random.
std::shared_ptr<const Model> wanderer(const std::vector<Setting>& settings) {
    static const char* const text = R"((define-model wanderer
        (sgp :esc t :er t :ans 5 :rt -1000 :lf 0 :retrieval-activation 1 :association hebbian)
        (chunk-type node name left right)
        (add-dm (a name 1 left b right c) (b name 2 left c) (c name 3 left a right a)
                (d name 4) (e name 5 left e right f) (f name 6 left d right b))
        (add-sji (a d 0.5) (b c -0.5))
        (p ask ?retrieval> state free ==> +retrieval> - name nil)
        (p think =retrieval> left =x ?imaginal> state free ==> +imaginal> left =x)
        (p forget =imaginal> ==> -imaginal>)))";
    Diagnostics diagnostics;
    return compile_model(make_source("wanderer.lisp", text), standard_catalogue(), settings, diagnostics);
}

} // namespace

TEST_CASE("Hebbian strengths stay within the largest step over 1 - rate") {
    setenv("RC_PARAMS", "seed=2013 max_success=40", 0);
    CHECK(rc::check([](std::uint64_t seed, bool fading_links) {
        const double rate = *rc::gen::inRange(0, 96) / 100.0;
        const auto model = wanderer(
            {{":al-rate", fmt::format("{}", rate)}, {":al-link-decay", fading_links ? "0.1" : "nil"}});
        Simulation simulation(model, Random(seed));
        simulation.run_until(60'000);
        // E holds itself, so it is a source, and a target, by 1 as a chunk and by 1/2 as a slot value.
        const Symbol self_holder = simulation.names().symbol("e");
        const auto links = simulation.module<Declarative>().spreading()->links();
        RC_ASSERT(links.size() > 10U);
        for (const Spreading::Link& link : links) {
            const double step =
                (link.source == self_holder ? 1.5 : 1) * (link.target == self_holder ? 1.5 : 1);
            RC_ASSERT(std::abs(link.strength) <= step / (1 - rate) + 1e-9);
        }
    }));
}

TEST_CASE("the three ways to ask for spreading activation agree") {
    const std::vector<Setting> rules[] = {
        {{":al-spread-chunks", "t"}, {":al-buffer-decay", "0.7"}, {":al-link-decay", "0.3"}},
        {{":al-buffer-specific", "nil"}},
        {{":association", "bayesian"}}};
    for (const auto& settings : rules) {
        Simulation simulation(wanderer(settings), Random(1));
        const Declarative& declarative = simulation.module<Declarative>();
        const Spreading& spreading = *declarative.spreading();
        double spread = 0;
        for (Time time = 100; time < 10'000; time += 100) {
            simulation.run_until(time);
            std::vector<float> all(declarative.memory().size());
            spreading.spread_to_all(all);
            for (ChunkId chunk = 0; chunk < all.size(); ++chunk) {
                double sum = 0;
                for (const SpreadShare& share : spreading.shares(chunk)) sum += share.weight * share.strength;
                REQUIRE(spreading.spread_to(chunk) == doctest::Approx(all[chunk]));
                REQUIRE(spreading.spread_to(chunk) == doctest::Approx(sum));
                spread += std::abs(sum);
            }
        }
        CHECK(spread > 1);
    }
}

TEST_CASE("a reset forgets all that was learned") {
    for (const char* rule : {"hebbian", "bayesian"}) {
        Simulation simulation(wanderer({{":association", rule}, {":al-buffer-decay", "0.7"}}), Random(1));
        const auto learn = [&](std::uint64_t seed) {
            simulation.reset(Random(seed));
            simulation.run_until(5'000);
            std::vector<double> strengths;
            for (const auto& link : simulation.module<Declarative>().spreading()->links())
                strengths.push_back(link.strength);
            return strengths;
        };
        const auto first = learn(1);
        CHECK(learn(2) != first);
        CHECK(learn(1) == first);
    }
}
