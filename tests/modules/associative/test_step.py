""":al-step, the one way to scale a step: by the retrieval's time, by its mismatch or by slot."""

from math import exp

import pytest
from pytest import approx

TWO = ['+retrieval> name "lo"', '+retrieval> name "mid"']
LINK = ("retrieval", "LO", "MID")


@pytest.mark.parametrize("step", ["0.25", "1/4", "(/ 1 4.0)", "*size*", "(let ((half 0.5)) (* half half))"])
def test_both_phases_are_scaled(learner, step):
    links = learner.write(*TWO, settings=f":al-step {step}", forms="(defvar *size* 0.25)").links()
    assert (links[LINK], links["retrieval", "MID", "MID"]) == (0.25, -0.25)


def test_by_the_retrievals_time(learner):
    learner.write(*TWO, settings=":lf 0.4 :al-step time", forms="(set-base-levels (mid 1))")
    links = learner.links()
    assert links[LINK] == approx(0.4 * exp(-1), abs=5e-4)
    assert links["retrieval", "LO", "LO"] == approx(-0.4)


def test_by_the_mismatch(learner):
    steps = ["+retrieval> a lo", "+retrieval> a hi"]
    forms = "(add-dm (one a lo) (two a mid)) (set-similarities (hi mid -0.25))"
    links = learner.write(*steps, settings=":mp 2 :al-step (exp mismatch)", forms=forms).links()
    assert links["retrieval", "ONE", "TWO"] == approx(exp(-0.5))
    assert links["retrieval", "ONE", "ONE"] == approx(-1)


def test_by_slot(learner):
    steps = ["@imaginal> a lo b hi", '+retrieval> name "mid" -imaginal>']
    links = learner.write(*steps, settings=":lf 0.1 :al-step (case slot (a 1.5) (t 0.5))").links()
    assert (links["imaginal", "LO", "MID"], links["imaginal", "HI", "MID"]) == (0.75, 0.25)


@pytest.mark.parametrize(
    ("test", "scaled"),
    [
        ("(eq source 'lo)", {"LO LO", "LO MID"}),
        ("(eq target 'mid)", {"LO MID", "MID MID"}),
        ("(< sign 0)", {"LO LO", "MID MID"}),
        ("(and (eq buffer 'retrieval) (eq request 'retrieval) (not slot))", {"LO LO", "LO MID", "MID MID"}),
    ],
)
def test_the_other_variables_from_a_setting(learner, test, scaled):
    links = learner.write(*TWO).links("--set", f":al-step=(if {test} 2 1)")
    assert {f"{source} {target}" for (_, source, target), s in links.items() if abs(s) == 2} == scaled


@pytest.mark.parametrize(
    "test", ['(equal source "bank")', """(equal (chunk-slot-value-fct target 'name) "mid")"""]
)
def test_by_a_word_or_by_what_a_chunk_holds(learner, test):
    steps = ['@imaginal> a "Bank"', f"{TWO[1]} -imaginal>"]
    links = learner.write(*steps, settings=f":lf 0.1 :word-cues all :al-step (if {test} 2 1)").links()
    assert links["imaginal", '"BANK"', "MID"] == 2


def test_a_result_that_is_stored_later_keeps_its_requests_time(learner):
    steps = [TWO[0], "+imaginal> name 1", ("=imaginal>", "")]
    links = learner.write(*steps, settings=":al-step (if (eq request 'imaginal) time 1)").links()
    assert links["retrieval", "LO", "IMAGINAL-CHUNK0-0"] == approx(0.2 * 0.15)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("(* 2 tiem)", "tiem is not a global, or one of the variables of :al-step"),
        ("=x", "=x is not a global"),
        ("nil", "must be a number from 0 to 1000000 or a formula"),
        ('"big"', "must be a number"),
        ("-1", "must be a number"),
        ("(- 1 2)", "it gave -1 for the link from LO to LO"),
        ("source", "it gave LO"),
        ("(case slot (cuee 2) (t 1))", "'cuee' is not a chunk, a slot or a buffer"),
        ("(if (eq request 'retreival) 2 1)", "'retreival' is not a chunk, a slot or a buffer"),
        ("(if (chunk-slot-value target a) 2 1)", "write chunk-slot-value-fct"),
        ("(/ 1 mismatch)", "in /"),
    ],
)
@pytest.mark.parametrize("in_file", [True, False])
def test_a_bad_formula_is_located(learner, cogspan, step, message, in_file):
    learner.write(*TWO, settings=f":al-step {step}" if in_file else "")
    said = cogspan("run", learner.model, *([] if in_file else ["--set", f":al-step={step}"]), status=1).stderr
    assert message in said
    assert ("model.lisp:3:" if in_file else "in the setting :al-step=") in said
