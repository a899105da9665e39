"""Each model here gives the events that ACT-R 7.27.7 gave for it, to the millisecond."""

import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parents[1] / "tools"))

from actr_comparison.events import (  # noqa: E402
    Event,
    first_difference,
    is_seeded,
    read_expected,
    run_cogspan,
)
from actr_comparison.generator import random_model  # noqa: E402
from actr_comparison.reference import read_trace  # noqa: E402

each_model = pytest.mark.parametrize("model", sorted(HERE.glob("*.lisp")), ids=lambda model: model.stem)


def trace(cogspan, model, *options):
    generator = ["--set", ":rng=mt19937"] if is_seeded(model) else []
    lines = cogspan("run", model, "--trace", "jsonl", *generator, *options).stdout.splitlines()
    return [line for line in lines if '"event":"stopped"' not in line]


def assert_resumes(cogspan, model, state, seconds):
    whole = trace(cogspan, model, "--time", 10)
    start = trace(cogspan, model, "--time", seconds, "--save-state", state)
    if len(start) < len(whole):
        assert (start + trace(cogspan, model, "--time", 10, "--load-state", state))[: len(whole)] == whole


@each_model
def test_events_are_those_of_act_r(binary, model):
    expected = read_expected(model.with_suffix(".expected"))
    assert expected
    assert first_difference(expected, run_cogspan(binary, model, 10)) is None


@each_model
def test_a_reset_leaves_nothing_behind(cogspan, model):
    middle = float(read_expected(model.with_suffix(".expected"))[-1].time) * 0.6
    if is_seeded(model):
        pytest.skip("each repeat has its own noise")
    once = trace(cogspan, model, "--time", middle)
    assert trace(cogspan, model, "--time", middle, "--repeat", 2) == once * 2


@each_model
def test_a_saved_run_goes_on_as_it_would_have(cogspan, model, tmp_path):
    end = float(read_expected(model.with_suffix(".expected"))[-1].time)
    for share in (0.3, 0.7):
        assert_resumes(cogspan, model, tmp_path / "state.json", end * share)


@pytest.mark.parametrize("number", range(20))
def test_a_random_model_runs_and_resumes(cogspan, tmp_path, number):
    model = tmp_path / "random.lisp"
    model.write_text(random_model(1, number, 10))
    assert_resumes(cogspan, model, tmp_path / "state.json", 0.2 + number / 7)


def test_random_models_depend_on_the_seed_alone(root):
    script = "from actr_comparison.generator import random_model; print(random_model(3, 4, 10), end='')"
    elsewhere = subprocess.check_output([sys.executable, "-c", script], cwd=root / "tools", text=True)
    assert elsewhere == random_model(3, 4, 10) != random_model(4, 4, 10)


@pytest.mark.parametrize(
    "actual",
    [
        [],
        [Event("0.051", "RETRIEVED", "CHUNK0")],
        [Event("0.050", "RETRIEVED", "NAMED")],
        [Event("0.050", "FIRED", "CHUNK0")],
        [Event("0.050", "RETRIEVED", "CHUNK0")] * 2,
    ],
)
def test_the_comparison_sees_each_kind_of_difference(actual):
    assert "ACT-R has" in first_difference([Event("0.050", "RETRIEVED", "*")], actual)


def test_a_reference_trace_is_read():
    run = read_trace(
        "said while loading\n@@run\n"
        "     0.050   PROCEDURAL             PRODUCTION-FIRED GO\n"
        'A "b" \n'
        "     0.050   MOTOR                  CLICK-MOUSE\n"
        "     0.260   MOUSE                  click-mouse M (4 5 1080) INDEX\n"
        "@@cut 0.300 chose\n"
        "     0.310   DECLARATIVE            RETRIEVED-CHUNK GOAL-CHUNK0-0\n"
    )
    assert list(map(str, run.events)) == [
        "0.050 FIRED GO",
        '0.050 OUTPUT A "b"',
        "0.260 CLICK 4 5",
        "0.310 RETRIEVED *",
    ]
    assert (run.cut, run.why_cut) == (0.3, "chose")


def test_the_tool_asks_for_an_installed_act_r(root, binary, tmp_path):
    command = [root / "tools" / "compare-with-actr", "--actr", tmp_path, "--cogspan", binary, "--models", "1"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert "give --actr the folder of an ACT-R 7" in done.stderr
