import pytest
from pytest import approx

CHUNKS_ONLY = ":al-variants (c-c)"


def retrieve(*names):
    return [f'+retrieval> name "{name}"' for name in names]


def hold(slots):
    return f"@imaginal> {slots}"


def test_the_worked_example(learner):
    links = learner.write(*retrieve("lo", "mid", "hi", "lo", "mid"), settings=CHUNKS_ONLY).links()
    assert links == approx(
        {
            ("retrieval", "LO", "MID"): 1.85,
            ("retrieval", "MID", "HI"): 1,
            ("retrieval", "HI", "LO"): 1,
            ("retrieval", "LO", "LO"): -1.85,
            ("retrieval", "MID", "MID"): -1.85,
            ("retrieval", "HI", "HI"): -1,
        }
    )


def test_repeated_steps_of_one_approach_6_667(learner):
    links = learner.write(*retrieve("lo", "mid") * 80).links()
    assert links["retrieval", "LO", "MID"] == approx(6.667, abs=5e-4)
    assert links["retrieval", "MID", "MID"] == approx(-6.667, abs=5e-4)


@pytest.mark.parametrize(("requests", "strength"), [(1, 0.15), (2, 0.2584), (60, 0.5405)])
def test_a_source_that_stays_approaches_0_5405(learner, requests, strength):
    links = learner.write(hold("a lo"), *retrieve("mid") * requests).links()
    assert links["imaginal", "LO", "MID"] == approx(strength, abs=5e-5)


WIDE = """(add-dm (s1 name 1) (s2 name 2) (s3 name 3) (t1 name 4) (t2 name 5) (t3 name 6) (t4 name 7)
  (source name "source" a s1 b s2 c s3) (target name "target" a t1 b t2 c t3 d t4))"""
STEPS = {
    "c-c": (("retrieval", "SOURCE", "TARGET"), 1),
    "c-s": (("retrieval", "SOURCE", "T2"), 1 / 4),
    "s-c": (("retrieval", "S2", "TARGET"), 1 / 3),
    "s-s": (("retrieval", "S2", "T2"), 1 / 12),
}


def test_all_four_variants_are_on_by_default_with_steps_down_to_a_twelfth(learner):
    links = learner.write(*retrieve("source", "target"), forms=WIDE).links()
    assert {link: links[link] for link, _ in STEPS.values()} == approx(dict(STEPS.values()))


@pytest.mark.parametrize("variant", STEPS)
def test_each_variant_learns_only_its_own_links(learner, variant):
    learner.write(*retrieve("source", "target"), forms=WIDE, settings=f":al-variants ({variant})")
    links = learner.links()
    assert [name for name, (link, _) in STEPS.items() if link in links] == [variant]


def test_a_link_that_arises_twice_in_a_phase_is_squashed_once(learner):
    twice = (hold("a lo b lo"), '+retrieval> name "mid" -imaginal>')
    links = learner.write(*twice, *twice).links()
    assert links["imaginal", "LO", "MID"] == approx(0.85 * (0.5 + 0.5) + 0.5 + 0.5)


def test_only_chunks_in_memory_are_sources_or_count_towards_n(learner):
    learner.write(
        hold('a lo b outside c 7 d "text"'),
        '+retrieval> name "mid" -imaginal>',
        forms="(define-chunks (outside name 0))",
    )
    links = learner.links()
    assert {link: s for link, s in links.items() if link[0] == "imaginal"} == {("imaginal", "LO", "MID"): 1}


def test_an_empty_chunk_does_not_stand_for_one_in_memory(learner):
    learner.write(
        hold("a lo"), ("=imaginal>", "=imaginal> a nil"), *retrieve("mid"), forms="(add-dm (marker))"
    )
    assert {source for _, source, _ in learner.links()} == {"MID"}


def test_a_failed_request_teaches_nothing(learner):
    links = learner.write(hold("a lo"), '+retrieval> name "absent"', "@retrieval> mid").links()
    assert links == {}


def test_a_cancelled_request_teaches_nothing(learner):
    learner.write(
        hold("a lo"),
        '+retrieval> name "mid"',
        ("", hold("a other") + ' +retrieval> name "hi"'),
    )
    links = learner.links("--set", ":lf=1")
    assert links == approx({("imaginal", "OTHER", "HI"): 0.15, ("retrieval", "HI", "HI"): -1})


def test_overlapping_requests_each_keep_their_own_context(learner):
    # The retrieval takes 1 s. The imaginal request starts and ends within it.
    learner.write(
        hold('name "lo"'),
        '+retrieval> name "mid"',
        ("", hold('name "other"')),
        ("", '+imaginal> name "hi"'),
    )
    assert learner.links("--set", ":lf=1") == approx(
        {
            ("imaginal", "LO", "MID"): 1,
            ("imaginal", "OTHER", "HI"): 1,
            ("imaginal", "HI", "HI"): -1,
            ("imaginal", "HI", "MID"): -1,
            ("retrieval", "MID", "MID"): -1,
        }
    )


NEW_THOUGHT = (*retrieve("lo"), '+imaginal> name "new" -retrieval>')
THOUGHT_ARRIVED = '=imaginal> name "new"'


def from_lo(links):
    return {target: s for (_, source, target), s in links.items() if source == "LO" and target != "LO"}


def test_learning_from_another_module_waits_until_the_result_is_stored(learner):
    assert from_lo(learner.write(*NEW_THOUGHT, (THOUGHT_ARRIVED, "=imaginal>")).links()) == {}
    stored = from_lo(learner.write(*NEW_THOUGHT, (THOUGHT_ARRIVED, "-imaginal>")).links())
    assert list(stored.values()) == [1]


def test_waiting_updates_go_to_the_chunk_that_the_result_merges_with(learner):
    learner.write(*NEW_THOUGHT, (THOUGHT_ARRIVED, '=imaginal> name "hi"'), "-imaginal>")
    assert from_lo(learner.links()) == {"HI": 1}


def test_waiting_updates_are_dropped_with_an_overwritten_result(learner):
    learner.write(*NEW_THOUGHT, (THOUGHT_ARRIVED, hold('name "hi"')), "-imaginal>")
    assert from_lo(learner.links()) == {}


LEARN_IN_RETRIEVAL_CUE_IN_IMAGINAL = (
    *retrieve("lo", "mid"),
    hold("a lo b other") + " -retrieval>",
    *retrieve("mid"),
)


def test_a_link_spreads_only_from_the_buffer_that_learned_it(learner):
    learner.write(*LEARN_IN_RETRIEVAL_CUE_IN_IMAGINAL, settings=":imaginal-activation 3")
    assert learner.last_activation() == approx(0, abs=1e-4)
    assert learner.last_activation("--set", ":al-buffer-specific=nil") == approx(3 / 2, abs=1e-4)
    assert {buffer for buffer, _, _ in learner.links("--set", ":al-buffer-specific=nil")} == {""}


def test_the_cleared_retrieval_cues_the_next_only_if_chunks_spread(learner):
    learner.write(*retrieve("lo", "mid", "lo", "mid"), settings=":retrieval-activation 2")
    assert learner.last_activation() == approx(0, abs=1e-4)
    assert learner.last_activation("--set", ":al-spread-chunks=t") == approx(2, abs=1e-4)


def test_negative_strengths_count(learner):
    learner.write(*retrieve("lo", "lo"), settings=":retrieval-activation 2 :al-spread-chunks t")
    assert learner.last_activation() == approx(-2, abs=1e-4)


def test_add_sji_is_a_starting_strength_in_every_buffer(learner):
    given = "(add-sji (lo mid 2))"
    assert learner.write(hold("a lo"), *retrieve("mid"), forms=given).last_activation() == approx(2, abs=1e-4)
    links = learner.write(*retrieve("lo", "mid"), forms=given).links()
    assert (links["", "LO", "MID"], links["retrieval", "LO", "MID"]) == approx((2, 0.85 * 2 + 1))


FADING = f"{CHUNKS_ONLY} :retrieval-activation 1 :al-spread-chunks t :al-buffer-decay 0.5"


def test_buffer_decay_links_earlier_chunks_more_weakly(learner):
    links = learner.write(*retrieve("lo", "mid", "hi", "other"), settings=FADING).links()
    assert [links["retrieval", source, "OTHER"] for source in ("HI", "MID", "LO")] == [1, 0.5, 0.25]


def test_a_fading_source_spreads_and_so_keeps_itself_refractory(learner):
    learner.write(*retrieve("lo", "mid", "lo"), settings=FADING)
    assert learner.last_activation() == approx(0.5 * -1, abs=1e-4)


def test_link_decay_is_a_power_of_time_and_leaves_the_starting_strength(learner):
    # The links are learned at 0.1 s, and the last production fires 3 s later.
    learner.write(
        *retrieve("lo", "mid"),
        "",
        settings=":al-link-decay 0.5",
        forms="(add-sji (mid mid 2))",
    )
    links = learner.links("--set", "step-2:at=3")
    assert links["retrieval", "LO", "MID"] == approx(1 / 2)
    assert links["retrieval", "MID", "MID"] == approx(2 + (0.85 * 2 - 1 - 2) / 2)


def test_learning_goes_on_from_the_decayed_strength(learner):
    learner.write(*retrieve("lo", "mid", "lo", "mid"), settings=":al-link-decay 1")
    assert learner.links("--set", "step-3:at=0.95")["retrieval", "LO", "MID"] == approx(0.85 / 2 + 1)


def test_a_learning_parameter_without_the_rule_earns_a_warning(learner, cogspan):
    learner.write(*retrieve("lo"), settings=":al-rate 0.5", rule="fan")
    assert "hebbian" in cogspan("check", learner.model).stderr
