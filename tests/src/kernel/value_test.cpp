#include "kernel/names.hpp"
#include "kernel/random.hpp"
#include "kernel/time.hpp"

#include <doctest/doctest.h>
#include <numbers>

using namespace cogspan;

TEST_CASE("values are equal as in ACT-R, and keep their spelling") {
    Names names;
    CHECK(Value::integer(12) == Value::real(12));
    CHECK(Value::real(0.0F) == Value::real(-0.0F));
    CHECK(Value::integer(Value::largest_integer) != Value::integer(Value::largest_integer - 1));
    CHECK(static_cast<bool>(Value::integer(0)));

    const Value lower = names.string("exit");
    const Value mixed = names.string("eXit");
    CHECK(lower == mixed);
    CHECK(lower != Value(names.symbol("exit")));
    CHECK(names.string("7") != Value::integer(7));
    CHECK(names.print(lower) == "\"exit\"");
    CHECK(names.display(mixed) == "eXit");
}

TEST_CASE("numbers print as Lisp prints them") {
    const Names names;
    CHECK(names.print(Value::integer(-12)) == "-12");
    CHECK(names.print(Value::real(12)) == "12.0");
    CHECK(names.print(Value::real(0.1F)) == "0.1");
    CHECK(names.print(Value::real(0.0001F)) == "1.0e-4");
    CHECK(names.print(Value::real(12345678.0F)) == "1.2345678e7");
}

TEST_CASE("generated names skip those in use, and start again after a roll-back") {
    Names model;
    const Symbol goal = model.symbol("goal");
    model.symbol("goal-1");
    const Value spelt = model.string("Word");
    model.mark();

    Names run(&model);
    run.mark();
    const Symbol first = run.generate_copy(goal);
    const Symbol second = run.generate_copy(goal);
    CHECK(run.text(second) == "GOAL-2");
    CHECK(run.find("goal-0") == first);
    CHECK(run.string("WORD") == spelt);
    CHECK(run.display(run.string("WORD")) == "WORD");

    run.roll_back();
    CHECK(!run.find("goal-0"));
    CHECK(run.text(run.generate_copy(goal)) == "GOAL-0");
}

TEST_CASE("durations round halves to even") {
    CHECK(duration_ms(0.0625F) == 62);
    CHECK(duration_ms(0.1875F) == 188);
    CHECK(duration_ms(std::numeric_limits<float>::infinity()) > 0);
}

TEST_CASE("logistic noise has mean 0 and the variance of its scale") {
    Random random(7);
    constexpr int draws = 200'000;
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < draws; ++i) {
        const double x = random.logistic(0.5F);
        sum += x;
        squares += x * x;
    }
    CHECK(std::abs(sum / draws) < 0.007);
    CHECK(squares / draws == doctest::Approx(std::numbers::pi * std::numbers::pi * 0.25 / 3).epsilon(0.01));
}

TEST_CASE("a branch of a random stream does not depend on what has been drawn") {
    Random used(3);
    used.next();
    CHECK(used.branch(5).next() == Random(3).branch(5).next());
    CHECK(used.branch(5).next() != used.branch(6).next());
    CHECK(Random(3).branch(4).next() != Random(4).branch(3).next());
}
