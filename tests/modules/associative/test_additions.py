"""Fading by events, load, lasting links and their competition."""

import pytest
from pytest import approx

LO, MID, HI, OTHER = (f'+retrieval> name "{name}"' for name in ("lo", "mid", "hi", "other"))
FAIL = '+retrieval> name "nobody"'
CUE = "@imaginal> a other"
# The cue stays in its buffer, so only the positive step is let through.
BEFORE_ONLY = ":al-variants (s-c) :al-step (when (plusp sign) 1)"


def from_cue(links):
    return {target: strength for (buffer, _, target), strength in links.items() if buffer == "imaginal"}


def test_a_step_of_nil_leaves_the_link_alone_and_one_of_zero_does_not(learner):
    def after_two(second):
        step = f":al-step (when (and (plusp sign) (eq target 'mid)) (if (< (mp-time) 0.12) 1 {second}))"
        return learner.write(LO, MID, LO, MID, settings=step).links()

    assert after_two("nil") == {("retrieval", "LO", "MID"): 1}
    assert after_two("0") == {("retrieval", "LO", "MID"): approx(0.85)}


def test_each_later_request_fades_a_link_but_a_failure_does_not(learner):
    links = learner.write(LO, MID, FAIL, HI, OTHER, settings=":al-fading 0.25").links()
    assert links["retrieval", "LO", "MID"] == approx(0.75**2)
    assert links["retrieval", "HI", "OTHER"] == 1
    assert links["retrieval", "LO", "LO"] == approx(-(0.75**3))


def test_a_formula_says_which_requests_are_events(learner):
    steps = [LO, MID, HI, "+imaginal> name 1"]
    links = learner.write(*steps, settings=":al-fading (when (eq request 'imaginal) 0.5)").links()
    assert links["retrieval", "LO", "MID"] == approx(0.5)


def test_the_next_step_goes_on_from_the_faded_link_and_a_given_strength_does_not_fade(learner):
    links = learner.write(LO, MID, LO, MID, settings=":al-fading 0.5", forms="(add-sji (lo mid 2))").links()
    first = 0.85 * 2 + 1
    assert links["retrieval", "LO", "MID"] == approx(0.85 * (2 + (first - 2) / 4) + 1)


def test_load_shrinks_a_sources_later_steps(learner):
    links = learner.write(CUE, LO, MID, HI, settings=f"{BEFORE_ONLY} :al-load 0.5").links()
    assert from_cue(links) == approx({"LO": 1, "MID": 1 / 1.5, "HI": 1 / 2})


def test_load_fades_as_links_do(learner):
    links = learner.write(CUE, LO, MID, HI, settings=f"{BEFORE_ONLY} :al-load 1 :al-fading 0.5").links()
    assert from_cue(links)["HI"] == approx(1 / (1 + 0.5 + 0.25))


def test_a_step_without_load_neither_meets_it_nor_adds_to_it(learner):
    load = ":al-load (unless (eq target 'mid) 1)"
    links = learner.write(CUE, LO, MID, HI, settings=f"{BEFORE_ONLY} {load}").links()
    assert from_cue(links) == approx({"LO": 1, "MID": 1, "HI": 1 / 2})


def test_the_negative_step_meets_no_load(learner):
    links = learner.write(LO, MID, LO, settings=":al-load 9").links()
    assert links["retrieval", "LO", "LO"] == approx(-1.85)


def test_the_lasting_part_neither_fades_nor_takes_the_rate(learner):
    settings = f"{BEFORE_ONLY} :al-lasting 0.5 :al-fading 0.5"
    links = learner.write(CUE, LO, LO, MID, settings=settings).links()
    assert from_cue(links)["LO"] == approx((0.85 * 0.5 + 1) * 0.5 + 2 * 0.5)


@pytest.mark.parametrize(("lasting", "kept"), [(0.5, 0.64**0.5), (1, 0.64), (3, 0.64)])
def test_lasting_links_compete_in_proportion_to_the_step_up_to_one(learner, lasting, kept):
    settings = f"{BEFORE_ONLY} :al-lasting {lasting} :al-competition 0.36"
    links = learner.write(CUE, LO, MID, settings=settings).links()
    assert from_cue(links) == approx({"LO": 1 + lasting * kept, "MID": 1 + lasting})


def test_the_targets_of_one_request_are_treated_alike(learner):
    settings = (
        ":al-variants (s-s) :al-step (when (plusp sign) 1) :al-load 1 :al-lasting 1 :al-competition 0.5"
    )
    pair = "(add-dm (pair a lo b hi))"
    links = learner.write(CUE, "+retrieval> a lo", settings=settings, forms=pair).links()
    assert from_cue(links) == approx({"LO": 1, "HI": 1})


ALL = f"{BEFORE_ONLY} :al-fading 0.2 :al-load 0.5 :al-lasting 0.5 :al-competition 0.3"


@pytest.mark.parametrize("crowd", [0, 500])
def test_what_spreads_is_the_links_strength_in_a_small_memory_and_a_large(learner, crowd):
    forms = "(add-dm " + " ".join(f"(c{i} name {i})" for i in range(crowd)) + ")" if crowd else ""
    strength = from_cue(learner.write(CUE, LO, MID, HI, settings=ALL, forms=forms).links())["LO"]
    learner.write(CUE, LO, MID, HI, "+retrieval> - name nil", settings=ALL, forms=forms)
    assert learner.last_activation() == approx(strength, abs=1e-3)


def test_explain_gives_the_whole_strength(learner, cogspan):
    learner.write(CUE, LO, MID, LO, settings=ALL)
    before = 0.8 + 0.5 * 0.7 ** (0.5 / 1.4)
    said = cogspan("explain", learner.model, "--at", 1).stdout
    assert f"strength {before:.3f}" in said
    assert f"{from_cue(learner.links())['LO']:.3f}" in said


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        (":al-fading 1", "must be a number from 0 to 0.99"),
        (":al-fading (+ 1 time)", "it gave 1"),
        (":al-fading (if slot 0.1 0)", "slot is not a global"),
        (":al-load (- sign)", "for the link from LO to MID"),
        (":al-lasting source", "it gave LO"),
        (":al-competition (/ 1 2.0)", "must be a number"),
    ],
)
def test_a_bad_value_is_located(learner, cogspan, setting, message):
    said = cogspan("run", learner.write(LO, MID, settings=setting).model, status=1).stderr
    assert message in said
    assert "model.lisp:3:" in said
