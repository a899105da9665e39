#include "declarative/declarative.hpp"
#include "kernel/state.hpp"
#include "language/compile.hpp"
#include "standard/catalogue.hpp"

#include <doctest/doctest.h>

using namespace cogspan;

namespace {

constexpr const char* letters = R"(
(define-model letters
  (sgp :esc t :association attention-network :imaginal-activation 1)
  (chunk-type letter code) (chunk-type pair first second)
  (add-dm (a code 1) (b code 2) (c code 3) (d code 4) (e code 5)))
)";

std::shared_ptr<const Model> compile_letters(const std::vector<Setting>& settings) {
    Diagnostics diagnostics;
    return compile_model({"letters.lisp", letters}, standard_catalogue(), settings, diagnostics);
}

/// A model with no productions, whose buffers the test fills.
struct Mind {
    explicit Mind(const std::vector<Setting>& settings = {}) : simulation(compile_letters(settings)) {}

    Symbol symbol(std::string_view name) { return simulation.names().symbol(name); }
    const Spreading& spreading() const { return *simulation.module<Declarative>().spreading(); }
    const Memory& memory() const { return simulation.module<Declarative>().memory(); }

    void hold(std::string_view first, std::string_view second = "nil", std::string_view buffer = "imaginal") {
        const Chunk pair{{symbol("first"), symbol(first)}, {symbol("second"), symbol(second)}};
        simulation.overwrite_buffer(simulation.buffer_id(buffer), pair);
    }
    void wait(double seconds) { simulation.advance_to(simulation.now() + clock_ms(seconds)); }

    /// Each letter for half a second, and then a rest.
    void study(std::string_view list, double rest = 10) {
        for (const char& letter : list) {
            hold({&letter, 1});
            wait(0.5);
        }
        hold("nil");
        wait(rest);
    }

    float spread(Symbol target) {
        const_cast<Spreading&>(spreading()).gather_sources();
        return spreading().spread_to(memory().find(target).value());
    }
    float spread(std::string_view target) { return spread(symbol(target)); }

    std::optional<double> link(std::string_view source, std::string_view target) {
        for (const Spreading::Link& link : spreading().links())
            if (link.source == symbol(source) && link.target == symbol(target)) return link.strength;
        return {};
    }

    Simulation simulation;
};

/// The spread to B from A, which is held in the goal buffer with this source activation. The learning, in the
/// imaginal buffer, is done with attention, so `attention` bears on the test alone.
float spread_from(const std::string& activation, int rivals, const std::string& attention = "t") {
    Mind trained;
    trained.study("ab");
    Mind mind({{":ga", activation},
               {":network-attention", attention},
               {":network-beta-e", "0"},
               {":network-beta-i", "0"}});
    load_state(mind.simulation, {"state.json", save_state(trained.simulation)});
    mind.hold("a", "nil", "goal");
    mind.hold(rivals > 0 ? "d" : "nil", rivals > 1 ? "e" : "nil");
    mind.wait(1);
    return mind.spread("b");
}

} // namespace

TEST_CASE("a cue spreads most to the chunk that followed it") {
    Mind mind;
    mind.study("abcd");
    mind.hold("b");
    CHECK(mind.spread("c") == 0);
    mind.wait(0.5);
    CHECK(mind.spread("c") == doctest::Approx(0.2).epsilon(0.03));
    CHECK(mind.spread("c") > 3 * mind.spread("d"));
    CHECK(mind.spread("d") > mind.spread("a"));
    CHECK(mind.spread("e") == 0);
}

TEST_CASE("a rival in a buffer lowers the spread from a middling source, by taking its attention") {
    const float alone = spread_from("0.55", 0);
    CHECK(alone > 0.1);
    CHECK(spread_from("0.55", 1) < alone);
    CHECK(spread_from("0.55", 2) < 0.97 * alone);
    CHECK(spread_from("2", 2) > 0.99 * spread_from("2", 0));

    const float unattended = spread_from("0.55", 0, "nil");
    CHECK(unattended < 0.6 * alone);
    CHECK(spread_from("0.55", 2, "nil") == unattended);
}

TEST_CASE("the spread to all chunks, and each chunk's shares, agree with the spread to one") {
    Mind mind;
    mind.study("abcdb");
    mind.hold("a", "c");
    mind.wait(0.3);
    REQUIRE(mind.spread("b") > 0.1);
    std::vector<float> all(mind.memory().size());
    mind.spreading().spread_to_all(all);
    for (ChunkId id = 0; id < all.size(); ++id) {
        float sum = 0;
        for (const SpreadShare& share : mind.spreading().shares(id)) sum += share.weight * share.strength;
        CHECK(all[id] == mind.spreading().spread_to(id));
        CHECK(sum == doctest::Approx(all[id]));
    }
}

TEST_CASE("chunks are linked only if they were stimuli at about the same time") {
    Mind mind;
    mind.study("a", 1.5);
    mind.study("b", 1.55);
    mind.study("c");
    CHECK(mind.link("a", "b").value() > 0);
    CHECK(mind.link("b", "a").has_value());
    CHECK_FALSE(mind.link("b", "c").has_value());
}

TEST_CASE("a chunk that was built in a buffer is cued by what it held") {
    Mind mind;
    mind.hold("a", "b");
    mind.wait(0.5);
    mind.simulation.clear_buffer(mind.simulation.buffer_id("imaginal"));
    const Symbol stored = mind.memory().name(mind.memory().size() - 1);
    mind.wait(10);
    mind.hold("a");
    mind.wait(0.5);
    CHECK(mind.spread(stored) > 0.1);
}

TEST_CASE("a link halves in its half-life") {
    Mind mind({Setting{":network-half-life", "100"}});
    mind.study("ab", 60);
    const double before = mind.link("a", "b").value();
    mind.wait(100);
    CHECK(mind.link("a", "b").value() == doctest::Approx(before / 2).epsilon(1e-9));
}

TEST_CASE("a link that has decayed to nothing is removed, and can be learned again") {
    Mind mind({{":network-half-life", "2"}, {":ga", "1"}});
    mind.hold("e", "nil", "goal");
    mind.wait(5);
    mind.study("abc", 1);
    const double first = mind.link("e", "b").value();
    mind.wait(10);
    CHECK(mind.link("e", "b").has_value());
    mind.wait(60);
    CHECK_FALSE(mind.link("e", "b").has_value());
    CHECK(mind.spread("b") == 0);
    mind.study("abc", 1);
    CHECK(mind.link("e", "b").value() == doctest::Approx(first).epsilon(1e-4));
}

TEST_CASE("with items that are used again, decay lets the latest successor win") {
    const auto margin = [](const std::string& half_life) {
        Mind mind({Setting{":network-half-life", half_life}});
        for (const char* list : {"ab", "ab", "ac"}) mind.study(list);
        mind.hold("a");
        mind.wait(0.5);
        return mind.spread("c") - mind.spread("b");
    };
    CHECK(margin("nil") < 0);
    CHECK(margin("5") > 0);
}

TEST_CASE("saving, loading and looking at the links change no bit of what follows") {
    const std::vector<Setting> settings{{":network-half-life", "0.7"}};
    const auto step = [](Mind& mind, Random& random) {
        mind.hold(std::string(1, "abcde"[random.below(5)]), random.below(2) == 0 ? "nil" : "e");
        mind.wait(random.uniform());
        if (random.below(2) == 0) mind.simulation.clear_buffer(mind.simulation.buffer_id("imaginal"));
        mind.wait(random.below(4) == 0 ? 9 : 0.13);
    };
    Mind unbroken(settings);
    Random random(1);
    for (int n = 0; n < 30; ++n) step(unbroken, random);

    std::string state;
    random = Random(1);
    for (int n = 0; n < 30; ++n) {
        Mind mind(settings);
        if (n > 0) load_state(mind.simulation, {"state.json", state});
        step(mind, random);
        mind.link("a", "b");
        state = save_state(mind.simulation);
    }
    CHECK(unbroken.spreading().links().size() > 20);
    CHECK(state == save_state(unbroken.simulation));
}

TEST_CASE("a state that was saved with another length of moment is refused") {
    Mind saved;
    saved.study("ab");
    Mind mind({Setting{":network-moment", "0.1"}});
    CHECK_THROWS_WITH(load_state(mind.simulation, {"state.json", save_state(saved.simulation)}),
                      doctest::Contains("another :network-moment"));
}

TEST_CASE("a reset forgets the links") {
    Mind mind;
    mind.study("ab");
    const double first = mind.link("a", "b").value();
    mind.simulation.reset(Random());
    CHECK(mind.spreading().links().empty());
    mind.study("ab");
    CHECK(mind.link("a", "b") == first);
}
