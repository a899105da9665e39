#include "commands/cogspan.h"
#include "kernel/random.hpp"

#include <doctest/doctest.h>

#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <thread>
#include <vector>

namespace cogspan {
namespace {

/// A driver that uses the C interface alone.
class CDriver {
public:
    CDriver() { current = this; }

    std::string evaluate(const std::string& call) const {
        const std::unique_ptr<char, decltype(&std::free)> reply(
            cogspan_evaluate(session_.get(), call.c_str()), std::free);
        return reply.get();
    }

    void define(const std::vector<std::string>& commands) {
        body = commands;
        REQUIRE(evaluate("(CLEAR-ALL)") == "(T NIL)");
        REQUIRE(evaluate("(DEFINE-MODEL-BY M BODY)") == "(T M)");
    }
    void define_by_steps(const std::vector<std::string>& commands) {
        body = commands;
        REQUIRE(evaluate("(CLEAR-ALL)") == "(T NIL)");
        REQUIRE(evaluate("(DEFINE-MODEL-BY M STEP " + std::to_string(body.size()) + ")") == "(T M)");
    }
    /// So many that those which are not in use are freed.
    void make_strings() const {
        for (int i = 0; i < 3000; ++i)
            evaluate("(CHUNK-P \"" + std::to_string(i) + std::string(1000, 'x') + "\")");
    }
    /// How many steps a reset takes, once it has settled.
    int steps_in_reset() {
        for (int i = 0; i < 4; ++i) {
            steps_ = 0;
            printed.clear();
            REQUIRE(evaluate("(RESET)") == "(T T)");
        }
        return steps_;
    }

    /// Null makes the call fail.
    std::function<const char*(const std::string& request)> on_call = [](const std::string&) { return "NIL"; };
    std::vector<std::string> body;
    std::string printed;

private:
    static char* answer(const char* text) {
        const std::string request = text;
        const char* reply = "T";
        if (request.starts_with("(PRINT")) current->printed += request;
        if (request.starts_with("(HAS")) reply = request.starts_with("(HAS HOOK") ? "T" : "NIL";
        if (request == "(CALL BODY)")
            for (const std::string& command : current->body) current->evaluate(command);
        else if (request.starts_with("(CALL STEP "))
            current->take_step(std::stoul(request.substr(11)));
        else if (request.starts_with("(CALL") && request != "(CALL STEP)")
            reply = current->on_call(request);
        return reply != nullptr ? strdup(reply) : nullptr;
    }

    void take_step(std::size_t step) {
        ++steps_;
        evaluate(body[step]);
    }

    int steps_ = 0;
    static inline CDriver* current = nullptr;
    std::unique_ptr<cogspan_session, decltype(&cogspan_close)> session_{cogspan_open(answer), cogspan_close};
};

const std::vector<std::string> busy_model = {
    "(SGP :V NIL :ESC T :BLL 0.5 :MAS 2 :GA 1 :MP 1 :ANS 0.2 :LF 0.05 :RT -9 :UL T :EGS 0.3 :EPL T)",
    "(CHUNK-TYPE THING KEY ITEM)",
    "(ADD-DM (A KEY B ITEM B) (B KEY A ITEM A))",
    "(P ASK =GOAL> KEY =K ITEM NIL !EVAL! (NOT (HOOK)) ==> =GOAL> ITEM T +RETRIEVAL> KEY =K +IMAGINAL>)",
    "(P HEAR =GOAL> ITEM T =RETRIEVAL> ITEM =I ==> !EVAL! (HOOK =I) +GOAL> KEY =I)",
    "(P SEE =VISUAL-LOCATION> ==> +VISUAL> CMD MOVE-ATTENTION SCREEN-POS =VISUAL-LOCATION)",
    "(P TYPE =VISUAL> VALUE =V ==> +MANUAL> CMD PRESS-KEY KEY =V)",
    "(SPP HEAR :REWARD 1)",
    "(GOAL-FOCUS (KEY A))",
    "(INSTALL-DEVICE (\"vision\" \"exp-window\" \"w\"))",
};

const char* const meddling[] = {
    "(ADD-DM (KEY A ITEM B) (KEY B) (ITEM \"text\"))",
    "(MERGE-DM (KEY B ITEM B))",
    "(CLEAR-BUFFER GOAL)",
    "(CLEAR-BUFFER RETRIEVAL)",
    "(ERASE-BUFFER IMAGINAL)",
    "(CLEAR-BUFFER VISUAL-LOCATION)",
    "(SET-BUFFER-CHUNK GOAL (KEY A))",
    "(SET-BUFFER-CHUNK GOAL (KEY B))",
    "(SET-BUFFER-CHUNK IMAGINAL A)",
    "(MOD-BUFFER-CHUNK GOAL (KEY B ITEM NIL))",
    "(MODULE-REQUEST RETRIEVAL (KEY A))",
    "(MODULE-REQUEST IMAGINAL (KEY A))",
    "(MODULE-REQUEST GOAL (KEY A))",
    "(MODULE-REQUEST BLENDING (KEY A))",
    "(GOAL-FOCUS (KEY B))",
    "(P ASK =GOAL> KEY =K ITEM NIL ==> =GOAL> ITEM T +RETRIEVAL> KEY =K)",
    "(P MORE =GOAL> KEY =A ITEM =B =IMAGINAL> KEY =C ==> =GOAL> ITEM NIL KEY =IMAGINAL)",
    "(PDISABLE HEAR)",
    "(PENABLE)",
    "(SPP :U 2 :AT 0.02)",
    "(SGP :PPM 1)",
    "(SGP :PPM NIL :MP NIL)",
    "(SGP :MP 2 :MAS NIL)",
    "(SGP :MAS 3 :OL NIL)",
    "(SGP :OL 2 :PAS 0.1)",
    "(SGP :SEED (5 0))",
    "(SGP :ASSOCIATION HEBBIAN)",
    "(SGP :ASSOCIATION FAN)",
    "(SGP :BL-HOOK NIL :SIM-HOOK NIL :CYCLE-HOOK NIL)",
    "(SGP :V T :ACT T :SACT T)",
    "(SGP :EBLSE T :OL NIL)",
    "(SGP :ENABLE-INHIBITION T :BOLD T)",
    "(SGP :DECLARATIVE-STUFFING 0.1)",
    "(SDP A :ACTIVATION :SJIS)",
    "(SET-ALL-BASE-LEVELS 5 -10)",
    "(SET-SIMILARITIES (A B -0.1))",
    "(ADD-SJI (A B 1))",
    "(SDM KEY A)",
    "(SIMULATE-RETRIEVAL-REQUEST KEY A)",
    "(WHYNOT)",
    "(WHYNOT-DM)",
    "(PP)",
    "(TRIGGER-REWARD 2)",
    "(SCHEDULE-EVENT-NOW HOOK :PRIORITY :MAX)",
    "(DELETE-EVENT 0)",
    "(DELETE-EVENT 2)",
    "(ADD-POST-EVENT-HOOK HOOK)",
    "(DELETE-EVENT-HOOK 0)",
    "(ADD-TEXT-TO-EXP-WINDOW NIL \"j\")",
    "(CLEAR-EXP-WINDOW)",
    "(OPEN-EXP-WINDOW \"w\")",
    "(DELETE-ALL-VISICON-FEATURES)",
    "(ADD-VISICON-FEATURES (SCREEN-X 1 SCREEN-Y 2 VALUE \"f\"))",
    "(NEW-TONE-SOUND 400 0.1)",
    "(SGP :ASSOCIATION ATTENTION-NETWORK)",
    "(SGP :EAL T)",
    "(SGP :ESC NIL)",
    "(SGP :ESC T :EPL NIL)",
    "(MODULE-REQUEST VISUAL (CMD START-TRACKING))",
    "(MODULE-REQUEST VISUAL (CMD CLEAR))",
    "(MODULE-REQUEST VISUAL-LOCATION (:ATTENDED NIL))",
    "(MODULE-REQUEST TEMPORAL (TICKS 0))",
    "(REMOVE-VISUAL-FINSTS T T)",
    "(ADD-DM (EMPTY-ONE))",
    "(MERGE-CHUNKS A EMPTY-ONE)",
    "(SDP A :REFERENCES 0)",
    "(RESET)",
    "(CLEAR-ALL)",
    "(RUN 1)",
};

TEST_CASE("no commands from within hooks keep a model from giving its own run after a reset") {
    CDriver driver;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        const auto plain_run = [&] {
            driver.on_call = [](const std::string&) { return "NIL"; };
            driver.evaluate("(CLOSE-EXP-WINDOW \"w\")");
            REQUIRE(driver.evaluate("(RESET)") == "(T T)");
            driver.evaluate("(SGP :SEED (1 0))");
            driver.evaluate("(RUN 1)");
            return driver.evaluate("(SDP :NAME :ACTIVATION)") + driver.evaluate("(SPP :NAME :U)");
        };
        seed % 3 == 0 ? driver.define(busy_model) : driver.define_by_steps(busy_model);
        const std::string expected = plain_run();
        REQUIRE(expected.find("GOAL-CHUNK0-0") != std::string::npos);

        driver.evaluate("(OPEN-EXP-WINDOW \"w\")");
        driver.evaluate("(RESET)");
        Random random(seed);
        for (const std::string hook : {"BL-HOOK",
                                       "SPREADING-HOOK",
                                       "SJI-HOOK",
                                       "W-HOOK",
                                       "SIM-HOOK",
                                       "PARTIAL-MATCHING-HOOK",
                                       "NOISE-HOOK",
                                       "ACTIVATION-OFFSETS",
                                       "RETRIEVAL-REQUEST-HOOK",
                                       "RETRIEVAL-SET-HOOK",
                                       "RETRIEVED-CHUNK-HOOK",
                                       "CHUNK-ADD-HOOK",
                                       "CHUNK-MERGE-HOOK",
                                       "CYCLE-HOOK",
                                       "CONFLICT-SET-HOOK",
                                       "UTILITY-HOOK",
                                       "UTILITY-OFFSETS",
                                       "PPM-HOOK",
                                       "REWARD-HOOK",
                                       "REWARD-NOTIFY-HOOK",
                                       "VISUAL-ENCODING-HOOK"})
            if (random.below(3) == 0)
                REQUIRE(driver.evaluate("(SGP :" + hook + " HOOK)").find("HOOK)") != std::string::npos);
        int left = 60;
        driver.on_call = [&](const std::string&) {
            if (random.below(3) == 0 && left-- > 0)
                driver.evaluate(meddling[random.below(std::size(meddling))]);
            return "NIL";
        };
        for (int i = 0; i < 4; ++i) {
            driver.evaluate("(SET-BUFFER-CHUNK GOAL (KEY A))");
            driver.evaluate("(ADD-TEXT-TO-EXP-WINDOW NIL \"k\")");
            driver.evaluate("(RUN 0.5)");
        }
        CHECK(plain_run() == expected);
    }
}

const std::vector<std::string> steady_model = {
    "(SGP :V NIL :ESC T :BLL 0.5 :OL NIL :MP 1 :ANS 0.2 :RT -9 :UL T :IU 2 :SHOW-FOCUS T)",
    "(CHUNK-TYPE THING KEY (ITEM \"usual\"))",
    "(ADD-DM (A KEY B ITEM \"first\") (B KEY UNDEFINED ITEM A) (KEY A))",
    "(SGP :MAS 2 :GA 1)",
    "(ADD-DM (C KEY A ITEM OUTSIDE))",
    "(DEFINE-CHUNKS (START KEY A) (TWIN))",
    "(GOAL-FOCUS START)",
    "(SET-SIMILARITIES (A B -0.1))",
    "(ADD-SJI (A B 1))",
    "(SET-BASE-LEVELS (A 3 -10))",
    "(SDP B :PERMANENT-NOISE 0.5)",
    "(P ASK =GOAL> KEY =K ITEM NIL ==> =GOAL> ITEM \"asked\" +RETRIEVAL> KEY =K)",
    "(P HEAR =GOAL> ITEM \"asked\" =RETRIEVAL> ==> +GOAL> KEY =RETRIEVAL +VISUAL-LOCATION> :NEAREST CURRENT)",
    "(P CLICK =VISUAL-LOCATION> ?MANUAL> STATE FREE ==> +MANUAL> CMD MOVE-CURSOR LOC =VISUAL-LOCATION)",
    "(P NEVER =GOAL> ==> !STOP!)",
    "(SPP HEAR :REWARD 1 :AT 0.07)",
    "(SPP ASK :U 5)",
    "(PDISABLE NEVER)",
    "(SET-VISLOC-DEFAULT SCREEN-X HIGHEST)",
    "(INSTALL-DEVICE (\"motor\" \"keyboard\"))",
    "(START-HAND-AT-MOUSE)",
};

/// All that can be seen of the model at its start, and of a run.
std::string life_of(CDriver& driver) {
    driver.printed.clear();
    std::string seen;
    for (const char* command : {"(SGP :SEED (1 0) :V T :TRACE-DETAIL HIGH :IU 3)", "(MP-SHOW-QUEUE)",
                                "(SGP :SHOW-FOCUS :MAS)", "(PPRINT-CHUNKS)", "(PP)", "(SPP)", "(SDP)",
                                "(DEFINE-CHUNKS (ISA THING))", "(INSTALL-DEVICE (\"motor\" \"keyboard\"))",
                                "(ADD-VISICON-FEATURES (SCREEN-X 1 SCREEN-Y 2) (SCREEN-X 90 SCREEN-Y 2))",
                                "(RUN 2)", "(DM)", "(SDP)", "(SPP)"})
        seen += driver.evaluate(command);
    return seen + driver.printed;
}

TEST_CASE("a reset takes no steady step again, and leaves the model as if it had") {
    for (const std::string rule : {"FAN", "HEBBIAN"}) {
        std::vector<std::string> steps = steady_model;
        steps.insert(steps.begin() + 1, "(SGP :ASSOCIATION " + rule + ")");
        CDriver driver;
        driver.define(steps);
        const std::string warned = driver.printed, expected = life_of(driver);
        REQUIRE(warned.find("Creating chunk UNDEFINED") != std::string::npos);
        REQUIRE(expected.find("MOVE-CURSOR") != std::string::npos);

        driver.define_by_steps(steps);
        for (const char* const change : meddling) {
            CAPTURE(change);
            CHECK(driver.steps_in_reset() == 0);
            CHECK(driver.printed == warned);
            REQUIRE(life_of(driver) == expected);
            if (std::string_view(change).find("CLEAR-ALL") == std::string_view::npos &&
                std::string_view(change).find("EVENT-HOOK") == std::string_view::npos)
                driver.evaluate(change);
            driver.evaluate("(MERGE-CHUNKS TWIN OUTSIDE)");
            driver.evaluate("(RESET)");
            REQUIRE(life_of(driver) == expected);
        }
    }
}

TEST_CASE("the strings of a kept start outlast those that are freed") {
    CDriver driver;
    driver.define_by_steps(steady_model);
    const std::string expected = life_of(driver);
    REQUIRE(driver.steps_in_reset() == 0);
    driver.evaluate("(MOD-CHUNK START KEY B)");
    driver.make_strings();
    driver.evaluate("(RESET)");
    CHECK(life_of(driver) == expected);
}

TEST_CASE("freeing strings leaves a chunk's permanent noise alone") {
    CDriver driver;
    driver.define(steady_model);
    driver.make_strings();
    CHECK(driver.evaluate("(SDP B :PERMANENT-NOISE)") == "(T ((0.5)))");
}

TEST_CASE("a reset takes every step from the first that could go otherwise") {
    CDriver driver;
    const auto steps_with = [&](const std::string& second) {
        driver.define_by_steps(
            {"(SGP :V NIL :ESC T :ANS 1 :CMDT NIL)", "(ADD-DM (A))", second, "(ADD-DM (B))"});
        return driver.steps_in_reset();
    };
    CHECK(steps_with("(SGP :SEED (1 0))") == 0);
    CHECK(steps_with("(SGP :SIM-HOOK HOOK)") == 0);
    CHECK(steps_with("(ACT-R-RANDOM 5)") == 2);
    CHECK(steps_with("(SDP A :ACTIVATION)") == 2);
    CHECK(steps_with("(SCHEDULE-EVENT 1 HOOK)") == 2);
    CHECK(steps_with("(SGP :CHUNK-ADD-HOOK HOOK)") == 1);
    CHECK(steps_with("(SGP :EBLSE T :OL NIL :BLL 0.5)") == 4);

    CHECK(steps_with("(SGP :SIM-HOOK \"like\")") == 2);
    driver.evaluate("(ADD-ACT-R-COMMAND \"like\" HOOK)");
    CHECK(driver.steps_in_reset() == 0);
    CHECK(driver.evaluate("(SGP :SIM-HOOK)") == "(T (\"like\"))");
    driver.evaluate("(MONITOR-ACT-R-COMMAND \"add-dm\" \"like\")");
    CHECK(driver.steps_in_reset() == 4);
    driver.evaluate("(REMOVE-ACT-R-COMMAND-MONITOR \"add-dm\" \"like\")");
    CHECK(driver.steps_in_reset() == 0);
    driver.evaluate("(REMOVE-ACT-R-COMMAND \"like\")");
    driver.evaluate("(RESET)");
    CHECK(driver.evaluate("(SGP :SIM-HOOK)") == "(T (NIL))");
}

TEST_CASE("a failed callback fails its command, and the model then runs only after a reset") {
    CDriver driver;
    driver.define(busy_model);
    driver.on_call = [](const std::string&) { return nullptr; };
    CHECK(driver.evaluate("(RUN 1)") == "(NIL \"a callback failed\")");
    driver.on_call = [](const std::string&) { return "NIL"; };
    CHECK(driver.evaluate("(RUN 1)").find("reset the simulation") != std::string::npos);
    driver.evaluate("(RESET)");
    CHECK(driver.evaluate("(RUN 1)").substr(0, 8) == "(T (1.0 ");
}

TEST_CASE("a callback may wait for another thread that gives commands") {
    CDriver driver;
    driver.define(busy_model);
    std::string time;
    driver.on_call = [&](const std::string& request) {
        if (request == "(CALL HOOK-LATER)")
            std::thread([&] { time = driver.evaluate("(MP-TIME-MS)"); }).join();
        return "NIL";
    };
    driver.evaluate("(SCHEDULE-EVENT 0.25 HOOK-LATER)");
    driver.evaluate("(RUN 1)");
    CHECK(time == "(T 250)");
}

TEST_CASE("a call that is no list of a command and its arguments is refused") {
    const CDriver driver;
    for (const std::string& call : std::vector<std::string>{"", "(", "RUN", "(NO-SUCH)", "(\"", "(|", "(3)",
                                                            "(DM " + std::string(300, '(')})
        CHECK(driver.evaluate(call).starts_with("(NIL \""));
}

} // namespace
} // namespace cogspan
