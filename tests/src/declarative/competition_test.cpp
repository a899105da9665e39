#include "declarative/activation_kernel.hpp"
#include "declarative/declarative.hpp"
#include "harness/harness.hpp"
#include "script/script.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <hwy/targets.h>

using namespace cogspan;

namespace {

template <class Test>
void at_every_vector_width(Test test) {
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        CAPTURE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        test();
    }
    hwy::SetSupportedTargetsForTest(0);
}

/// 150 chunks that compete for ever, with a random choice of the activation equation's terms.
std::string crowded_model(Random random) {
    const auto pick = [&](std::initializer_list<const char*> choices) {
        return choices.begin()[random.below(choices.size())];
    };
    const auto value = [&] { return fmt::format("v{}", random.below(8)); };
    std::string text = fmt::format("(sgp :esc t :lf 0.05 :ga 1 :nsji t {} {} {} {} {} {})",
                                   pick({"", ":bll 0.5", ":bll 0.3 :ol nil", ":bll 0.7 :ol 2"}),
                                   pick({"", ":ans 0.2", ":ans 1", ":pas 0.3", ":pas 0.3 :ans 0.2"}),
                                   pick({"", ":mas 4",
                                         ":association hebbian :al-link-decay 0.5 :al-fading 0.1 :al-lasting "
                                         "0.2 :al-competition 0.1 :al-step 9"}),
                                   pick({"", ":mp 0.5", ":mp 3 :ms 0.2", ":mp 40"}),
                                   pick({":rt -3", ":rt 1.5"}), pick({"", ":er t"}));
    text += "(chunk-type fact kind a b n) (add-dm v0 v1 v2 v3 v4 v5 v6 v7) (add-dm";
    for (int i = 0; i < 150; ++i)
        text += fmt::format("(f{} kind 1 a {} b {} n {})", i, value(), random.below(9) == 0 ? "nil" : value(),
                            random.below(20));
    text += ")(set-base-levels";
    for (int i = 0; i < 150; i += 2)
        text += fmt::format("(f{} {:.1f} -{})", i, 1 + 3 * random.uniform(), random.below(300));
    text += ")(set-similarities (v0 v1 -0.1) (v1 v2 -0.4) (v3 v3 -0.2) (f3 v4 -0.1)) (add-sji (v0 f3 2) (v1 "
            "f4 -1))";
    return text + fmt::format(R"((goal-focus (a v0 b v1))
        (p ask =goal> a =a ?retrieval> state free - buffer full ==> +retrieval> kind 1 {})
        (p use =goal> =retrieval> a =a ==> =goal> a =a b =retrieval {}))",
                              pick({"", "- a =a", "- b nil > n 5", "b nil", "a =a :mp-value 1", "a =a",
                                    "n 7 - a =a", "a v7 n 3", ":recently-retrieved nil"}),
                              pick({"", "=retrieval> n 30 -retrieval>"}));
}

} // namespace

TEST_CASE("pruning by the vector kernel retrieves what scoring every candidate does") {
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        const std::string model = crowded_model(Random(seed));
        CAPTURE(seed);
        testing::Harness plain(model);
        plain.simulation.module<Script>().retrievals.watch({.all = true});
        REQUIRE(plain.run(6).times("start-retrieval").size() > 5);
        testing::Harness pruned(model);
        at_every_vector_width([&] {
            pruned.simulation.reset(Random(1));
            pruned.trace.clear();
            CHECK(pruned.run(6).trace == plain.trace);
        });
    }
}

TEST_CASE("pruning is as exact with the spacing effect and with inhibition") {
    const std::vector<Setting> extras[] = {
        {{":eblse", "t"}, {":se-intercept", "0.3"}, {":se-scale", "0.002"}},
        {{":enable-inhibition", "t"}, {":inhibition-scale", "0.5"}}};
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const std::string model = crowded_model(Random(seed));
        CAPTURE(seed);
        testing::Harness plain(model, extras[seed % 2]), pruned(model, extras[seed % 2]);
        plain.simulation.module<Script>().retrievals.watch({.all = true});
        REQUIRE(plain.run(6).times("start-retrieval").size() > 5);
        CHECK(pruned.run(6).trace == plain.trace);
    }
}

TEST_CASE("the kernel's bound is never under the activation, and close to it") {
    constexpr std::size_t count = 1003;
    Random random(5);
    std::vector<float> levels(count);
    std::vector<float> anchors(count);
    for (float& level : levels) level = static_cast<float>(random.uniform() * 10);
    for (float& anchor : anchors) anchor = static_cast<float>(5000 - std::exp(random.uniform() * 20));
    const ChunkNoise noise{0.7F, random.next()};
    at_every_vector_width([&] {
        std::vector<float> bounds(count);
        const float greatest = add_activation_bounds(bounds, 0, {levels, anchors, 0.5F}, 5000, {&noise, 1});
        CHECK(find_at_least(bounds, 0, greatest) == std::ranges::max_element(bounds) - bounds.begin());
        for (ChunkId id = 0; id < count; ++id) {
            const double excess =
                bounds[id] - (levels[id] - 0.5 * std::log(std::max(5000.0 - anchors[id], 50.0)) + noise(id));
            REQUIRE(excess > -1e-4);
            REQUIRE(excess < 0.06 * (0.5 + 2 * 0.7));
        }
    });
}

TEST_CASE("under a heavy penalty, only the exact matches are scored unless there are none") {
    std::string model = "(sgp :esc t :mp 100 :ans 0.5 :rt -1000 :lf 0) (chunk-type fact a b) (add-dm";
    for (int i = 0; i < 300; ++i) model += fmt::format("(f{0} a {0} b {1})", i, i % 100);
    for (const auto& [request, winners] :
         {std::pair("b 7", "F7 F107 F207"), {"a 107 b 7", "F107"}, {"a 8 b 7", "F7 F8 F107 F207"}}) {
        testing::Harness run(
            fmt::format("{}) (p ask ?retrieval> state free ==> +retrieval> {})", model, request));
        std::set<ChunkId> won;
        run.simulation.module<Declarative>().retrieval_started.connect([&](const RetrievalRecord& record) {
            won.insert(run.simulation.module<Declarative>().memory().find(record.winner).value());
        });
        run.run(5);
        CHECK(fmt::format("F{}", fmt::join(won, " F")) == winners);
    }
}

TEST_CASE("a blend of many is that of scoring each, and is the same at every vector width") {
    const auto blend = [](const std::string& model) {
        testing::Harness run(model);
        run.run(40);
        const Simulation& simulation = run.simulation;
        const Value price =
            simulation.buffer(simulation.buffer_id("blending")).chunk[*simulation.names().find("price")];
        return std::pair(price.number(), run.times("blending-complete").at(0));
    };
    for (const char* settings : {"", ":bll 0.5 :mp 2", ":bll 0.3 :ol nil :pas 0.2 :tmp 2",
                                 ":mas 9 :ga 1 :mp 1 :bll 0.5", ":bll 0.5 :ol 1 :enable-inhibition t"})
        for (const char* request : {"port p1", "> price 30"}) {
            std::string model = "(chunk-type sale port price odd) (add-dm (p0) (p1)";
            for (int i = 0; i < 1403; ++i)
                model += fmt::format("(port p{} price {} {})", i % 2, i % 97, i % 7 == 0 ? "odd 1" : "");
            model += fmt::format(
                ") (set-all-base-levels 2 -9) (set-similarities (p0 p1 -0.3)) (goal-focus (port p0))"
                "(p ask ?blending> state free buffer empty ==> +blending> {})",
                request);
            const std::string text =
                fmt::format("(sgp :esc t :ans 0.4 :lf 20 :le 0.3 {}) {}", settings, model);
            CAPTURE(std::string(settings));
            // :min-bl has each chunk scored in turn.
            const auto exact = blend("(sgp :min-bl -1000)" + text), quick = blend(text);
            CHECK(quick.first == doctest::Approx(exact.first).epsilon(1e-5));
            CHECK(std::abs(quick.second - exact.second) <= 1);
            at_every_vector_width([&] { CHECK(blend(text) == quick); });
        }
}

TEST_CASE("the kernel's activations and shares are good to single precision") {
    constexpr std::size_t count = 1003, first = 5;
    Random random(5);
    std::vector<float> levels(first + count), sums(count), shares(count);
    std::vector<double> anchors(first + count);
    constexpr double now = 4e9;
    for (double& anchor : anchors) anchor = now - std::round(std::exp(random.uniform() * 20));
    const ChunkNoise noise{0.7F, random.next()};
    add_activations(sums, first, {levels, {}, 0.5F, anchors}, static_cast<Time>(now), {&noise, 1});
    double total = 0;
    for (ChunkId i = 0; i < count; ++i) {
        REQUIRE(std::abs(sums[i] + 0.5 * std::log(std::max(now - anchors[first + i], 50.0)) -
                         noise(first + i)) < 3e-6);
        total += std::exp(sums[i] / 0.5);
    }
    CHECK(share_out(sums, 0.5F, shares) == doctest::Approx(std::log(total)).epsilon(1e-6));
    for (ChunkId i = 0; i < count; ++i)
        REQUIRE(std::abs(shares[i] * total / std::exp(sums[i] / 0.5) - 1) < 1e-5);
}

TEST_CASE("noise makes a chunk reach the threshold as often as the logistic equation says") {
    const auto model =
        testing::compile_body("(sgp :esc t :ans 0.5 :blc 0.4 :lf 0) (chunk-type fact n) (add-dm (only n 1))"
                              "(p ask ?retrieval> state free ==> +retrieval> n 1)");
    Simulation simulation(model, Random(1));
    constexpr int tries = 40'000;
    simulation.run_until(Time{50} * tries);
    const double share = static_cast<double>(simulation.module<Declarative>().retrievals()) / tries;
    CHECK(std::abs(share - 1 / (1 + std::exp(-0.4 / 0.5))) < 0.008);
}

TEST_CASE("neighbouring chunks' noises are unrelated") {
    Random random(9);
    constexpr int draws = 50'000;
    double products = 0;
    for (int i = 0; i < draws; ++i) {
        const ChunkNoise noise{1, random.next()};
        products += (noise.uniform(10) - 0.5) * (noise.uniform(11) - 0.5);
    }
    CHECK(std::abs(products / draws * 12) < 0.015);
}

TEST_CASE("permanent noise lasts for a run, and differs between runs") {
    testing::Harness run("(sgp :esc t :pas 0.5 :rt -9 :lf 0.5) (chunk-type fact n) (add-dm (only n 1))"
                         "(p ask ?retrieval> state free ==> +retrieval> n 1)");
    float noise = 0;
    run.simulation.module<Declarative>().retrieval_started.connect(
        [&](const RetrievalRecord& record) { noise = record.candidates[0].noise; });
    const auto noise_after = [&](double seconds) {
        run.run(seconds);
        return noise;
    };
    const float first = noise_after(0.05);
    CHECK(noise_after(30) == first);
    run.simulation.reset(Random(2));
    CHECK(noise_after(0.05) != first);
}

TEST_CASE("hooks replace the terms of activation") {
    testing::Harness run(
        R"((sgp :esc t :mp 2 :mas 3 :ga 1 :rt -9 :bl-hook base :sim-hook "like" :sji-hook #'link :activation-offsets extra)
        (chunk-type fact n) (define-chunks cue) (add-dm (only n 1)) (goal-focus (n cue))
        (p ask =goal> ?retrieval> state free buffer empty ==> +retrieval> n 5))");
    CHECK_THROWS_WITH_AS(run.run(), doctest::Contains("'like', which is unbound"), InputError);
    const auto give = [](float x) {
        return [x](Simulation&, std::span<const Value>) { return Value::real(x); };
    };
    run.simulation.bind("base", give(0.5F));
    run.simulation.bind("link", give(0.25F));
    run.simulation.bind("extra", give(0.125F));
    run.simulation.bind("like", [](Simulation&, std::span<const Value> pair) {
        return Value::real(static_cast<float>(pair[1].number() - pair[0].number()) / 8);
    });
    // 0.5 + 0.25 + 2 (1 - 5) / 8 + 0.125 = -0.125
    CHECK(run.run().times("retrieved-chunk") == std::vector<Time>{50 + std::llround(1000 * std::exp(0.125))});
}
