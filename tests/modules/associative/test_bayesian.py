from math import log

from pytest import approx

# With the four that every test has, memory holds m = 6 chunks; LO is itself and is in two more, so n = 3.
FACTS = '(add-dm (one name "one" a lo) (two name "two" a lo))'
CUE = "@imaginal> a lo"


def bayesian(learner, *steps, **options):
    return learner.write(*steps, rule="bayesian", forms=options.pop("forms", FACTS), **options)


def test_the_prior_is_the_log_of_m_over_n(learner):
    links = bayesian(learner, "").links()
    assert [links["", "LO", target] for target in ("LO", "ONE", "TWO")] == approx([log(6 / 3)] * 3)
    assert ("", "LO", "MID") not in links


def test_the_posterior_weighs_the_prior_against_the_counts(learner):
    # Five firings: LO is a source at the second and third. ONE is needed once with it; TWO only without it.
    bayesian(
        learner,
        CUE,
        '+retrieval> name "one"',
        "@imaginal> a 0",
        '+retrieval> name "two"',
        '+retrieval> name "one"',
        settings=":al-prior-weight 4",
    )
    links = learner.links()
    assert links["", "LO", "ONE"] == approx(log((4 * 2 + 1 * 5 / 2) / (4 + 2)))
    assert links["", "LO", "TWO"] == approx(log((4 * 2 + 0) / (4 + 2)))
    assert links["", "LO", "LO"] == approx(log((4 * 2 + 2) / (4 + 2)))


def test_chunks_that_occur_together_gain_a_link_and_it_spreads(learner):
    bayesian(
        learner, CUE, '+retrieval> name "mid"', '+retrieval> name "mid"', settings=":imaginal-activation 2"
    )
    assert learner.last_activation() == approx(2 * log((1 + 1 * 3 / 1) / (1 + 2)), abs=1e-4)


def test_add_sji_sets_the_prior(learner):
    assert bayesian(learner, "", forms="(add-sji (lo mid -1.5))").links()["", "LO", "MID"] == approx(-1.5)
