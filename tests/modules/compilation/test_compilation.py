"""tests/conformance has ACT-R's events. These are about what a user does with learned productions."""

import csv
import json

import pytest

COUNTING = """
(sgp :esc t :epl t :nu 1 :lf 0.2)
(chunk-type order this next) (chunk-type task at step)
(add-dm (one this 1 next 2) (two this 2 next 1))
(goal-focus (at 1 step 0))
(p ask =goal> at =n step 0 ==> =goal> step 1 +retrieval> this =n)
(p move =goal> step 1 =retrieval> next =m ==> =goal> at =m step 2)
(p tell =goal> step 2 at =n !eval! (> =n 0) ==> =goal> step 0 !output! (=n))
"""


def learned(cogspan, path, *options):
    listing = path.with_name("learned.lisp")
    cogspan("run", path, "--trace", "none", "--productions", listing, *options)
    return listing.read_text()


def test_the_listing_is_a_model_that_does_the_same(cogspan, model, events):
    path = model(COUNTING)
    listing = learned(cogspan, path, "--time", 2)
    assert listing.count("(p ") == 2
    expert = model(COUNTING.replace(":epl t :nu 1", "") + listing, name="expert.lisp")
    assert events(expert, "retrieved-chunk", "--time", 1) == []
    assert [text.strip() for _, text in events(expert, "output", "--time", 0.4)] == ["2", "1", "2", "1"]


def test_a_long_run_keeps_only_distinct_productions(cogspan, model, tmp_path):
    path, sizes = model(COUNTING), []
    for seconds in 10, 1000:
        state = tmp_path / f"{seconds}.json"
        options = ["--time", seconds, "--set", ":nu=-1", "--save-state", state]
        assert learned(cogspan, path, *options).count("(p ") == 2
        sizes.append(state.stat().st_size)
    assert sizes[1] < sizes[0] * 1.05


def test_a_saved_skill_is_used_with_learning_off(cogspan, model, events, tmp_path):
    path, state = model(COUNTING), tmp_path / "state.json"
    cogspan("run", path, "--time", 2, "--save-state", state)
    fired = events(path, "production-fired", "--time", 1, "--load-state", state, "--set", ":epl=nil")
    assert {name for _, name in fired} == {"PRODUCTION0", "PRODUCTION1", "TELL"}


def test_explain_covers_learned_productions(cogspan, model):
    assert "PRODUCTION1" in cogspan("explain", model(COUNTING), "--at", 2).stdout


def test_the_trace_says_why_a_pair_was_not_composed(cogspan, model):
    trace = cogspan("run", model(COUNTING), "--time", 0.4, "--set", ":pct=t", "--trace", "jsonl").stdout
    details = [
        event["detail"] for event in map(json.loads, trace.splitlines()) if event["module"] == "compilation"
    ]
    assert any("!eval!" in detail for detail in details)


def test_output_that_doubles_for_ever_is_stopped(cogspan, model):
    path = model("(sgp :epl t :nu 1 :egs 0.1 :esc t) (goal-focus (value 1)) (p say =goal> ==> !output! (1))")
    assert "doubles its !output!" in cogspan("run", path, "--trace", "none", status=1).stderr


@pytest.mark.parametrize(("setting", "least", "most"), [(":epl=t", 0.2, 0.4), (":epl=nil", -0.03, 0.03)])
def test_the_example_speeds_up_by_compilation_alone(cogspan, tmp_path, setting, least, most):
    cogspan(
        "simulate", "models/compilation/practice.json", "--set", setting, "--out", tmp_path, env={"PATH": ""}
    )
    with (tmp_path / "summary.csv").open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["measure"] == "latency_s"]
    latency = {(row["frequency"], int(row["block"])): float(row["value"]) for row in rows}
    assert least < latency["frequent", 1] - latency["frequent", 24] < most
    assert least < latency["rare", 6] - latency["frequent", 6] < most


def test_a_fit_recovers_the_rate_of_learning(cogspan, tmp_path):
    experiment, bare = "models/compilation/practice.json", {"env": {"PATH": ""}}
    people = ["--subjects", 30, "--seed", 5, "--set", ":alpha=0.3"]
    cogspan("simulate", experiment, *people, "--out", tmp_path / "people", **bare)
    data = ["--human", tmp_path / "people/trials.csv", "--measure", "latency_s", "--subjects", 30]
    cogspan("fit", experiment, *data, "--free", ":alpha=0.05:0.6", "--out", tmp_path / "fit", **bare)
    fit = json.loads((tmp_path / "fit/fit.json").read_text())
    assert fit["parameters"][":alpha"]["estimate"] == pytest.approx(0.3, abs=0.04)
