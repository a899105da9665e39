// Saved states, in a cogspan that has gained a module since.
#include "kernel/archive.hpp"
#include "kernel/files.hpp"
#include "kernel/simulation.hpp"
#include "kernel/state.hpp"
#include "language/compile.hpp"
#include "standard/catalogue.hpp"
#include "support/json.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

namespace cogspan {
namespace {

/// Counts the seconds, and disturbs no other module.
class Metronome : public Module {
public:
    using Module::Module;
    void reset() override {
        beats = 0;
        schedule_maintenance(0, 1000);
    }
    void serialize(Archive& archive) override { archive("beats", beats); }
    void handle(const Event& /*event*/) override {
        ++beats;
        schedule_maintenance(0, 1000);
    }

    int beats = 0;
};

const ModuleDeclaration metronome{.name = "metronome",
                                  .buffers = {{.name = "beat"}},
                                  .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
                                      return std::make_unique<Metronome>(simulation);
                                  }};

const ModuleDeclaration rival_rule{.name = "rival",
                                   .choices = {{":association", "rival"}},
                                   .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
                                       return simulation.parameters().text(":association") == "rival"
                                                  ? std::make_unique<Metronome>(simulation)
                                                  : nullptr;
                                   }};

std::unique_ptr<Simulation> busy(const std::string& rule, bool with_new_modules) {
    Catalogue catalogue = standard_catalogue();
    // In front, so that every buffer and every module gets another number.
    if (with_new_modules) catalogue.insert(catalogue.begin(), &metronome);
    if (with_new_modules) catalogue.push_back(&rival_rule);
    Diagnostics unread;
    const Setting settings[] = {{":association", rule}};
    return std::make_unique<Simulation>(
        compile_model(read_source("tests/release/0.1.0/states/busy.lisp"), catalogue, settings, unread));
}

std::string go_on(Simulation& simulation, const SourceFile& state) {
    load_state(simulation, state);
    const auto trace = std::make_shared<std::string>();
    simulation.trace_to([trace](const TraceEvent& event) {
        *trace += fmt::format("{} {} {}\n", event.time, event.event, event.detail);
    });
    simulation.run_until(simulation.now() + 3000);
    return *trace;
}

SourceFile first_state(const std::string& rule) {
    return read_source("tests/release/0.1.0/states/format-1-" + rule + ".json");
}

} // namespace

TEST_CASE("a state goes on as it would have, and the new module starts afresh") {
    for (const char* place : {"0.1.0/states/format-1-", "0.2.0/states/format-2-"}) {
        for (const char* rule : {"fan", "hebbian", "bayesian", "attention-network"}) {
            const SourceFile state = read_source(fmt::format("tests/release/{}{}.json", place, rule));
            CAPTURE(state.name);
            const auto grown = busy(rule, true);
            const std::string trace = go_on(*grown, state);
            CHECK(trace.find("retrieved-chunk") != std::string::npos);
            CHECK(trace == go_on(*busy(rule, false), state));
            CHECK(grown->module<Metronome>().beats == 3);
        }
    }
}

TEST_CASE("the buffers that format 1 numbered keep their meaning") {
    const auto grown = busy("attention-network", true);
    load_state(*grown, first_state("attention-network"));
    const SourceFile saved{"saved", save_state(*grown)};
    const Json document = Json::parse(saved);
    const auto owners = document.at("state").at("modules").at("attention").at("owners").elements();
    CHECK(owners[0].compact() == R"({"buffer":"goal","chunk":"WALK"})");
    CHECK(owners[1].compact() == R"({"buffer":"imaginal","chunk":"ASH"})");
    CHECK(owners[2].compact() == R"({"buffer":"retrieval","chunk":"SECOND-TREE"})");
}

TEST_CASE("a state is refused under any other :association, old or new") {
    for (const std::string saved : {"fan", "hebbian", "bayesian", "attention-network"})
        for (const std::string rule : {"fan", "hebbian", "bayesian", "attention-network", "rival"})
            if (rule != saved)
                CHECK_THROWS_WITH_AS(load_state(*busy(rule, true), first_state(saved)),
                                     doctest::Contains(":association"), InputError);
}

TEST_CASE("a state is refused by a program that lacks one of its modules") {
    const SourceFile state{"saved", save_state(*busy("fan", true))};
    CHECK_THROWS_WITH_AS(load_state(*busy("fan", false), state), doctest::Contains("the state of metronome"),
                         InputError);
}

} // namespace cogspan
