"""What the tests of the two interfaces for ACT-R's drivers share."""

import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[2]
TYPED = ["t 511", "f 370", "j 353"]  # what ACT-R 7.27.7 gives for the drivers in examples/actr
# And for those in tools/benchmarks/experiments, under :seed (5 0): two people's results, and the time.
BENCHMARK_RESULTS = {
    "recognition": "60 65 480000",
    "counting": "9 9 2086",
    "bandit": "1250 2030 100000",
    "pricing": "1045 1125 201000",
}
SHOWN = re.compile(r"PRODUCTION-FIRED|RETRIEVED-CHUNK|RETRIEVAL-FAILURE|OUTPUT-|BLENDING|^\S|^ *[^ \d]")


def conformance_batches():
    """An extra stays on for later models, so each batch has the same ones."""
    batches = defaultdict(list)
    for model in sorted((ROOT / "tests/conformance").glob("*.lisp")):
        batches[frozenset(re.findall(r'\(require-extra "([^"]*)"', model.read_text()))].append(model)
    return list(batches.values())


def lives(models):
    """Each model, with a number of resets. Later resets come back to a kept start; globals outlast them."""
    return [
        (model, resets) for model in models for resets in (0, 3) if not resets or "globals" not in model.name
    ]


def main_lines(trace):
    return [line.rstrip() for line in trace.splitlines() if SHOWN.search(line) and not line.startswith("#|")]


def assert_runs_as_the_program_does(cogspan, models, output):
    """In `output`, the run of each of their lives() stands between @@run and @@end."""
    runs = re.findall(r"@@run\n(.*?)@@end", output, re.S)
    assert len(runs) == len(lives(models))
    for (model, _), run in zip(lives(models), runs, strict=True):
        generator = ["--set", ":rng=mt19937"] if ":seed" in model.read_text() else []
        expected = main_lines(cogspan("run", model, "--time", 10, "--trace", "text", *generator).stdout)
        assert (model.name, main_lines(run)) == (model.name, expected)
