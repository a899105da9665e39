#include "harness/harness.hpp"

#include <doctest/doctest.h>

using namespace cogspan;
using cogspan::testing::Harness;

TEST_CASE("a run frees the strings that it no longer holds, and keeps the others") {
    // The log comes to 40 kB, and its earlier versions to 80 MB.
    Harness harness(R"(
        (defvar *log* "") (defvar *kept* nil) (chunk-type task step text) (goal-focus (step 1))
        (p make =goal> step 1 ==>
           !eval! (setf *kept* (string-downcase "GLOBAL-"))
           !bind! =stored (format nil "stored~a" 1) !bind! =held (format nil "held~a" 2)
           +imaginal> text =stored =goal> step 2 text =held)
        (p store =goal> step 2 =imaginal> ==> =goal> step 3)
        (p log =goal> step 3 !bind! =longer (concatenate 'string *log* "0123456789") ==>
           !eval! (setf *log* =longer)
           !bind! =step (if (< (length *log*) 40000) 3 4) =goal> step =step)
        (p recall =goal> step 4 ==> !bind! =text (format nil "STORED~a" 1) =goal> step 5 +retrieval> text =text)
        (p tell =goal> step 5 text =held =retrieval> text =stored ==>
           !bind! =kept *kept* !bind! =end (subseq *log* 39995) !output! (=kept =held =stored =end) !stop!))");
    for (int person = 0; person < 2; ++person) {
        harness.simulation.reset(Random(1));
        harness.trace.clear();
        CHECK(harness.run(1000).details("output") == R"("global-" "held2" "stored1" "56789" )");
        CHECK(harness.simulation.names().string_bytes() < 5'000'000);
    }
}

TEST_CASE("a freed string's value goes to a new one, without its other spellings") {
    Names names;
    const Value early = names.string("early");
    names.mark();
    const Value gone = names.string("gone");
    names.string("GONE");
    const std::vector kept{names.string("kept"), names.string("Kept")};
    names.keep_strings(kept);

    const Value fresh = names.string("fresh");
    CHECK(fresh == gone);
    CHECK(names.string("FRESH").spelling() == 1);
    CHECK(names.string("gone") != fresh);
    CHECK(names.string("EARLY") == early);
    CHECK(names.string("Kept").identical(kept[1]));
}
